package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/scenarios/scenarios/internal/base/batch"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/python"
)

const pythonFlag = "--python"

// takePython returns the command line without --python PATH, and the interpreter that it or the environment names, or "".
// The flag is read before the others, since it decides which components and options there are.
func takePython(args []string) (rest []string, interpreter string, err error) {
	interpreter = os.Getenv(python.Variable)
	for i := 0; i < len(args); i++ {
		// After new, --python is that command's own flag, and takes no path.
		if args[i] == "--" || len(rest) == 0 && args[i] == "new" {
			return append(rest, args[i:]...), interpreter, nil
		}
		if path, joined := strings.CutPrefix(args[i], pythonFlag+"="); joined {
			interpreter = path
			continue
		}
		if args[i] != pythonFlag {
			rest = append(rest, args[i])
			continue
		}
		i++
		if i == len(args) {
			return nil, "", errors.New("--python needs the path of the interpreter that has MAGMA installed")
		}
		interpreter = args[i]
	}
	return rest, interpreter, nil
}

// usePython makes an interpreter's providers those of this process and of its workers. With "" they stay the compiled ones.
// The function that it returns ends every Python process.
func usePython(ctx context.Context, interpreter string) (stop func(), err error) {
	if interpreter == "" {
		return func() {}, os.Unsetenv(python.Variable)
	}
	if err := os.Setenv(python.Variable, interpreter); err != nil {
		return nil, err
	}
	py := python.Use(ctx, interpreter, os.Stderr)
	batch.AlsoIdentify = py.Identity
	return py.Stop, nil
}

// pythonComponents returns the names of the interpreter's components, for completion. It imports none of them.
func pythonComponents() []string {
	var names []string
	providers, _ := play.List() // completion has nowhere to show an error
	for _, p := range providers {
		for _, name := range p.Components {
			names = append(names, p.ID+"."+name)
		}
	}
	return names
}
