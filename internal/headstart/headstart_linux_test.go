package headstart

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
)

// As the command, the test binary passes on what its worker says; as the worker, it answers what it is sent.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case command:
		if Take(verb, "check") == nil {
			w := Take(verb, kind)
			in := os.NewFile(w.Pipes[0], "in")
			fmt.Fprint(in, "hello")
			in.Close()
			_, _ = io.Copy(os.Stdout, os.NewFile(w.Pipes[1], "out"))
			fmt.Print(Take(verb, kind))
		}
	case verb:
		sent, _ := io.ReadAll(os.Stdin)
		fmt.Println(os.Args[2], string(sent), os.Getenv("GOMAXPROCS"), os.Getenv("GOGC"))
	default:
		os.Exit(m.Run())
	}
}

func TestOnlyTheCommandGetsAWorker(t *testing.T) {
	if w := Take(verb, kind); w != nil {
		t.Errorf("the test itself has the worker %v", w)
	}
	cmd := exec.Command(os.Args[0], command)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=8", "GOGC=50", "GORACE=atexit_sleep_ms=0")
	if out, err := cmd.Output(); err != nil || string(out) != "mass hello 1 50\n<nil>" {
		t.Errorf("it printed %q, %v", out, err)
	}
}
