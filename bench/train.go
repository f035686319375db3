package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// This file has the rows about training. They need no MAGMA.

const (
	laundry = "laundry.MainDefinition"
	clients = 64
)

// trainingRows are the names of this file's rows.
var trainingRows = []string{"export", "serve", "episodes"}

func export(b *bench) ([]row, error) {
	count := strconv.Itoa(b.scaled(10000))
	m, err := b.medians(func() (float64, error) {
		cmd := b.command(b.ours, "export", laundry, "--count", count, "--workers", "2", "--out", "export.jsonl")
		t, err := timed(cmd, "Exported "+count+" of "+count)
		return t.ended, err
	})
	if err != nil {
		return nil, err
	}
	return []row{{"`export` of " + count + " laundry dialogues, two workers", "has none", duration(m[0]), "", "under 15 s"}}, nil
}

// serve sends both servers the same messages: the solutions of a component's first tasks, over and over.
func serve(b *bench) ([]row, error) {
	python, err := b.trainersPython()
	if err != nil {
		return nil, err
	}
	idleEnv, err := filepath.Abs("bench/idle_env.py")
	if err != nil {
		return nil, err
	}
	period := time.Duration(max(0.2, b.scale) * float64(5*time.Second))
	var rows []row
	for _, component := range []string{buttons, laundry} {
		solutions, err := b.solutions(component)
		if err != nil {
			return nil, err
		}
		rate := func(mustWin bool, program string, args ...string) probe {
			return func() (float64, error) {
				url, stop, err := startServer(b.command(program, args...))
				if err != nil {
					return 0, err
				}
				defer stop()
				return stepRate(b.ctx, url, solutions, period, mustWin)
			}
		}
		m, err := b.medians(rate(false, python, idleEnv), rate(true, b.ours, "serve", component, "--addr", "127.0.0.1:0"))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{fmt.Sprintf("`serve %s`, %d clients", component, clients),
			fmt.Sprintf("has none; OpenEnv, doing nothing: %.0f steps/s", m[0]), fmt.Sprintf("%.0f steps/s", m[1]), fmt.Sprintf("%.1fx", m[1]/m[0]), "3x"})
	}
	return rows, nil
}

// episodes measures the server while each of its episodes stands halfway through its solution.
func episodes(b *bench) ([]row, error) {
	count := b.scaled(1000)
	solutions, err := b.solutions(laundry)
	if err != nil {
		return nil, err
	}
	m, err := b.medians(func() (float64, error) {
		cmd := b.command(b.ours, "serve", laundry, "--addr", "127.0.0.1:0")
		url, stop, err := startServer(cmd)
		if err != nil {
			return 0, err
		}
		defer stop()
		for i := range count {
			c, err := dial(b.ctx, url)
			if err != nil {
				return 0, err
			}
			defer c.close()
			solution := solutions[i%len(solutions)]
			if _, err := c.play(solution[:(len(solution)+1)/2]); err != nil {
				return 0, err
			}
		}
		return memoryOf(strconv.Itoa(cmd.Process.Pid)), nil
	})
	if err != nil {
		return nil, err
	}
	work := fmt.Sprintf("`serve` with %d open laundry episodes, all processes (PSS)", count)
	return []row{{work, "has none", fmt.Sprintf("%.0f MB", m[0]), "", "under 300 MB"}}, nil
}

// trainersPython returns the interpreter that has OpenEnv, which it installs the first time.
func (b *bench) trainersPython() (string, error) {
	setup := exec.CommandContext(b.ctx, "bash", "-c", `set -e; variable=$(.ci/setup-trainers); eval "$variable"; echo "$SCENARIOS_TRAINERS_PYTHON"`)
	setup.Stderr = os.Stderr
	out, err := setup.Output()
	if err != nil {
		return "", fmt.Errorf(".ci/setup-trainers: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}
