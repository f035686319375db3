package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// These rows run MAGMA's own Python providers under both products.

const (
	pythonTasks   = 3000
	pythonPresses = 1000
	manyCalls     = 10000
)

// onPython returns a command of ours that uses MAGMA's interpreter, with these lines as its input.
func (b *bench) onPython(input string, args ...string) *exec.Cmd {
	cmd := b.command(b.ours, append([]string{"--python", b.magma.path("magma/bin/python")}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	return cmd
}

func (b *bench) pythonPrompt(input string, options ...string) *exec.Cmd {
	return b.onPython(input, append([]string{"test-tools", preset, "--nb-env", "1", "--headless", "--no-faults"}, options...)...)
}

// after returns the probe of how long a command runs on once it has printed a text.
func after(text string, command func() *exec.Cmd, want string) probe {
	return func() (float64, error) {
		t, err := timed(command(), text)
		if err == nil && !strings.Contains(t.output, want) {
			err = fmt.Errorf("it did not print %q", want)
		}
		return t.ended - t.seen, err
	}
}

func pythonPromptRows(b *bench) ([]row, error) {
	planner, stop, err := b.startPlanner()
	if err != nil {
		return nil, err
	}
	defer stop()
	var sequence []string
	var presses strings.Builder
	for i := range b.scaled(pythonPresses) {
		sequence = append(sequence, fmt.Sprint("sw", i%5))
		fmt.Fprintf(&presses, "press_button(id=%q)\n", sequence[i])
	}
	ourPrompt := func() (float64, error) {
		t, err := timed(b.pythonPrompt(""), ready)
		return t.seen, err
	}
	ourPresses := after(ready, func() *exec.Cmd {
		return b.pythonPrompt(presses.String(), "--sequence-of-buttons", strings.Join(sequence, ","))
	}, "FINISHED TASK")
	reload := after("BUDGET", func() *exec.Cmd { return b.pythonPrompt("press_button(id=sw0)\nreload\n") }, "RELOADED")
	list := func() (float64, error) {
		t, err := timed(b.onPython("", "list"), "press_button")
		return t.ended, err
	}
	m, err := b.medians(b.theirPrompt(planner), ourPrompt, b.theirPress(planner), ourPresses, reload, list)
	if err != nil {
		return nil, err
	}
	press := m[3] / float64(len(sequence))
	return []row{
		{"Python: `test-tools` to its first prompt", duration(m[0]), duration(m[1]), fmt.Sprintf("%.2fx", m[0]/m[1]), "0.77x"},
		faster("Python: a button press in fast motion", m[2], press, "50x")[0],
		{"Python: `reload`", "has none", duration(m[4]), "", "under 3 s"},
		{"Python: `list`", "", duration(m[5]), "", "under 1 s"},
	}, nil
}

func pythonMass(b *bench) (rows []row, err error) {
	count := b.scaled(pythonTasks)
	for _, definition := range []string{buttons, warehouse} {
		ours := func(count, workers int) probe {
			return func() (float64, error) {
				cmd := b.onPython("", "test-requests", definition, "mass", "--count", strconv.Itoa(count), "--workers", strconv.Itoa(workers))
				t, err := timed(cmd, fmt.Sprintf("Tasks: %d/%d successful", count, count))
				return t.ended, err
			}
		}
		m, err := b.medians(b.sampleTime(definition, 1, 0), b.sampleTime(definition, 1+count, 0), ours(1, 1), ours(1+count, 1), ours(1+count, 2))
		if err != nil {
			return nil, err
		}
		magma := float64(count) / (m[1] - m[0])
		one := float64(count) / (m[3] - m[2])
		two := float64(count) / (m[4] - m[2])
		rows = append(rows,
			row{"Python: `mass` past start-up, `" + definition + "`, one worker", rate(magma), rate(one), fmt.Sprintf("%.2fx", one/magma), "0.77x"},
			row{"The same with two workers", "has one", rate(two), fmt.Sprintf("%.2fx one worker", two/one), "1.7x"})
	}
	return rows, nil
}

// pythonMemory is measured once, since it hardly varies and the long run takes a minute.
func pythonMemory(b *bench) ([]row, error) {
	many := b.scaled(manyCalls)
	few := many / 5
	var peaks []float64
	for _, calls := range []int{few, many} {
		peak, err := peakMemory(b.pythonPrompt(strings.Repeat("press_button(id=sw0)\nundo\n", calls)), "UNDONE")
		if err != nil {
			return nil, err
		}
		peaks = append(peaks, peak)
	}
	ours := fmt.Sprintf("%.0f MB; %.0f MB at %d calls", peaks[1], peaks[0], few)
	return []row{{fmt.Sprintf("Python: peak memory over %d calls, all processes (PSS)", many), "", ours, "", "flat"}}, nil
}
