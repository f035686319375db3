package runner

import (
	"encoding/json"
	"strings"
	"testing"
)

// Whatever a server sends is either refused, or read as a message that can be sent back.
func FuzzAServersReply(f *testing.F) {
	f.Add(`{"choices": [{"finish_reason": "length", "message": {"content": "a</think>b<think>c"}}]}`)
	f.Add(`{"choices": [{"message": {"content": [{"type": "text", "text": "a"}], "tool_calls": [{"function": {"name": "f", "arguments": {}}}]}}]}`)
	f.Add(`{"status": "completed", "output": [{"type": "reasoning"}, {"type": "function_call", "call_id": "1", "name": "f", "arguments": "{}"}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, read := range []func([]byte) (completion, error){readChat, readResponses} {
			got, err := read([]byte(body))
			if err != nil {
				continue
			}
			if answer, _ := withoutThoughts(got.message.Content, got.cutOff()); len(answer) > len(got.message.Content) {
				t.Errorf("the answer %q is longer than the reply", answer)
			}
			if _, err := json.Marshal([]any{got.message, itemsOf(got.message)}); err != nil {
				t.Error(err)
			}
		}
	})
}

// A program's output is read as events, or else is the answer as it stands.
func FuzzAProgramsOutput(f *testing.F) {
	f.Add(`{"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "1", "name": "Read", "input": {"file_path": "a/SKILL.md"}}]}}
{"type": "result", "result": "Hi.", "permission_denials": [{"tool_use_id": "1"}]}`)
	f.Add(`{"type": "turn.started"}` + "\n" + `{"type": "item.completed", "item": {"type": "command_execution", "command": "cat /SKILL.md", "exit_code": 1}}`)
	f.Fuzz(func(t *testing.T, stdout string) {
		s := new(Session)
		answer, err := readOutput(s, stdout, "Hi.", "")
		if s.Observed == (answer == stdout) || !s.Observed && (err != nil || len(s.Events) > 0) {
			t.Errorf("got %q, %v and %s", answer, err, strings.TrimSpace(Transcript(s.Events)))
		}
	})
}
