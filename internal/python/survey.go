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
	if b.state.survey == nil {
		made, err := inspect[*episode.Survey](b, "survey", nil)
		if err != nil {
			return episode.Survey{}, err
		}
		b.state.survey = made
	}
	survey := *b.state.survey
	stageLog := b.log[b.logStart:]
	survey.Exact = episode.KeyOf(survey.Exact, b.attributes, stageLog)
	survey.Logged = len(stageLog)
	return survey, nil
}

// ShortfallOf implements [episode.Surveyor].
func (b *backend) ShortfallOf(stage int) (int, error) {
	return inspect[int](b, "shortfall", arguments{"stage": stage})
}

// Clues implements [episode.Surveyor].
func (b *backend) Clues() (episode.Clues, error) { return inspect[episode.Clues](b, "clues", nil) }

// Notebook implements [episode.Surveyor].
func (b *backend) Notebook() *sync.Map { return b.notebook }
