package rules

import (
	"math"
	"reflect"
	"strings"

	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/check/playthrough"
	"github.com/scenarios/scenarios/internal/play/episode"
)

// hashReplies mixes in all that the agent is told of a step.
func hashReplies(h stream.Hash, turn episode.Transition) stream.Hash {
	for _, o := range turn.Replies {
		h = hashData(h.Text(o.Message), o.Data)
		if o.OK {
			h = h.Add(1)
		}
	}
	return h
}

// hashStep mixes in a step's calls. Words are left out, since the oracle words one answer in many ways.
func hashStep(h stream.Hash, step *playthrough.Step) stream.Hash {
	if len(step.Action.Calls) > 0 {
		return h.Text(step.Action.String())
	}
	return h.Text(strings.Join(step.Stage.Answer.Want, ","))
}

// hashData mixes in a result's data. It walks the value, since writing a camera's picture as JSON costs ten times as much as taking it.
func hashData(h stream.Hash, data any) stream.Hash { return hashValue(h, reflect.ValueOf(data), 0) }

func hashValue(h stream.Hash, v reflect.Value, depth int) stream.Hash {
	const deepest = 32 // a value with a cycle is no JSON value, but must not hang the check
	switch kind := v.Kind(); {
	case depth > deepest:
	case v.CanFloat():
		return h.Add(math.Float64bits(v.Float()))
	case v.CanInt():
		return h.Add(uint64(v.Int()))
	case v.CanUint():
		return h.Add(v.Uint())
	case kind == reflect.Bool && v.Bool():
		return h.Add(1)
	case kind == reflect.String:
		return h.Text(v.String())
	case kind == reflect.Pointer || kind == reflect.Interface:
		return hashValue(h, v.Elem(), depth+1)
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return h.Text(string(v.Bytes()))
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			h = hashValue(h, v.Index(i), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			h = hashValue(h, v.Field(i), depth+1)
		}
	case kind == reflect.Map:
		for key, item := range v.Seq2() { // a sum, since a map has no order
			h += hashValue(hashValue(0, key, depth+1), item, depth+1)
		}
	}
	return h.Add(0)
}
