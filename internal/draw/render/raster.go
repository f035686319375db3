package render

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// bandRows is the height in pixels of the strips that the cores share. A strip's buffers stay in the cache.
const bandRows = 16

type point struct{ x, y float64 }

// plane is a quantity that is linear in a pixel's column and row.
type plane struct{ dx, dy, c float64 }

func (p *plane) at(x, y float64) float64 { return p.dx*x + p.dy*y + p.c }

// outline is a triangle on the screen, ready to be scanned row by row.
type outline struct {
	top, middle, bottom int32 // rows: the first, the first of the lower half, and one past the last
	longOnLeft          bool
	long, upper, lower  edge
	nearness            plane // greater is nearer
}

// edge gives the column at which a side crosses a row.
type edge struct{ slope, x0 float64 }

func edgeOf(a, b point) edge {
	if b.y-a.y < 1e-9 {
		return edge{0, a.x - 0.5}
	}
	slope := (b.x - a.x) / (b.y - a.y)
	return edge{slope, a.x - 0.5 + (0.5-a.y)*slope}
}

// ceilIn rounds v up, into 0..limit. NaN gives 0.
func ceilIn(v float64, limit int) int {
	if !(v > 0) {
		return 0
	}
	if v >= float64(limit) {
		return limit
	}
	return int(math.Ceil(v))
}

// trace sets the outline's sides, and reports whether it may cover a pixel centre.
func (o *outline) trace(a, b, c point, width, height int) bool {
	if b.y < a.y {
		a, b = b, a
	}
	if c.y < b.y {
		b, c = c, b
	}
	if b.y < a.y {
		a, b = b, a
	}
	o.top = int32(ceilIn(a.y-0.5, height))
	o.bottom = int32(ceilIn(c.y-0.5, height))
	if w := float64(width); o.top >= o.bottom || a.x < 0 && b.x < 0 && c.x < 0 || a.x > w && b.x > w && c.x > w {
		return false
	}
	o.middle = int32(ceilIn(b.y-0.5, height))
	o.long = edgeOf(a, c)
	o.upper = edgeOf(a, b)
	o.lower = edgeOf(b, c)
	o.longOnLeft = (b.x-a.x)*(c.y-a.y) > (c.x-a.x)*(b.y-a.y)
	return true
}

// span returns the columns that the outline covers in a row.
func (o *outline) span(row, width int) (from, to int) {
	short := &o.upper
	if row >= int(o.middle) {
		short = &o.lower
	}
	left := short.slope*float64(row) + short.x0
	right := o.long.slope*float64(row) + o.long.x0
	if o.longOnLeft {
		left, right = right, left
	}
	return ceilIn(left, width), ceilIn(right, width)
}

// fill draws the outline into the rows top..bottom. Where it is nearest it leaves its mark, if marks are kept.
func (o *outline) fill(nearness []float32, marks []int32, mark int32, width, top, bottom int) {
	step := o.nearness.dx
	for row := max(top, int(o.top)); row < min(bottom, int(o.bottom)); row++ {
		from, to := o.span(row, width)
		if from >= to {
			continue
		}
		start := (row - top) * width
		line := nearness[start+from : start+to]
		v := o.nearness.at(float64(from), float64(row))
		if marks == nil {
			for i, old := range line {
				if n := float32(v); n > old {
					line[i] = n
				}
				v += step
			}
			continue
		}
		owners := marks[start+from : start+to][:len(line)]
		for i, old := range line {
			if n := float32(v); n > old {
				line[i] = n
				owners[i] = mark
			}
			v += step
		}
	}
}

// bins lists, for each strip of rows, the triangles that touch it.
type bins struct {
	rows  int
	lists [][]int32
}

func (b *bins) reset(height, rows int) {
	b.rows, b.lists = rows, resize(b.lists, (height+rows-1)/rows)
	for i := range b.lists {
		b.lists[i] = b.lists[i][:0]
	}
}

func (b *bins) add(o *outline, index int) {
	for i := int(o.top) / b.rows; i <= int(o.bottom-1)/b.rows; i++ {
		b.lists[i] = append(b.lists[i], int32(index))
	}
}

// clipNear cuts a triangle in the camera's frame at the near plane, and returns the corners that are left.
func clipNear(in [3]Vec) (out [4]Vec, n int) {
	for i, a := range in {
		b := in[(i+1)%3]
		if a.Z >= near {
			out[n] = a
			n++
		}
		if (a.Z >= near) != (b.Z >= near) {
			if a.Z < near { // both neighbours of a side must cut it at the same point
				a, b = b, a
			}
			out[n] = a.lerp(b, (near-a.Z)/(b.Z-a.Z))
			n++
		}
	}
	return out, n
}

// share runs job for 0..count-1 on all cores. Each worker has a number below workers.
func share(workers, count int, job func(worker, index int)) {
	var next atomic.Int32
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			job(worker, i)
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < min(workers, count); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
}

func cores() int { return runtime.GOMAXPROCS(0) }

// resize returns s with length n, and undefined contents.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
