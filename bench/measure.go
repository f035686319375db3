package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// probe takes one measurement.
type probe func() (float64, error)

// medians runs the probes in turn, so that a change in the machine's load falls on all alike.
func (b *bench) medians(probes ...probe) ([]float64, error) {
	samples := make([][]float64, len(probes))
	for range b.repeats {
		for i, p := range probes {
			value, err := p()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], value)
		}
	}
	medians := make([]float64, len(probes))
	for i, s := range samples {
		slices.Sort(s)
		medians[i] = (s[(len(s)-1)/2] + s[len(s)/2]) / 2
	}
	return medians, nil
}

// transcript is a process's output, and when a text first showed in it.
type transcript struct {
	text []byte
	want string
	seen time.Time
}

func (t *transcript) Write(data []byte) (int, error) {
	from := max(0, len(t.text)-len(t.want))
	t.text = append(t.text, data...)
	if t.seen.IsZero() && bytes.Contains(t.text[from:], []byte(t.want)) {
		t.seen = time.Now()
	}
	return len(data), nil
}

// timing is one run, in seconds from its start.
type timing struct {
	seen, ended float64
	output      string
}

// timed runs cmd, which must succeed and print want: work that was not done is not measured.
func timed(cmd *exec.Cmd, want string) (timing, error) {
	out := &transcript{want: want}
	cmd.Stdout = out
	cmd.Stderr = out
	start := time.Now()
	err := cmd.Run()
	return timing{out.seen.Sub(start).Seconds(), time.Since(start).Seconds(), string(out.text)}, out.verdict(cmd, err)
}

func (t *transcript) verdict(cmd *exec.Cmd, err error) error {
	if err == nil && t.seen.IsZero() {
		err = fmt.Errorf("it did not print %q", t.want)
	}
	if err != nil {
		return fmt.Errorf("%.200s: %w\n%s", cmd, err, t.text[max(0, len(t.text)-2000):])
	}
	return nil
}

// peakMemory runs cmd as timed does, and returns the peak of its processes' memory in MB.
// It sums proportional set sizes, so that a page which several workers share counts once.
func peakMemory(cmd *exec.Cmd, want string) (peak float64, err error) {
	out := &transcript{want: want}
	cmd.Stdout = out
	cmd.Stderr = out
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for tick := time.Tick(50 * time.Millisecond); ; {
		select {
		case err := <-ended:
			return peak, out.verdict(cmd, err)
		case <-tick:
			peak = max(peak, memoryOf(fmt.Sprint(cmd.Process.Pid)))
		}
	}
}

// memoryOf is the MB of a process and all its descendants. One that has just ended counts as 0.
func memoryOf(pid string) float64 {
	rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	_, field, _ := strings.Cut(string(rollup), "\nPss:")
	var kib float64
	_, _ = fmt.Sscan(field, &kib)
	total := kib * 1024 / 1e6
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range processes {
		status, _ := os.ReadFile(dir + "/status")
		if bytes.Contains(status, []byte("\nPPid:\t"+pid+"\n")) {
			total += memoryOf(filepath.Base(dir))
		}
	}
	return total
}
