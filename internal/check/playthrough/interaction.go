package playthrough

import (
	"slices"

	"github.com/scenarios/scenarios/internal/check/explore"
	"github.com/scenarios/scenarios/internal/play/episode"
	"github.com/scenarios/scenarios/scenario"
)

// Interaction is a stage together with those that are linked to it, all of them passed.
type Interaction struct {
	Stages []*Stage
	Steps  []*Step // those of all its stages, in one row
	blocks []*Block
}

// Interactions returns the interactions that were played whole.
func (r *Run) Interactions() []*Interaction {
	if r.interactions != nil {
		return r.interactions
	}
	for first := 0; first < len(r.Entered); {
		end := first + 1
		for end < len(r.Entered) && r.Entered[end].Continues() {
			end++
		}
		in := &Interaction{Stages: r.Entered[first:end]}
		for _, s := range in.Stages {
			in.Steps = append(in.Steps, s.Steps...)
		}
		if !slices.ContainsFunc(in.Stages, func(s *Stage) bool { return !s.Passed }) {
			r.interactions = append(r.interactions, in)
		}
		first = end
	}
	return r.interactions
}

// First returns the stage that opens the interaction.
func (in *Interaction) First() *Stage { return in.Stages[0] }

// Last returns the stage that closes it.
func (in *Interaction) Last() *Stage { return in.Stages[len(in.Stages)-1] }

// End returns the number of the stage after it.
func (in *Interaction) End() int { return in.Last().End() }

// Acts returns its calls that succeeded and did more than look.
func (in *Interaction) Acts() []scenario.Call { return acts(in.Steps) }

// Changes returns what it did to the world, from its entry to its end.
func (in *Interaction) Changes() []explore.Change {
	return explore.Changes(in.First().Entry.View(), in.Last().After().View())
}

// Block is one piece of work: a step, with those that it only prepares, as a take does a put and a drive what follows it.
type Block struct {
	First, End int // its steps, in the interaction's
	Steps      []*Step
	Stage      *Stage // that of its last step
	Calls      []scenario.Call
	Names      []string // the strings among the arguments of its calls
}

// Blocks returns the interaction's pieces of work, in order. Steps that only look or speak lie between them.
func (in *Interaction) Blocks() []*Block {
	if in.blocks != nil {
		return in.blocks
	}
	for first := 0; first < len(in.Steps); first++ {
		if len(acts(in.Steps[first:first+1])) == 0 {
			continue
		}
		end := first + 1
		for end < len(in.Steps) && in.prepares(first, end) {
			end++
		}
		b := &Block{First: first, End: end, Steps: in.Steps[first:end], Stage: in.Steps[end-1].Stage, Calls: acts(in.Steps[first:end])}
		for _, call := range b.Calls {
			b.Names = append(b.Names, explore.Names(call)...)
		}
		in.blocks = append(in.blocks, b)
		first = end - 1
	}
	return in.blocks
}

// prepares reports whether the steps from first on only prepare the step next.
func (in *Interaction) prepares(first, next int) bool {
	last := in.Steps[next-1]
	step := in.Steps[next]
	if len(step.Action.Calls) == 0 || step.Stage != last.Stage && step.Stage.Instruction != "" {
		return false
	}
	return explore.Holding(step.Before) > explore.Holding(in.Steps[first].Before) || last.OnlyTravels()
}

// Before returns the state before the block.
func (b *Block) Before() *episode.Episode { return b.Steps[0].Before }

// Changes returns what the block did to the world.
func (b *Block) Changes() []explore.Change {
	return explore.Changes(b.Before().View(), b.Steps[len(b.Steps)-1].After().View())
}

// Tools returns the names of the tools that the block calls, in order.
func (b *Block) Tools() []string {
	var tools []string
	for _, call := range b.Calls {
		tools = append(tools, call.Tool)
	}
	return tools
}

// String returns the block's first step, which stands for it in a message.
func (b *Block) String() string { return b.Steps[0].Action.String() }
