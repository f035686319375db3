// Package gotest runs the Go tests of providers and skills, found by import path.
package gotest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The statuses of a Result.
const (
	Passed  = "passed"
	Failed  = "failed"
	NoTests = "no tests"
)

// Target is a provider or skill to test.
type Target struct {
	ID       string   `json:"id"`
	Packages []string `json:"packages"`
	// Focus narrows the run to the tests whose names hold these words, if the packages have any.
	Focus string `json:"-"`
}

// Result is how a Target's tests went.
type Result struct {
	Target
	Status  string   `json:"status"`
	LeftOut []string `json:"tags_left_out,omitempty"`
}

// Run runs go test with the flags on each target in turn, and copies its output to log.
func Run(ctx context.Context, targets []Target, flags []string, log io.Writer) ([]Result, error) {
	var paths []string
	for _, t := range targets {
		paths = append(paths, t.Packages...)
	}
	packages, err := list(ctx, paths, flags)
	if err != nil {
		return nil, err
	}
	results := []Result{}
	for _, t := range targets {
		result := Result{Target: t, Status: NoTests}
		var tests, tested []string
		for _, path := range t.Packages {
			p := packages[path]
			tests = append(tests, p.tests...)
			if len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 {
				tested = append(tested, path)
			}
			result.LeftOut = append(result.LeftOut, p.leftOut...)
		}
		result.LeftOut = slices.Compact(slices.Sorted(slices.Values(result.LeftOut)))
		if len(tested) > 0 {
			if result.Status, err = test(ctx, tested, slices.Concat(focus(t.Focus, tests), flags), log); err != nil {
				return nil, err
			}
		}
		results = append(results, result)
	}
	return results, nil
}

// focus returns the flag that runs only the tests named after a skill, or nothing if there are no such tests.
func focus(name string, tests []string) []string {
	pattern := "(?i)" + strings.ReplaceAll(regexp.QuoteMeta(name), "_", "_?")
	if name == "" || !slices.ContainsFunc(tests, regexp.MustCompile(pattern).MatchString) {
		return nil
	}
	return []string{"-run=" + pattern}
}

func test(ctx context.Context, packages, flags []string, log io.Writer) (status string, err error) {
	cmd := goCommand(ctx, slices.Concat([]string{"test"}, packages, flags)...)
	var output bytes.Buffer
	cmd.Stdout = io.MultiWriter(log, &output)
	cmd.Stderr = cmd.Stdout
	err = cmd.Run()
	switch code := cmd.ProcessState.ExitCode(); { // -1 if it never ran
	case ctx.Err() != nil:
		return "", ctx.Err()
	case code == 2:
		return "", fmt.Errorf("go test refused its flags: %s", strings.Join(flags, " "))
	case code > 0:
		return Failed, nil
	case err != nil:
		return "", fmt.Errorf("go test: %w", err)
	case bytes.Count(output.Bytes(), []byte("[no tests to run]")) >= len(packages):
		return NoTests, nil
	}
	return Passed, nil
}

func goCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	// Asked to stop, go ends the test binaries that it started. Killed, it would leave them running.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 3 * time.Second
	return cmd
}
