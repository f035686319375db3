package diff

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
)

// MaxLine is the longest row, in bytes.
const MaxLine = 64 << 20

// file is what is kept of one side of a comparison: a few hashes for each task. The rows of examples are read again.
type file struct {
	path    string
	source  *os.File
	spooled bool // source is a temporary copy of a pipe
	kind    string
	first   play.Case
	aspects []aspect // those of the first row, for their names
	tasks   []task
	mixed   bool // it has several components or seeds
	// unstamped says that some row has no fingerprint.
	unstamped bool
}

// task is one row, boiled down.
type task struct {
	ID
	line   int
	hashes []stream.Hash // one for each aspect; 0 where it is unknown
}

// ID names a task.
type ID struct {
	Component string `json:"component"`
	Seed      int64  `json:"seed"`
	Task      int    `json:"task"`
}

func (id ID) String() string {
	return fmt.Sprintf("%s, seed %d, task %d", id.Component, id.Seed, id.Task)
}

// open reads a whole file once. Close it afterwards, whatever the error.
func (f *file) open(ctx context.Context, path string) (err error) {
	f.path = path
	f.source, err = os.Open(path)
	if err != nil {
		return err
	}
	if _, err := f.source.Seek(0, io.SeekStart); err != nil {
		if err := f.spool(); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	err = f.eachLine(ctx, f.add)
	if err == nil && len(f.tasks) == 0 {
		return fmt.Errorf("%s has no tasks", path)
	}
	return err
}

// spool copies a pipe to a temporary file, since it can be read only once.
func (f *file) spool() error {
	pipe := f.source
	defer pipe.Close()
	copied, err := os.CreateTemp("", "scenarios-diff-")
	if err != nil {
		return err
	}
	f.source = copied
	f.spooled = true
	_, err = io.Copy(copied, pipe)
	return err
}

func (f *file) close() {
	_ = f.source.Close() // it was only read
	if f.spooled {
		_ = os.Remove(f.source.Name())
	}
}

// eachLine calls visit with each line that is not blank, and its number from 1.
func (f *file) eachLine(ctx context.Context, visit func(number int, line []byte) error) error {
	if _, err := f.source.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewScanner(textfile.Decode(f.source))
	lines.Buffer(make([]byte, 64<<10), MaxLine)
	number := 1
	for ; lines.Scan(); number++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Files that were joined with cat may have a byte-order mark in the middle.
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		if err := visit(number, line); err != nil {
			return fmt.Errorf("%s:%d: %w", f.path, number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s:%d: the line is longer than the limit of %d MiB", f.path, number, MaxLine>>20)
	}
	return lines.Err()
}

func (f *file) add(number int, line []byte) error {
	r, err := parseRow(line)
	if err != nil {
		return err
	}
	aspects := r.aspects()
	if len(f.tasks) == 0 {
		f.kind = r.kind()
		f.first = *r.Case
		f.aspects = aspects
	}
	if r.kind() != f.kind {
		return fmt.Errorf("this row is from %s, and the first is from %s", r.kind(), f.kind)
	}
	f.mixed = f.mixed || r.Case.Component != f.first.Component || r.Case.Seed != f.first.Seed
	f.unstamped = f.unstamped || r.Case.Fingerprint == "" && r.Error == nil
	t := task{ID: ID{r.Case.Component, r.Case.Seed, r.Case.Task}, line: number, hashes: make([]stream.Hash, len(aspects))}
	for i, a := range aspects {
		if a.unknown {
			continue
		}
		t.hashes[i] = 1
		for _, text := range a.lines {
			t.hashes[i] = t.hashes[i].Text(text)
		}
	}
	f.tasks = append(f.tasks, t)
	return nil
}

// fill reads again the rows whose line numbers are the keys of rows.
func (f *file) fill(ctx context.Context, rows map[int]*row) error {
	if len(rows) == 0 {
		return nil
	}
	err := f.eachLine(ctx, func(number int, line []byte) (err error) {
		if _, wanted := rows[number]; wanted {
			rows[number], err = parseRow(line)
		}
		return err
	})
	for _, r := range rows {
		if err == nil && (r == nil || r.kind() != f.kind) {
			err = fmt.Errorf("%s changed while it was read", f.path)
		}
	}
	return err
}
