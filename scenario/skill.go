package scenario

import (
	"context"
	"errors"
	"io/fs"

	"github.com/scenarios/scenarios/internal/base/source"
)

// CancelTool is the reserved call that drops a robot's held skill.
const CancelTool = "cancel_current_action"

// SkillContext is all that a skill's code can reach. It is done once the skill is cancelled.
type SkillContext struct {
	context.Context
	Robot      string
	Attributes Attributes // as they were when the skill began
	// Call runs a tool on the skill's robot, and spends budget as any call does.
	// Once the skill is cancelled it fails without running; a skill that then goes on calling is ended.
	Call func(Call) Result
	// Publish reports a JSON value while the skill runs.
	Publish func(value any)
}

// Skill is a macro over tools that an agent calls like one. Make one with [NewSkill].
//
// Its code must depend on nothing but its arguments, its context and the results of its calls:
// after an interruption or an undo it is run again from the top, and fed the results that it has already had.
type Skill struct {
	Signature
	// Tools are the tools that it calls. It is offered in the tasks that have them all.
	Tools []string
	// Files is its folder, with SKILL.md at the top, or nil.
	Files fs.FS
	origin
	bind     func(Args) (func(SkillContext) Result, error)
	err      error
	callable bool
}

// SkillOf is a Skill that knows the type of its arguments. List its Skill field in a Provider.
type SkillOf[A any] struct{ Skill }

// SkillSpec describes a skill; see [Skill] for the fields.
type SkillSpec struct {
	Name, Description string
	Tools             []string
	Files             fs.FS
}

// NewSkill makes a skill whose arguments are the fields of the struct A.
// If run is nil, the skill is only its Files: instructions for an agent to read, with nothing to call.
func NewSkill[A any](spec SkillSpec, run func(SkillContext, A) Result) SkillOf[A] {
	signature, err := newSignature[A](spec.Name, spec.Description)
	if err == nil && run == nil && spec.Files == nil {
		err = errors.New("it needs a function or Files")
	}
	bind := func(args Args) (func(SkillContext) Result, error) {
		a, err := decodeArgs[A](signature.Params, args)
		return func(ctx SkillContext) Result { return run(ctx, a) }, err
	}
	return SkillOf[A]{Skill{
		Signature: signature,
		Tools:     spec.Tools,
		Files:     spec.Files,
		origin:    origin{source.Here()},
		bind:      bind,
		err:       err,
		callable:  run != nil,
	}}
}

// Call returns a call of the skill.
func (s SkillOf[A]) Call(args A) Call { return Call{Tool: s.Name, Args: encodeArgs(s.Params, args)} }

// Bind decodes the arguments, and returns the skill's code ready to run.
// For the commands.
func (s Skill) Bind(args Args) (func(SkillContext) Result, error) {
	if s.err != nil {
		return nil, s.err
	}
	if !s.callable {
		return nil, errors.New("the skill " + s.Name + " has no code to call")
	}
	return s.bind(args)
}

// Callable reports whether the skill has code.
// For the commands.
func (s Skill) Callable() bool { return s.callable }

// Package returns the import path of the package that made it.
// For the commands.
func (s Skill) Package() string { return source.PackageOf(s.place) }
