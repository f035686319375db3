// Command bench runs this tool and MAGMA's magma-scenarios in turn on the same work, and prints the medians as a Markdown table.
//
//	go run ./bench
//
// Run it on Linux, from the root of the repository. The first run installs MAGMA (7 GB), and needs micromamba and python3.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// bench is the two products, ready to run.
type bench struct {
	ctx     context.Context
	magma   installation
	ours    string // the binary
	scratch string // the working folder of every run, so that neither product finds a config file
	planner string
	repeats int
	scale   float64
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(ctx context.Context) error {
	b := &bench{ctx: ctx}
	var names []string
	for _, w := range works {
		names = append(names, w.name)
	}
	cache, _ := os.UserCacheDir() // with none, the default is a folder here
	dir := flag.String("magma", filepath.Join(cache, "scenarios", "magma"), "the `folder` that MAGMA is installed in, or is to be")
	only := flag.String("only", strings.Join(names, ","), "the `rows` to measure")
	flag.StringVar(&b.planner, "planner", "", "the `URL` of a running MAGMA planner (default: start bench/planner.py)")
	flag.IntVar(&b.repeats, "repeats", 5, "runs of each product for each median")
	flag.Float64Var(&b.scale, "scale", 1, "a factor on the number of tasks and presses, for a quick trial")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	switch {
	case runtime.GOOS != "linux":
		return errors.New("it runs on Linux alone")
	case b.repeats < 1 || !(b.scale > 0) || flag.NArg() > 0:
		return errors.New("--repeats and --scale must be above 0, and it takes no arguments")
	case slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }):
		return fmt.Errorf("--only takes some of %s", strings.Join(names, ","))
	}
	var err error
	if b.scratch, err = os.MkdirTemp("", "scenarios-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if err := b.prepare(*dir); err != nil {
		return err
	}
	if slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(trainingRows, name) }) {
		if err := b.magma.ensure(ctx); err != nil {
			return err
		}
	}
	fmt.Printf("%s, %d CPUs, %s; medians of %d runs.\n\n| Work | MAGMA | scenarios | Ratio | Target |\n|---|---|---|---|---|\n", processor(), runtime.NumCPU(), runtime.Version(), b.repeats)
	for _, w := range works {
		if !slices.Contains(chosen, w.name) {
			continue
		}
		rows, err := w.measure(b)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		for _, r := range rows {
			fmt.Printf("| %s |\n", strings.Join(r[:], " | "))
		}
	}
	return nil
}

func (b *bench) prepare(dir string) error {
	b.ours = filepath.Join(b.scratch, "scenarios")
	build := exec.CommandContext(b.ctx, "go", "build", "-o", b.ours, "./cmd/scenarios")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build ./cmd/scenarios (run this from the repository's root): %w\n%s", err, out)
	}
	if err := os.CopyFS(b.scratch, scripts); err != nil {
		return err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	b.magma = installation(dir)
	return nil
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return runtime.GOARCH
}
