//go:build peer

package python_test

import (
	"context"
	"io"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/python"
)

// BenchmarkSearch counts the official tasks that the search finishes, with injected errors off: each preset, and three tasks of each definition.
func BenchmarkSearch(b *testing.B) {
	defer python.Use(context.Background(), peerPython(b), io.Discard).Stop()
	providers, err := play.List()
	if err != nil {
		b.Fatal(err)
	}
	for _, provider := range providers {
		if m, _ := python.InUse().Manifest(provider.ID); m.Package != "magma_scenarios" {
			continue
		}
		for _, name := range provider.Components {
			b.Run(provider.ID+"."+name, func(b *testing.B) { searchComponent(b, provider.ID+"."+name) })
		}
	}
}

func searchComponent(b *testing.B, name string) {
	component, err := play.FindFor(name, nil)
	if err != nil {
		b.Fatal(err)
	}
	tasks := 3
	if component.Preset != nil {
		tasks = 1
	}
	finished := 0
	for task := range tasks {
		c := play.NewCase(name)
		c.Task = task
		c.Faults = false
		if err := solve(c); err != nil {
			b.Logf("task %d: %v", task, err)
			continue
		}
		finished++
	}
	b.ReportMetric(float64(tasks), "tasks")
	b.ReportMetric(float64(finished), "finished")
}

func solve(c play.Case) error {
	game, err := play.Open(c)
	if err != nil {
		return err
	}
	e, _, err := game.Start(0)
	if err != nil {
		return err
	}
	return play.Solve(e, nil)
}
