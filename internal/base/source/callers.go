package source

import "runtime"

// Frame is a line of an author's code.
type Frame struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// placed is a value that embeds a Place.
type placed interface{ stack() *record }

func (p Place) stack() *record { return p.made }

// Callers returns the author's lines that led to the making of a value, the innermost first.
// It returns none for a value that embeds no Place, or that was not made in Go.
func Callers(value interface{ Source() (string, int) }) []Frame {
	p, ok := value.(placed)
	if !ok || p.stack() == nil || p.stack().foreign != nil {
		return nil
	}
	var lines []Frame
	frames := runtime.CallersFrames(p.stack().pcs[:])
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if IsAuthor(f.Function, f.File) {
			lines = append(lines, Frame{f.File, f.Line})
		} else if len(lines) > 0 {
			break // the engine called the author's code from here
		}
	}
	return lines
}
