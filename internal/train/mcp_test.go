package train_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type mcpClient struct {
	t *testing.T
	*mcp.ClientSession
}

func startMCP(t *testing.T, words string) mcpClient {
	t.Helper()
	transport := &mcp.CommandTransport{Command: command(t, "mcp --timeout 5m "+words)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return mcpClient{t, session}
}

// call returns a tool's result, and its text.
func (c mcpClient) call(tool string, arguments any) (*mcp.CallToolResult, string) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return result, strings.Join(texts, "\n")
}

func (c mcpClient) status() object {
	result, _ := c.call("status", nil)
	return result.StructuredContent.(object)
}

func (c mcpClient) toolNames() (names []string) {
	for tool, err := range c.Tools(c.t.Context(), nil) {
		if err != nil {
			c.t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	return names
}

func TestAnMCPClientPlaysAnExportedDialogue(t *testing.T) {
	for _, component := range components() {
		t.Run(strings.Fields(component)[0], func(t *testing.T) {
			rows, _ := exported(t, component+" --count 1")
			playOverMCP(t, startMCP(t, component), rows[0])
		})
	}
}

// playOverMCP plays a row to its end, and holds what the client is told to it.
func playOverMCP(t *testing.T, c mcpClient, want row) {
	t.Helper()
	messages := want.Messages
	if s := c.status(); s["system"] != messages[0]["content"] || s["instruction"] != messages[1]["content"] || s["success"] != false || s["cause"] != nil {
		t.Errorf("at the start: %v", s)
	}
	if names := c.toolNames(); len(names) != len(want.Tools)+2 {
		t.Errorf("the tools are %v", names)
	}
	heard := ""
	for _, m := range messages[2:] {
		calls := actionOf(m)["calls"].([]object)
		if m["role"] == "tool" && !strings.Contains(heard, m["content"].(string)) {
			t.Errorf("the client was told %q, and not %q", heard, m["content"])
		}
		if m["role"] == "assistant" && len(calls) == 0 {
			_, heard = c.call("say", object{"text": m["content"]})
		}
		for _, made := range calls {
			_, text := c.call(made["tool"].(string), json.RawMessage(made["arguments"].(string)))
			heard += text
		}
	}
	if s := c.status(); s["success"] != true || s["cause"] != "finished" || fmt.Sprint(s["reward"]) != "1" {
		t.Errorf("at the end: %v", s)
	}
}

func TestMCPComesThroughMistakesPrintsAndACrash(t *testing.T) {
	c := startMCP(t, "traps.Tools")
	if result, text := c.call("press_button", object{"id": 7}); !result.IsError {
		t.Errorf("a wrong argument gives %s", text)
	}
	c.call("trap", object{"how": "print"})
	if _, text := c.call("robot_status", nil); text != "the lamp is green" {
		t.Errorf("the task's own status gives %s", text)
	}
	if _, text := c.call("press_button", object{"id": "sw0"}); !strings.HasSuffix(text, "The user says: Press sw1.") {
		t.Errorf("passing a stage gives %s", text)
	}
	c.call("trap", object{"how": "exit"})
	if s := c.status(); s["cause"] != "scenario_error" || s["success"] != false || s["instruction"] != "Press sw1." {
		t.Errorf("after the crash: %v", s)
	}
	if result, text := c.call("say", object{"text": "Hello?"}); !result.IsError || !strings.Contains(text, "The episode is over") {
		t.Errorf("words after the end give %s", text)
	}
}

func TestMCPGivesAPictureAsOne(t *testing.T) {
	c := startMCP(t, "perception.PickCube")
	result, text := c.call("observe", nil)
	if !slices.ContainsFunc(result.Content, func(content mcp.Content) bool {
		picture, ok := content.(*mcp.ImageContent)
		return ok && picture.MIMEType == "image/png" && strings.HasPrefix(string(picture.Data), "\x89PNG")
	}) {
		t.Errorf("no picture beside %.200s", text)
	}
}
