// Package describe prints providers, components and stages for a person.
package describe

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// Options lists a component's options as flags.
func Options(c play.Component) string {
	options := c.Info().Options
	if len(options) == 0 {
		return c.Name() + " has no options.\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Options of %s:\n", c.Name())
	for _, p := range options {
		fmt.Fprintf(&text, "  --%s %s\n", strings.ReplaceAll(p.Name, "_", "-"), param(p))
	}
	return textfile.Lines(text.String())
}

func param(p scenario.Param) string {
	text := "<" + p.Type + ">  " + p.Doc
	if p.Enum != nil {
		text += "; one of " + strings.Join(p.Enum, ", ")
	}
	if p.Default != "" {
		text += " (default " + p.Default + ")"
	}
	return text
}

// Env prints a task's robots, tools, attributes and memory.
func Env(w io.Writer, env *scenario.Env) {
	var robots []string
	for _, r := range env.Scene.Robots {
		robots = append(robots, r.Name)
	}
	fmt.Fprintf(w, "Environment: %s\nRobots: %s\n\nTools:\n", cmp.Or(env.Name, "(unnamed)"), strings.Join(robots, ", "))
	for _, t := range env.Tools {
		Signature(w, t.Signature)
	}
	fmt.Fprintln(w, "\nAttributes:")
	for _, key := range env.Attributes.Keys() {
		fmt.Fprintf(w, "  %s: %s\n", key, strings.Join(env.Attributes[key], ", "))
	}
	if len(env.Memory) > 0 {
		fmt.Fprintf(w, "\nMemory:\n  %s\n", strings.Join(env.Memory, "\n  "))
	}
}

// Signature prints a tool or skill with its parameters.
func Signature(w io.Writer, s scenario.Signature) {
	fmt.Fprintf(w, "  %s(%s)  %s\n", s.Name, strings.Join(s.Params.Names(), ", "), s.Description)
	for _, p := range s.Params {
		fmt.Fprintf(w, "      %s %s\n", p.Name, param(p))
	}
}

// Stages prints a line or two for each stage.
func Stages(w io.Writer, stages []scenario.Stage) {
	for i := range stages {
		s := &stages[i]
		fmt.Fprintf(w, "  %d. %s: %s\n", i, s.Name, cmp.Or(s.Instruction, "(carries on)"))
		for _, g := range s.Goals {
			fmt.Fprintf(w, "       goal %s\n", g)
		}
		if s.IsText() {
			fmt.Fprintf(w, "       answer %s\n", s.Answer)
		}
		if s.TargetCalls > 0 {
			fmt.Fprintf(w, "       target calls %d, at most %d\n", s.TargetCalls, s.Budget(s.TargetCalls))
		}
	}
}
