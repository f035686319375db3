package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// row is the work, MAGMA's figure, ours, their ratio and the target.
type row [5]string

var works = []struct {
	name    string
	measure func(*bench) ([]row, error)
}{{"start", start}, {"prompt", prompt}, {"mass", mass}, {"press", press}, {"memory", memory}, {"check", check},
	{"python-prompt", pythonPromptRows}, {"python-mass", pythonMass}, {"python-memory", pythonMemory},
	{"export", export}, {"serve", serve}, {"episodes", episodes}}

const (
	buttons   = "press_button.Definition"
	warehouse = "warehouse_sorting.SimpleSortingDefinition"
	preset    = "press_button.ButtonPressOrdered"
	ready     = "INSTRUCTION"

	// Each product gets enough work for some seconds, so that its start-up can be taken off.
	theirTasks, ourTasks     = 4000, 300000
	theirPresses, ourPresses = 20, 5000
)

func (b *bench) scaled(n int) int { return max(2, int(float64(n)*b.scale)) }

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return fmt.Sprintf("%.0f µs", seconds*1e6)
	case seconds < 0.01:
		return fmt.Sprintf("%.1f ms", seconds*1e3)
	case seconds < 1:
		return fmt.Sprintf("%.0f ms", seconds*1e3)
	}
	return fmt.Sprintf("%.1f s", seconds)
}

func rate(tasks float64) string { return fmt.Sprintf("%.0f tasks/s", tasks) }

func faster(work string, theirs, ours float64, target string) []row {
	return []row{{work, duration(theirs), duration(ours), fmt.Sprintf("%.0fx", theirs/ours), target}}
}

// sampling returns a mass command and the line that it must print. With no workers it is MAGMA's.
func (b *bench) sampling(definition string, count, workers int) (*exec.Cmd, string) {
	args := []string{"test-requests", definition, "mass", "--count", strconv.Itoa(count), "--max-stages", "15", "--seed", "0"}
	want := fmt.Sprintf("Tasks: %d/%d successful", count, count)
	if workers == 0 {
		return b.theirs("magma-scenarios", args...), want
	}
	return b.command(b.ours, append(args, "--workers", strconv.Itoa(workers))...), want
}

func (b *bench) sampleTime(definition string, count, workers int) probe {
	return func() (float64, error) {
		t, err := timed(b.sampling(definition, count, workers))
		return t.ended, err
	}
}

// warm is medians after one round that is not counted, which fills the caches.
func (b *bench) warm(probes ...probe) ([]float64, error) {
	for _, p := range probes {
		if _, err := p(); err != nil {
			return nil, err
		}
	}
	return b.medians(probes...)
}

func start(b *bench) ([]row, error) {
	m, err := b.warm(b.sampleTime(buttons, 1, 0), b.sampleTime(buttons, 1, 2))
	if err != nil {
		return nil, err
	}
	return faster("`mass --count 1`, whole process", m[0], m[1], "40x"), nil
}

func (b *bench) theirPrompt(planner string) probe {
	return func() (float64, error) {
		t, err := timed(b.theirs("python", "presses.py", planner, "0"), ready)
		return t.seen, err
	}
}

func (b *bench) theirPress(planner string) probe {
	const figure = "seconds a press:"
	return func() (seconds float64, err error) {
		t, err := timed(b.theirs("python", "presses.py", planner, strconv.Itoa(b.scaled(theirPresses))), figure)
		if err == nil {
			_, printed, _ := strings.Cut(t.output, figure)
			_, err = fmt.Sscan(printed, &seconds)
		}
		return seconds, err
	}
}

func prompt(b *bench) ([]row, error) {
	planner, stop, err := b.startPlanner()
	if err != nil {
		return nil, err
	}
	defer stop()
	m, err := b.warm(b.theirPrompt(planner), func() (float64, error) {
		t, err := timed(b.command(b.ours, "test-tools", preset, "--nb-env", "1", "--headless"), ready)
		return t.seen, err
	})
	if err != nil {
		return nil, err
	}
	return faster("`test-tools` to its first prompt", m[0], m[1], "40x"), nil
}

