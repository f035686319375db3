package batch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
)

// Finishing is the Task of an incident in a runner's Finish.
const Finishing = -1

// The kinds of incident.
const (
	Hang  = "hang"
	Crash = "crash"
)

// Incident is a task that hung, or killed its worker.
type Incident struct {
	Task   int    `json:"task"`
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	// The innermost function of the author's that was running, if one is known.
	Function string `json:"function,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
}

// String says what happened, and where.
func (in Incident) String() string {
	who := "the task"
	if in.Function != "" && in.File != "" {
		who = fmt.Sprintf("%s (%s:%d)", in.Function, in.File, in.Line)
	}
	if in.Kind == Hang {
		return who + " hangs: " + in.Detail
	}
	return who + " killed its worker: " + in.Detail
}

// at returns the incident with the first of the author's functions that a dump of goroutines shows.
// In a dump, a line that names a function is followed by an indented line with its file and line number.
func (in Incident) at(dump string) *Incident {
	function := ""
	for line := range strings.Lines(dump) {
		place, indented := strings.CutPrefix(strings.TrimRight(line, "\r\n"), "\t")
		if !indented {
			function = line[:max(0, strings.LastIndexByte(line, '('))]
			continue
		}
		place, _, _ = strings.Cut(place, " +0x")
		place, _, _ = strings.Cut(place, " fp=0x")
		colon := max(0, strings.LastIndexByte(place, ':'))
		number, err := strconv.Atoi(strings.TrimPrefix(place[colon:], ":"))
		if err == nil && function != "main.main" && !strings.Contains(function, " ") && source.IsAuthor(function, place[:colon]) {
			in.Function = function[strings.LastIndexByte(function, '/')+1:]
			in.File = place[:colon]
			in.Line = number
			break
		}
	}
	return &in
}

// dumpStarts are the ways in which the Go runtime begins the report of a crash.
var dumpStarts = []string{"fatal error: ", "panic: ", "runtime: ", "SIGSEGV: ", "SIGABRT: ", "SIGQUIT: ", "unexpected fault address"}

// crashOf explains a dead worker by what it last wrote, or else by how it ended.
func crashOf(task int, dump, ending string) *Incident {
	in := Incident{Task: task, Kind: Crash, Detail: ending}
	for line := range strings.Lines(dump) {
		if strings.HasPrefix(line, "fatal error: ") || strings.HasPrefix(line, "panic: ") {
			in.Detail = strings.TrimSpace(line)
			break
		}
	}
	return in.at(dump)
}
