package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/scenarios/scenarios/internal/base/suggest"
	"github.com/scenarios/scenarios/internal/train/host"
)

// OpenEnv's codes for errors.
const (
	invalidJSON     = "INVALID_JSON"
	unknownType     = "UNKNOWN_TYPE"
	validationError = "VALIDATION_ERROR"
	executionError  = "EXECUTION_ERROR"
	capacityReached = "CAPACITY_REACHED"
)

const (
	// maxTask is the highest number of a task.
	maxTask = 1_000_000_000
	// mostEmpty is how many tasks with no stages a reset passes over.
	mostEmpty = 100
)

// answer returns the reply to one message, or nil if the client asks to close.
func (c *connection) answer(message []byte) []byte {
	if len(message) > MaxMessage {
		return errorMessage(validationError, fmt.Sprintf("the message is longer than the limit of %d bytes", MaxMessage))
	}
	var m struct {
		Type string          `json:"type"`
		Data json.RawMessage `json:"data"`
	}
	if err := json.Unmarshal(message, &m); errors.As(err, new(*json.UnmarshalTypeError)) {
		return errorMessage(validationError, `a message is an object such as {"type": "step", "data": {...}}`)
	} else if err != nil {
		return errorMessage(invalidJSON, "the message is not JSON: "+err.Error())
	}
	switch m.Type {
	case "reset":
		return observationMessage(c.reset(m.Data))
	case "step":
		return observationMessage(c.session.Step(m.Data))
	case "state":
		return c.stateMessage()
	case "close":
		return nil
	}
	return errorMessage(unknownType, suggest.Unknown("type", fmt.Sprintf("%.80s", m.Type), []string{"reset", "step", "state", "close"}))
}

// resetRequest is the data of a reset.
type resetRequest struct {
	Seed      *int64 `json:"seed"`
	Task      *int   `json:"task"`
	EpisodeID string `json:"episode_id"`
}

func parseReset(data json.RawMessage) (r resetRequest, err error) {
	if len(data) == 0 {
		return r, nil
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil {
		return r, errors.New(`the data of a reset is an object such as {"seed": 0, "task": 7}`)
	}
	known := []string{"seed", "task", "episode_id"}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, key) {
			return r, errors.New("reset: " + suggest.Unknown("key", fmt.Sprintf("%.80s", key), known))
		}
	}
	if json.Unmarshal(data, &r) != nil || r.Task != nil && (*r.Task < 0 || *r.Task > maxTask) || len(r.EpisodeID) > 255 {
		return r, fmt.Errorf("reset takes as seed a whole number of 64 bits, as task one from 0 to %d, and as episode_id up to 255 bytes of text", maxTask)
	}
	return r, nil
}

// reset starts the task that the client names, or else the next one that has stages.
func (c *connection) reset(data json.RawMessage) (result host.Result, err error) {
	request, err := parseReset(data)
	if err != nil {
		return result, &host.Problem{Kind: host.BadAction, Message: err.Error()}
	}
	c.episodeID = request.EpisodeID
	c.choose(request)
	for range mostEmpty {
		result, err = c.session.Reset(c.seed, c.task)
		if problem := host.ProblemOf(err); problem == nil || problem.Kind != host.EmptyTask || request.Task != nil {
			break
		}
		c.choose(resetRequest{})
	}
	return result, err
}

// choose sets the seed and the task. What a request names always means the same task. Resets that have never named one
// share out the server's tasks, so that clients which run side by side get different ones.
func (c *connection) choose(request resetRequest) {
	first := c.server.pool.Case
	named := request.Seed != nil || request.Task != nil
	if !named && c.chose {
		c.task++
		return
	}
	c.chose = named
	c.seed = first.Seed
	c.task = first.Task
	if request.Seed != nil {
		c.seed = *request.Seed
	}
	if request.Task != nil {
		c.task = *request.Task
	}
	if !named {
		c.task += int(c.server.handedOut.Add(1) - 1)
	}
}

func observationMessage(result host.Result, err error) []byte {
	problem := host.ProblemOf(err)
	switch {
	case err == nil:
		return envelope("observation", result.JSON)
	case problem == nil:
		return errorMessage(executionError, err.Error())
	case problem.Kind == host.BadAction:
		return errorMessage(validationError, problem.Public())
	}
	return errorMessage(executionError, problem.Public())
}

func (c *connection) stateMessage() []byte {
	state := struct {
		EpisodeID *string `json:"episode_id"`
		StepCount int     `json:"step_count"`
		Component string  `json:"component"`
		Seed      *int64  `json:"seed"`
		Task      *int    `json:"task"`
	}{StepCount: c.session.Steps(), Component: c.server.pool.Case.Component}
	if c.session.Started() {
		state.EpisodeID = &c.episodeID
		state.Seed = &c.seed
		state.Task = &c.task
		if c.episodeID == "" {
			state.EpisodeID = new(fmt.Sprintf("seed-%d-task-%d", c.seed, c.task))
		}
	}
	data, _ := json.Marshal(state) // it is plain data
	return envelope("state", data)
}

func errorMessage(code, text string) []byte {
	data, _ := json.Marshal(map[string]string{"code": code, "message": text}) // it is plain data
	return envelope("error", data)
}

func envelope(kind string, data []byte) []byte {
	return bytes.Join([][]byte{[]byte(`{"type":"` + kind + `","data":`), data, []byte("}")}, nil)
}
