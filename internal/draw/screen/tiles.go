package screen

import (
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/scenarios/scenarios/internal/draw/canvas"
	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/draw/render"
	"github.com/scenarios/scenarios/internal/record"
	"github.com/scenarios/scenarios/sim"
)

// tile is one environment's view of the scene. It is rendered again only when its shot changes.
type tile struct {
	box      rect
	shot     shot
	quality  render.Quality
	renderer render.Renderer
	scene    *render.Scene
	picture  *render.Picture
	spots    map[string]int // where each label was last, so that labels keep still while things move
}

// shot is all that decides a tile's picture.
type shot struct {
	world frame.Frame
	orbit render.Orbit
	size  image.Point

	seeThrough bool
}

// shown returns the environments that have a tile.
func (s *Screen) shown() []*record.Track {
	if s.single {
		return []*record.Track{s.track()}
	}
	return s.mark().Tracks
}

// cell returns the place of tile i of n, in the grid that shows a scene largest.
func (s *Screen) cell(i, n int) rect {
	const gap, sceneAspect = 3, 1.1
	columns := 1
	best := 0.0
	for c := 1; c <= n; c++ {
		if size := min(s.scene.W/float64(c)/sceneAspect, s.scene.H/float64((n+c-1)/c)); size > best {
			columns = c
			best = size
		}
	}
	w := (s.scene.W + gap) / float64(columns)
	h := (s.scene.H + gap) / float64((n+columns-1)/columns)
	return rect{X: s.scene.X + float64(i%columns)*w, Y: s.scene.Y + float64(i/columns)*h, W: w - gap, H: h - gap}
}

// view returns the camera that all tiles share.
func (s *Screen) view() render.Orbit {
	if s.orbit != nil {
		return *s.orbit
	}
	box := s.cell(0, len(s.shown()))
	return render.Overview(s.framed.Snapshot, box.W/box.H)
}

func (s *Screen) drawScene(settled bool) {
	tracks := s.shown()
	orbit := s.view()
	if len(tracks) > 1 {
		s.canvas.Fill(s.scene, panelColor)
	}
	var renders sync.WaitGroup // a small tile has too few rows to keep every core busy
	for i, track := range tracks {
		t := &s.tiles[i]
		t.box = s.cell(i, len(tracks))
		world, _, _ := track.At(s.offset())
		renders.Go(func() { t.update(shot{world, orbit, s.canvas.Pixels(t.box).Size(), s.seeThrough}, settled) })
	}
	renders.Wait()
	for i, track := range tracks {
		t := &s.tiles[i]
		_, status, running := track.At(s.offset())
		s.rough = s.rough || t.quality == render.Draft
		c := s.canvas.Clip(t.box)
		c.Paste(t.box, t.picture.Color)
		if !s.hideGuides {
			t.drawRegions(c, status.Goals)
			if running || verdictOf(track) != record.Met {
				t.drawPaths(c, track.Frames(), s.offset())
			}
		}
		picked := ""
		if len(tracks) == 1 && s.picked != "" {
			picked = s.picked
			t.drawOutline(c, picked)
		}
		var taken []rect
		if len(s.mark().Tracks) > 1 {
			taken = append(taken, t.drawTag(c, track.Env, status))
		}
		if !s.hideLabels {
			t.drawLabels(c, status.Goals, picked, taken)
		}
		if len(tracks) > 1 && track == s.track() {
			c.Frame(t.box, 1.5, blue)
		}
	}
}

// update renders a moving picture as a draft, one pixel to a unit, and a still one smoothly at the screen's density.
func (t *tile) update(now shot, settled bool) {
	if now == t.shot && (t.quality == render.Smooth || !settled) {
		return
	}
	if now.orbit != t.shot.orbit || now.size != t.shot.size {
		t.spots = map[string]int{}
	}
	size := now.size
	t.shot = now
	t.quality = render.Smooth
	if !settled {
		t.quality = render.Draft
		if float64(size.X) > t.box.W+1 {
			size = image.Pt(int(math.Round(t.box.W)), int(math.Round(t.box.H)))
		}
	}
	camera := now.orbit.Camera(t.box.W / t.box.H)
	t.scene = render.Frame(now.world, now.orbit.Distance/camera.Focal(size.X))
	if now.seeThrough {
		t.scene.SeeThrough(now.world.Snapshot)
	}
	t.picture = t.renderer.Render(t.scene, camera, size.X, size.Y, t.quality)
}

// density returns the picture's pixels to a unit.
func (t *tile) density() float64 { return float64(t.picture.Color.Rect.Dx()) / t.box.W }

// project returns where a point of the world is on the screen, and whether it is in front of the camera.
func (t *tile) project(p sim.Vec) (x, y float64, ahead bool) {
	x, y, depth := t.picture.Project(render.VecOf(p))
	return t.box.X + x/t.density(), t.box.Y + y/t.density(), depth > 0.02
}

// nameAt returns the body or robot that is seen at a point of the screen, or "".
func (t *tile) nameAt(x, y float64) string {
	return t.scene.Name(t.picture.IDAt(int((x-t.box.X)*t.density()), int((y-t.box.Y)*t.density())))
}

// drawTag says which environment a tile shows, with its stage and reward, and returns the room that took.
func (t *tile) drawTag(c canvas.Canvas, env int, status *record.Status) rect {
	stage := fmt.Sprintf("stage %d", status.Stage)
	if status.Finished {
		stage = "finished"
	}
	text := fmt.Sprintf("env %d · %s · ", env, stage)
	reward := fmt.Sprintf("reward %d", status.Reward)
	if t.box.W < 200 {
		text = fmt.Sprintf("%d · %s · ", env, stage)
		reward = fmt.Sprint(int(status.Reward))
	}
	tag := rect{X: t.box.X + 6, Y: t.box.Y + 6, W: c.Width(smallText, text+reward) + 16, H: 21}
	c.Round(tag, 5, faded(panelColor, 0.85))
	x := c.Text(tag.X+8, tag.Y+2, smallText.In(inkColor), text)
	c.Text(x, tag.Y+2, smallText.In(colorOf(status.Reward)), reward)
	return tag
}
