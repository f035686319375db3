package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// adder sums the numbers of its tasks, and prints each. Its component says how it misbehaves.
type adder struct {
	component string
	marker    string
	printed   []byte
}

var adding = Kind[string, int, string]{Name: "add", Merge: func(into, from *int) { *into += *from },
	Open: func(marker, component string) (Runner[int, string], error) {
		if component == "closed" {
			return nil, errors.New("it does not open")
		}
		return &adder{component: component, marker: marker}, nil
	}}

func (a *adder) Run(task int, sum *int) {
	switch {
	case a.component == "crashes" && task%400 == 399:
		go func() { panic("on another goroutine") }()
		time.Sleep(time.Hour)
	case a.component == "crashes once" && task == 200 && os.Mkdir(a.marker, 0o700) == nil:
		os.Exit(3)
	case a.component == "slow":
		for range 60 {
			time.Sleep(10 * time.Millisecond)
			Alive()
		}
	}
	*sum += task
	a.printed = fmt.Appendln(a.printed, task)
}

func (a *adder) Finish(sum *int) string {
	if a.component == "never finishes" {
		select {}
	}
	return fmt.Sprint("sum ", *sum)
}

func (a *adder) Printed() (printed []byte) {
	printed, a.printed = a.printed, nil
	return printed
}

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == WorkerCommand {
		fmt.Print("a provider's greeting, with no line end")
		if adding.Serve() != nil {
			os.Exit(2)
		}
		return
	}
	os.Exit(m.Run())
}

func run(t *testing.T, o Options, parts ...Part) []Outcome[int, string] {
	t.Helper()
	r, err := adding.Run(t.Context(), Job[string]{filepath.Join(t.TempDir(), "crashed"), parts}, o)
	if err != nil {
		t.Fatal(err)
	}
	return r.Outcomes
}

func TestEveryWayOfRunningAgrees(t *testing.T) {
	parts := []Part{{"a", 10, 5000}, {"none", 0, 0}, {"b", 0, 3}}
	var printed bytes.Buffer
	want := run(t, Options{InProcess: true, Output: &printed}, parts...)
	if got := *want[0].Result; got != "sum 12547500" {
		t.Fatalf("the result is %q", got)
	}
	for _, workers := range []int{1, 4} {
		var again bytes.Buffer
		if diff := cmp.Diff(want, run(t, Options{Workers: workers}, parts...)); diff != "" {
			t.Errorf("with %d workers: %s", workers, diff)
		}
		if run(t, Options{Workers: workers, Output: &again}, parts[0]); again.String()+"0\n1\n2\n" != printed.String() {
			t.Errorf("with %d workers the output is out of order", workers)
		}
	}
	shards, err := ReadShards(writeShards(t, 4, parts...))
	if err != nil {
		t.Fatal(err)
	}
	merged, err := adding.MergeShards(t.Context(), shards, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, merged.Outcomes); diff != "" {
		t.Errorf("merged: %s", diff)
	}
}

func TestThreeCrashesDropOnlyTheirComponent(t *testing.T) {
	for _, workers := range []int{1, 3} {
		outcomes := run(t, Options{Workers: workers}, Part{"crashes", 0, 100000}, Part{"sound", 0, 5})
		crashed := outcomes[0]
		var tasks []int
		for _, in := range crashed.Incidents {
			if tasks = append(tasks, in.Task); !strings.Contains(in.String(), "batch_test.go") || in.Detail != "panic: on another goroutine" {
				t.Errorf("the incident is %q", in)
			}
		}
		if !slices.Equal(tasks, []int{399, 799, 1199}) || !crashed.Dropped || crashed.Done != 1197 || crashed.Tally != 1199*600-399-799-1199 {
			t.Errorf("with %d workers: %+v", workers, crashed)
		}
		if *outcomes[1].Result != "sum 10" {
			t.Errorf("the sound component has %+v", outcomes[1])
		}
	}
}

func TestCrashThatDoesNotRecurIsStillReported(t *testing.T) {
	out := run(t, Options{Workers: 1}, Part{"crashes once", 0, 1000})[0]
	if len(out.Incidents) != 1 || !strings.HasPrefix(out.Incidents[0].Detail, "exit status 3") || out.Done < 999 {
		t.Errorf("%+v", out)
	}
}

func TestTimeout(t *testing.T) {
	outcomes := run(t, Options{Workers: 2, Timeout: 400 * time.Millisecond}, Part{"slow", 0, 1}, Part{"never finishes", 0, 2})
	if slow := outcomes[0]; len(slow.Incidents) > 0 || slow.Done != 1 {
		t.Errorf("work that shows signs of life: %+v", slow)
	}
	stuck := outcomes[1]
	if stuck.Result != nil || stuck.Done != 2 || len(stuck.Incidents) != 1 || stuck.Incidents[0].Task != Finishing || stuck.Incidents[0].Function != "batch.(*adder).Finish" {
		t.Errorf("a Finish that hangs: %+v", stuck)
	}
}

func TestOpenErrorEndsTheRun(t *testing.T) {
	_, err := adding.Run(t.Context(), Job[string]{Parts: []Part{{"a", 0, 9}, {"closed", 0, 9}}}, Options{})
	if err == nil || err.Error() != "closed: it does not open" {
		t.Errorf("got %v", err)
	}
}

func TestInterruptedWorkIsFinishedButNotMerged(t *testing.T) {
	job := Job[string]{Parts: []Part{{"a", 0, 1 << 30}}}
	ctx, cancel := context.WithCancel(t.Context())
	r, err := adding.Run(ctx, job, Options{Workers: 1, Progress: func(done, _ int) {
		if done > 10 {
			cancel()
		}
	}})
	if out := r.Outcomes[0]; err != nil || !r.Interrupted || out.Done <= 10 || *out.Result != fmt.Sprint("sum ", out.Done*(out.Done-1)/2) {
		t.Errorf("%+v, %v", r, err)
	}
	var file bytes.Buffer
	if err := adding.RunShard(ctx, job, Options{}, Shard{1, 1}, &file); !errors.Is(err, context.Canceled) {
		t.Errorf("the shard ended with %v", err)
	}
	if _, err := parseShard(file.Bytes()); err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("reading it gave %v", err)
	}
}

func writeShards(t testing.TB, n int, parts ...Part) (paths []string) {
	for i := 1; i <= n; i++ {
		var file bytes.Buffer
		if err := adding.RunShard(t.Context(), Job[string]{Parts: parts}, Options{InProcess: true}, Shard{i, n}, &file); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, filepath.Join(t.TempDir(), "shard.json"))
		saved := "\ufeff" + strings.ReplaceAll(file.String(), ",", ",\r\n") // as an editor might leave it
		if err := os.WriteFile(paths[i-1], []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func FuzzShard(f *testing.F) {
	data, err := os.ReadFile(writeShards(f, 1, Part{"a", 0, 9})[0])
	if err != nil {
		f.Fatal(err)
	}
	f.Add(bytes.TrimPrefix(data, []byte("\ufeff")))
	f.Add([]byte(`{"version":1,"build":"b","shard":{"index":1,"of":0},"settings":1,"outcomes":[{}],"parts":[{"count":-1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parseShard(data)
		if err != nil {
			return
		}
		r := newReport[string, int, string](Job[string]{Parts: file.Parts})
		if adding.mergeShard(r, file) != nil {
			return
		}
		for _, out := range r.Outcomes {
			if out.Done < 0 || out.Done > out.Count {
				t.Errorf("it accepted %d tasks done of %d", out.Done, out.Count)
			}
		}
	})
}
