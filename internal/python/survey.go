package python

import (
	"maps"
	"sync"

	"github.com/scenarios/scenarios/internal/play/episode"
)

// Rehearse implements [episode.Surveyor]. PhysX is too slow to search on, so an episode there is rehearsed in fast motion.
func (b *backend) Rehearse() episode.Backend {
	c := b.Clone().(*backend)
	c.rehearsing = true
	if fast := inFastMotion(b.state.object); fast != b.state.object {
		c.state = &state{object: fast}
	}
	return c
}

// inFastMotion returns the state that the same requests lead to in fast motion. The worker makes it when it is first used.
func inFastMotion(o *object) *object {
	if o.fast != nil {
		return o.fast
	}
	twin := o.request
	if o.op == "start" {
		twin.arguments = maps.Clone(o.arguments)
		twin.arguments["physics"] = false
	} else {
		twin.from = inFastMotion(o.from)
	}
	switch {
	case twin.from == o.from && o.arguments["physics"] != true:
		o.fast = o
	case o.slipped:
		// The call failed on PhysX and may well succeed in fast motion, which would leave the two worlds apart.
		o.fast = twin.from
	default:
		twin.id = o.client.newID()
		o.fast = &object{client: o.client, request: twin}
		o.fast.fast = o.fast
	}
	return o.fast
}

// Survey implements [episode.Surveyor].
func (b *backend) Survey() (episode.Survey, error) {
	if b.state.survey != nil {
		return *b.state.survey, nil
	}
	return inspect[episode.Survey](b, "survey", nil)
}

// Clues implements [episode.Surveyor].
func (b *backend) Clues() (episode.Clues, error) { return inspect[episode.Clues](b, "clues", nil) }

// Notebook implements [episode.Surveyor].
func (b *backend) Notebook() *sync.Map { return b.notebook }
