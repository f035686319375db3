package python

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync"

	"github.com/scenarios/scenarios/scenario"
)

const (
	// OtherHashSeed is the PYTHONHASHSEED of a second server, in which Python's sets have another order.
	OtherHashSeed = 1
	// otherServerVariable tells this process's workers of that server.
	otherServerVariable = "SCENARIOS_PYTHON_OTHER_SERVER"
)

// otherServer is the second server, and this process's client of it.
type otherServer struct {
	starting sync.Once
	server   *server
	client   *client
	err      error
}

// StartOther starts the server that [HashDifference] needs, so that the workers which this process starts later share it.
func (py *Interpreter) StartOther() error {
	o := &py.other
	o.starting.Do(func() {
		var shared sharedServer
		inherited := json.Unmarshal([]byte(os.Getenv(otherServerVariable)), &shared) == nil
		if inherited && shared.Parent == os.Getppid() && shared.Interpreter == py.path {
			o.server = &server{hello: shared.Hello}
		} else if o.server, o.err = startServer(py.ctx, py.path, OtherHashSeed, py.notices); o.err != nil {
			return
		}
		o.client = &client{ctx: py.ctx, address: o.server.Address, notices: py.notices, simulates: true}
		data, _ := json.Marshal(sharedServer{os.Getpid(), py.path, o.server.hello}) // it is plain data
		o.err = os.Setenv(otherServerVariable, string(data))
	})
	return o.err
}

func (o *otherServer) stop() {
	o.starting.Do(func() { o.err = errors.New("the interpreter has been stopped") })
	if o.server != nil {
		o.server.stop()
	}
}

// Difference is where a task comes out otherwise under another PYTHONHASHSEED.
type Difference struct {
	Stage int // the first that differs, or -1 for the scene
	// Here and There are what the first draw that differs chooses from, and its place is that draw's. They are "" if no draw does.
	Here, There string
	place
}

// HashDifference builds a task again, from the same seeds, in a Python whose sets have another order. It returns nil if that is the same task.
// A difference in the scene's options alone counts only with buildScene, which is costly.
func HashDifference(task *scenario.Task, buildScene bool) (*Difference, error) {
	py := InUse()
	if err := py.StartOther(); err != nil {
		return nil, err
	}
	built := builtOf(task)
	twin := madeBy(py.other.client, built)
	here, err := ask[[]string](built.client, request{op: "content", from: built, quiet: true})
	if err != nil {
		return nil, err
	}
	// An exception that only the other order meets is a difference too.
	there, err := ask[[]string](twin.client, request{op: "content", from: twin, quiet: true})
	if err != nil && built.client.ctx.Err() != nil {
		return nil, err
	}
	if slices.Equal(here, there) {
		return nil, nil
	}
	// The options of a scene may list the members of a set, and care nothing for their order.
	if len(here) == len(there) && slices.Equal(here[1:], there[1:]) && (!buildScene || isSameScene(built, twin)) {
		return nil, nil
	}
	d := &Difference{Stage: -1}
	for len(there) > d.Stage+1 && len(here) > d.Stage+2 && here[d.Stage+1] == there[d.Stage+1] {
		d.Stage++
	}
	d.findDraw(built, twin)
	return d, nil
}

// isSameScene reports whether two tasks begin alike. One that cannot be started is for other checks to report.
func isSameScene(a, b *object) bool {
	mine, err := ask[string](a.client, request{op: "layout", from: a, quiet: true})
	if err != nil {
		return true
	}
	theirs, err := ask[string](b.client, request{op: "layout", from: b, quiet: true})
	return err == nil && mine == theirs
}

// madeBy returns the object that the same requests make in another client's worker. The worker makes it when it is first used.
func madeBy(c *client, o *object) *object {
	twin := o.request
	if o.from != nil {
		twin.from = madeBy(c, o.from)
	}
	twin.id = c.newID()
	return &object{client: c, request: twin}
}

// findDraw looks, from the first request on, for a draw from a list that the two objects have in different orders.
func (d *Difference) findDraw(here, there *object) {
	if here.from != nil {
		d.findDraw(here.from, there.from)
	}
	if d.File != "" {
		return
	}
	drawsOf := func(o *object) []named {
		// Without them the difference only lacks its line.
		draws, _ := ask[[]named](o.client, request{op: "draws_of", from: o.from, quiet: true, arguments: arguments{"operation": o.op, "given": o.arguments}})
		return draws
	}
	mine := drawsOf(here)
	theirs := drawsOf(there)
	for i := range min(len(mine), len(theirs)) {
		if mine[i].Name != theirs[i].Name {
			d.Here = mine[i].Name
			d.There = theirs[i].Name
			d.place = mine[i].place
			return
		}
	}
}

// StoredForm is what comes of storing a stage with MAGMA's to_spec and making it again. Its place is the stage's _to_spec_arguments.
type StoredForm struct {
	Problem string `json:"message"` // "" if it comes back the same
	place
}

// StoredForms tries that with each of a task's stages whose class provides for it, and returns them by their indexes.
func StoredForms(task *scenario.Task) (map[int]StoredForm, error) {
	built := builtOf(task)
	return ask[map[int]StoredForm](built.client, request{op: "stored_forms", from: built, quiet: true})
}

// Leak returns the author's line that changes a module's or a class's data while a task is built. Its file is "" if none does.
func Leak(task *scenario.Task) (file string, line int, err error) {
	built := builtOf(task)
	leaks, err := ask[bool](built.client, request{op: "leaks", from: built, quiet: true})
	if err != nil || !leaks {
		return "", 0, err
	}
	var steps []*object
	for o := built; o != nil; o = o.from {
		steps = append(steps, o)
	}
	for _, o := range slices.Backward(steps) {
		at, err := ask[place](o.client, request{op: "leak_of", from: o.from, quiet: true, arguments: arguments{"operation": o.op, "given": o.arguments}})
		if err != nil || at.File != "" {
			return at.File, at.Line, err
		}
	}
	return "", 0, nil
}

// WordsAt returns the author's line whose string gives a stage's instruction. Its file is "" if that cannot be told.
func WordsAt(stage *scenario.Stage) (file string, line int) {
	o := StageOf(stage).built
	given := arguments{"operation": o.op, "given": o.arguments, "words": stage.Instruction}
	at, _ := ask[place](o.client, request{op: "template_of", from: o.from, quiet: true, arguments: given}) // a failure leaves no place
	return at.File, at.Line
}

// Pairing is an item of a dict among a goal's fields, such as a body and the place where it is wanted.
type Pairing struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Pairings returns those of each of a task's stages.
func Pairings(task *scenario.Task) ([][]Pairing, error) {
	built := builtOf(task)
	all, err := ask[[][]Pairing](built.client, request{op: "pairings", from: built, quiet: true})
	if err != nil {
		return nil, err
	}
	return all[StageOf(&task.Stages[0]).index:], nil
}
