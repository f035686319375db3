package scenario

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/sim"
)

// origin is where a constructor was called.
type origin struct{ place }

// place gives an origin its method Source. The alias keeps the field unexported.
type place = source.Place

// Signature is what an agent is told of a tool or skill.
type Signature struct {
	Name, Description string
	Params            Params
}

func newSignature[A any](name, description string) (Signature, error) {
	params, err := paramsOf(reflect.TypeFor[A]())
	if err == nil && (!words.IsIdentifier(name) || name == "say" || name == CancelTool) {
		err = errors.New("its name must be an identifier, and not a Python keyword, say or " + CancelTool)
	}
	return Signature{name, description, params}, err
}

// Tool is something that a robot can be asked to do. Make one with [NewTool] or [NewSensor].
type Tool struct {
	Signature
	Senses bool // it only looks
	origin
	plan func(View, Args) (Plan, error)
	err  error
}

// ToolOf is a Tool that knows the type of its arguments. List its Tool field in an Env.
type ToolOf[A any] struct{ Tool }

// NoArgs is the arguments type of a tool or skill that has none.
type NoArgs = struct{}

// Plan is what a tool has decided to do.
type Plan struct {
	Motion sim.Motion
	// Target is the body that the call acts on, for faults that block or mask one.
	Target string
	// Moves lists the bodies that the motion may push, grasp or let go. If it disturbs another, the call fails and is undone.
	Moves []string
	// Group makes calls of one step that name the same group take turns, as two arms must in a shared space.
	Group string
	// Reserves lists what the later calls of the same step must leave alone, such as a grid cell. They see it as View.Reserved.
	Reserves []string
	// Verify says how it went, once the motion has run to its end. Nil means that it went well.
	Verify func(View) Result
}

// Result is how a call went. Logs and Edits count only when it is OK.
type Result struct {
	OK      bool
	Message string
	Data    any // a JSON value, for skills and agents
	Logs    []Entry
	Edits   []Edit
}

// Success returns a Result that is OK.
func Success(message string) Result { return Result{OK: true, Message: message} }

// Failure returns a Result that is not OK.
func Failure(message string) Result { return Result{Message: message} }

// Logging returns the result with one more log entry.
func (r Result) Logging(value string, items ...string) Result {
	r.Logs = append(slices.Clip(r.Logs), Entry{Value: value, Items: items})
	return r
}

// Editing returns the result with more edits.
func (r Result) Editing(edits ...Edit) Result {
	r.Edits = append(slices.Clip(r.Edits), edits...)
	return r
}

// Instantly returns the plan of a tool that needs no motion.
func Instantly(r Result) Plan { return Plan{Verify: func(View) Result { return r }} }

// NewTool makes a tool whose arguments are the fields of the struct A; see [Param] for their tags.
// An error from plan refuses the call, and is what the agent is told.
func NewTool[A any](name, description string, plan func(View, A) (Plan, error)) ToolOf[A] {
	signature, err := newSignature[A](name, description)
	if err == nil && plan == nil {
		err = errors.New("its function is nil")
	}
	return ToolOf[A]{Tool{Signature: signature, origin: origin{source.Here()}, err: err, plan: func(v View, args Args) (Plan, error) {
		a, err := decodeArgs[A](signature.Params, args)
		if err != nil {
			return Plan{}, err
		}
		return plan(v, a)
	}}}
}

// NewSensor makes a tool that only looks. An error from look refuses the call.
func NewSensor[A any](name, description string, look func(View, A) (Result, error)) ToolOf[A] {
	t := NewTool(name, description, func(v View, a A) (Plan, error) {
		r, err := look(v, a)
		return Instantly(r), err
	})
	t.Senses = true
	if t.err == nil && look == nil {
		t.err = errors.New("its function is nil")
	}
	return t
}

// Call returns a call of the tool, for a solution or a skill.
func (t ToolOf[A]) Call(args A) Call { return Call{Tool: t.Name, Args: encodeArgs(t.Params, args)} }

// Plan decodes the arguments and asks the tool for its plan.
// For the commands.
func (t Tool) Plan(v View, args Args) (Plan, error) {
	if err := t.check(); err != nil {
		return Plan{}, err
	}
	return t.plan(v, args)
}

func (t *Tool) check() error {
	if t.err != nil {
		return fmt.Errorf("tool %q: %w", t.Name, t.err)
	}
	if t.plan == nil {
		return fmt.Errorf("tool %q was not made by NewTool or NewSensor", t.Name)
	}
	return nil
}
