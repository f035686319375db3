package main

import (
	"context"
	"embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed planner.py presses.py
var scripts embed.FS

// installation is a folder of three environments: MAGMA, a software Vulkan driver, and the planning library.
type installation string

func (in installation) path(name string) string { return filepath.Join(string(in), name) }

// ensure installs whichever parts are missing.
func (in installation) ensure(ctx context.Context) error {
	conda := func(name string, packages ...string) []string {
		return append([]string{"micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix", in.path(name)}, packages...)
	}
	pip := func(name string, packages ...string) []string {
		return append([]string{in.path(name + "/bin/python"), "-m", "pip", "install", "--quiet"}, packages...)
	}
	for _, step := range []struct {
		makes   string
		command []string
	}{
		{"magma/bin/python", conda("magma", "python=3.12", "pip")},
		{"magma/bin/magma-scenarios", pip("magma", "magma-scenarios==2.1.1", "magma-core==2.0.1")},
		// MAGMA's simulator opens Vulkan even with no window.
		{"mesa/share/vulkan/icd.d/lvp_icd.*.json", conda("mesa", "mesa-lavapipe")},
		// The planner needs a newer mplib than the one that MAGMA's simulator pins.
		{"planner/bin/pip", []string{"python3", "-m", "venv", in.path("planner")}},
		{"planner/lib/*/site-packages/mplib", pip("planner", "mplib==0.2.1", "numpy<2")},
	} {
		if in.find(step.makes) != "" {
			continue
		}
		log.Print(strings.Join(step.command, " "))
		cmd := exec.CommandContext(ctx, step.command[0], step.command[1:]...)
		cmd.Stdout = os.Stderr
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("install MAGMA in %s: %w", in, err)
		}
	}
	return nil
}

func (in installation) find(pattern string) string {
	if found, _ := filepath.Glob(in.path(pattern)); len(found) > 0 {
		return found[0]
	}
	return ""
}

// theirs returns a command of MAGMA's environment.
func (b *bench) theirs(program string, args ...string) *exec.Cmd {
	cmd := b.command(b.magma.path("magma/bin/"+program), args...)
	cmd.Env = append(os.Environ(), "VK_ICD_FILENAMES="+b.magma.find("mesa/share/vulkan/icd.d/lvp_icd.*.json"))
	return cmd
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Dir = b.scratch
	return cmd
}

// startPlanner returns the address of the planner that MAGMA's tester needs, and what stops it.
func (b *bench) startPlanner() (address string, stop func(), err error) {
	if b.planner != "" {
		return b.planner, func() {}, nil
	}
	cmd := b.command(b.magma.path("planner/bin/python"), "planner.py", b.magma.find("magma/lib/*/site-packages/mani_skill/assets/robots/panda"))
	return startServer(cmd)
}
