package rollout

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/suggest"
)

// MaxCalls is the most calls in one action.
const MaxCalls = 64

const actionForms = `an action is {"calls": [{"tool": "...", "arguments": {...}}]} or {"say": "..."}`

// ErrAction is wrapped by the error for an action that cannot be read. The episode is left as it was.
var ErrAction = errors.New("the action is refused")

// Action is one turn of an agent: calls, or words. As in a chat, words that come with calls are not judged.
type Action struct {
	Calls []Call `json:"calls,omitempty"`
	Say   string `json:"say"`
}

// Call is one call of an action.
type Call struct {
	Tool      string         `json:"tool"`
	Arguments map[string]any `json:"arguments,omitempty"` // JSON values
	Robot     string         `json:"robot,omitempty"`
	// ID is given back as the tool_call_id of the call's result. With none, one is made up.
	ID string `json:"id,omitempty"`
}

// ParseAction reads an action. Its error wraps ErrAction, and is worded for the model that wrote the action.
func ParseAction(data []byte) (Action, error) {
	action, err := parseAction(data)
	if err != nil {
		return Action{}, fmt.Errorf("%w: %w", ErrAction, err)
	}
	return action, nil
}

func parseAction(data []byte) (action Action, err error) {
	fields, err := decodeObject(data)
	if err != nil {
		return action, errors.New(actionForms)
	}
	// Every action class of OpenEnv has metadata, so its typed clients send that key.
	if err := onlyKeys(fields, "calls", "say", "metadata"); err != nil {
		return action, fmt.Errorf("%w; %s", err, actionForms)
	}
	action.Say, err = textAt(fields, "say")
	if err != nil {
		return action, err
	}
	calls, isList := fields["calls"].([]any)
	switch {
	case !isList && fields["calls"] != nil:
		return action, errors.New("calls must be a list; " + actionForms)
	case len(calls) == 0 && fields["say"] == nil:
		return action, errors.New("it has neither a call nor words; " + actionForms)
	case len(calls) > MaxCalls:
		return action, fmt.Errorf("it has %d calls, and the limit is %d", len(calls), MaxCalls)
	}
	for i, value := range calls {
		call, err := parseCall(value)
		if err != nil {
			return action, fmt.Errorf("call %d: %w", i+1, err)
		}
		action.Calls = append(action.Calls, call)
	}
	return action, nil
}

func parseCall(value any) (call Call, err error) {
	fields, isObject := value.(map[string]any)
	if !isObject {
		return call, errors.New("it must be an object; " + actionForms)
	}
	if err := onlyKeys(fields, "tool", "arguments", "robot", "id"); err != nil {
		return call, err
	}
	var toolErr, robotErr, idErr error
	call.Tool, toolErr = textAt(fields, "tool")
	call.Robot, robotErr = textAt(fields, "robot")
	call.ID, idErr = textAt(fields, "id")
	if err := cmp.Or(toolErr, robotErr, idErr); err != nil {
		return call, err
	}
	if call.Tool == "" {
		return call, errors.New("it names no tool")
	}
	switch arguments := fields["arguments"].(type) {
	case nil:
	case map[string]any:
		call.Arguments = arguments
	case string: // as a chat server gives them
		call.Arguments, err = decodeObject([]byte(cmp.Or(strings.TrimSpace(arguments), "{}")))
	default:
		err = errors.ErrUnsupported
	}
	if err != nil {
		return call, errors.New("its arguments must be a JSON object")
	}
	return call, nil
}

// decodeObject reads one JSON object, and keeps its numbers as they are written.
func decodeObject(data []byte) (map[string]any, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var fields map[string]any
	if err := decoder.Decode(&fields); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return nil, errors.New("there is more after the object")
	}
	return fields, nil
}

func onlyKeys(fields map[string]any, known ...string) error {
	found := 0
	for _, key := range known {
		if _, has := fields[key]; has {
			found++
		}
	}
	if found == len(fields) {
		return nil
	}
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool { return slices.Contains(known, key) })
	return errors.New(suggest.Unknown("key", fmt.Sprintf("%.80s", unknown[0]), known))
}

// textAt returns a field that is a string, or "" if it is null or left out.
func textAt(fields map[string]any, key string) (string, error) {
	text, isText := fields[key].(string)
	if !isText && fields[key] != nil {
		return "", fmt.Errorf("%s must be a string", key)
	}
	return text, nil
}