func mass(b *bench) (rows []row, err error) {
	theirs := b.scaled(theirTasks)
	ours := b.scaled(ourTasks)
	for _, d := range []string{buttons, warehouse} {
		m, err := b.medians(b.sampleTime(d, 1, 0), b.sampleTime(d, 1+theirs, 0), b.sampleTime(d, 1, 1), b.sampleTime(d, 1+ours, 1), b.sampleTime(d, 1+ours, 2))
		if err != nil {
			return nil, err
		}
		magma := float64(theirs) / (m[1] - m[0])
		one := float64(ours) / (m[3] - m[2])
		two := float64(ours) / (m[4] - m[2])
		rows = append(rows,
			row{"`mass` past start-up, `" + d + "`, one worker", rate(magma), rate(one), fmt.Sprintf("%.0fx", one/magma), "40x"},
			row{"The same with two workers", "has one", rate(two), fmt.Sprintf("%.2fx one worker", two/one), "1.7x"})
	}
	return rows, nil
}

func press(b *bench) ([]row, error) {
	planner, stop, err := b.startPlanner()
	if err != nil {
		return nil, err
	}
	defer stop()
	var sequence []string
	var script strings.Builder
	for i := range b.scaled(ourPresses) {
		sequence = append(sequence, fmt.Sprint("sw", i%5))
		fmt.Fprintf(&script, "press_button(id=%q)\n", sequence[i])
	}
	ours := func(name, lines, want string) probe {
		return func() (float64, error) {
			if err := os.WriteFile(filepath.Join(b.scratch, name), []byte(lines), 0o600); err != nil {
				return 0, err
			}
			t, err := timed(b.command(b.ours, "test-tools", preset, "--nb-env", "1", "--headless", "--no-faults", "--script", name,
				"--sequence-of-buttons", strings.Join(sequence, ",")), want)
			return t.ended, err
		}
	}
	m, err := b.medians(b.theirPress(planner), ours("none.txt", "", ready), ours("presses.txt", script.String(), "FINISHED TASK"))
	if err != nil {
		return nil, err
	}
	work := "A button press, with planning, motion and judging"
	if b.planner == "" {
		work += " (MAGMA plans with `bench/planner.py`)"
	}
	return faster(work, m[0], (m[2]-m[1])/float64(len(sequence)), ""), nil
}

// memory gives MAGMA fewer tasks: a million would take it most of an hour, and no less memory.
func memory(b *bench) ([]row, error) {
	peak := func(count, workers int) probe {
		return func() (float64, error) { return peakMemory(b.sampling(buttons, count, workers)) }
	}
	few := b.scaled(100000)
	many := b.scaled(1000000)
	m, err := b.medians(peak(100, 0), peak(few, 2), peak(many, 2))
	if err != nil {
		return nil, err
	}
	return []row{{fmt.Sprintf("Peak memory of `mass --count %d`, two workers, all processes (PSS)", many), fmt.Sprintf("%.0f MB, at 100 tasks", m[0]),
		fmt.Sprintf("%.0f MB; %.0f MB at %d tasks", m[2], m[1], few), fmt.Sprintf("%.1fx less", m[0]/m[2]), "10x less, and flat"}}, nil
}

// check times the kitchen apart from the other examples, since its calls cost a hundred times as much.
func check(b *bench) ([]row, error) {
	listed, err := b.command(b.ours, "list").Output()
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(strings.Fields(string(listed)), func(id string) bool { return id == "kitchen" })
	seeds := strconv.Itoa(b.scaled(300))
	checking := func(ids ...string) probe {
		return func() (float64, error) {
			t, err := timed(b.command(b.ours, append([]string{"check", "--count", seeds, "--workers", "2"}, ids...)...), "")
			return t.ended, err
		}
	}
	m, err := b.medians(checking(others...), checking("my_buttons"), checking("kitchen"))
	if err != nil {
		return nil, err
	}
	return []row{
		{"`check` of every example but the kitchen at " + seeds + " seeds, two workers", "has none", duration(m[0]), "", "under 40 s"},
		{"`check my_buttons`", "has none", duration(m[1]), "", "under 1 s"},
		{"`check kitchen`", "has none", duration(m[2]), "", "under 60 s"},
	}, nil
}
