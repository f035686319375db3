package python

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// Variable names the interpreter, as --python does. Workers inherit it.
	Variable = "SCENARIOS_PYTHON"
	// serverVariable tells this process's workers of its server, so that none of them imports torch again.
	serverVariable = "SCENARIOS_PYTHON_SERVER"
)

// Interpreter is a Python that has MAGMA installed. Nothing is started until it is needed.
type Interpreter struct {
	path    string
	ctx     context.Context
	notices io.Writer

	starting sync.Once
	server   *server
	err      error

	other otherServer

	providers atomic.Pointer[catalogue]
}

var chosen atomic.Pointer[Interpreter]

// Use makes the providers of this process those of an interpreter. Call Stop before the process ends.
// Authors' prints and our warnings go to notices, and any wait for Python is given up once ctx ends.
func Use(ctx context.Context, path string, notices io.Writer) *Interpreter {
	py := &Interpreter{path: path, ctx: ctx, notices: notices}
	py.providers.Store(newCatalogue(py))
	chosen.Store(py)
	return py
}

// InUse returns the interpreter that Use chose, or nil if the providers are the compiled ones.
func InUse() *Interpreter { return chosen.Load() }

// Stop ends every Python process that this one started, and goes back to the compiled providers.
func (py *Interpreter) Stop() {
	chosen.CompareAndSwap(py, nil)
	py.starting.Do(func() { py.err = context.Canceled })
	py.other.stop()
	if py.server != nil {
		py.server.stop()
	}
}

// sharedServer is the value of serverVariable.
type sharedServer struct {
	Parent      int
	Interpreter string
	Hello       hello
}

// started returns the server, which it takes over from the parent process or else starts.
func (py *Interpreter) started() (*server, error) {
	py.starting.Do(func() {
		var shared sharedServer
		inherited := json.Unmarshal([]byte(os.Getenv(serverVariable)), &shared) == nil
		if inherited && shared.Parent == os.Getppid() && shared.Interpreter == py.path {
			py.server = &server{hello: shared.Hello}
			return
		}
		py.server, py.err = startServer(py.ctx, py.path, 0, py.notices)
		if py.err != nil {
			return
		}
		if warning := py.server.untested(); warning != "" {
			fmt.Fprintln(py.notices, "warning:", warning)
		}
		data, _ := json.Marshal(sharedServer{os.Getpid(), py.path, py.server.hello}) // it is plain data
		py.err = os.Setenv(serverVariable, string(data))
	})
	return py.server, py.err
}

// Reload reads the providers' files again, and calls try. If that fails, the code that was running before stays in use.
func (py *Interpreter) Reload(try func() error) error {
	fresh := newCatalogue(py)
	before := py.providers.Swap(fresh)
	if err := try(); err != nil {
		py.providers.Store(before)
		fresh.close()
		return err
	}
	before.close()
	return nil
}

// Identity sums up MAGMA's versions and the providers' code, so that shards of different code are not merged.
func (py *Interpreter) Identity() (string, error) {
	manifests, err := py.Manifests()
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	fmt.Fprintln(sum, py.server.Versions)
	var roots []string
	for _, m := range manifests {
		fmt.Fprintln(sum, m.ID)
		roots = append(roots, m.Paths...)
	}
	for _, root := range slices.Compact(roots) {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !slices.Contains([]string{".py", ".yaml", ".yml", ".json", ".urdf"}, filepath.Ext(path)) {
				return err
			}
			data, err := os.ReadFile(path)
			sum.Write(data)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%.4x", sum.Sum(nil)), nil
}
