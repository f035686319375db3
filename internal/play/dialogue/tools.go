package dialogue

import (
	"encoding/json"
	"slices"
)

// RobotArgument is added to every tool when there are several robots. It is MAGMA's name for the same thing.
const RobotArgument = "target_robot_name"

// defaultRobot gets a call that names no robot.
const defaultRobot = "panda"

// ChatTool is a tool as a chat server is told of it.
type ChatTool struct {
	Type     string   `json:"type"`
	Function Function `json:"function"`
}

// Function is a ChatTool's name, purpose and arguments.
type Function struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Parameters  Schema `json:"parameters"`
}

// Schema is the top level of a tool's JSON Schema.
type Schema struct {
	Type       string                     `json:"type"`
	Properties map[string]json.RawMessage `json:"properties"`
	Required   []string                   `json:"required,omitempty"`
}

// Parameters returns the top level of the tool's schema. A tool without a schema takes no arguments.
func (t Tool) Parameters() Schema {
	s := Schema{Type: "object", Properties: map[string]json.RawMessage{}}
	_ = json.Unmarshal(t.Schema, &s)
	return s
}

// toolList remembers a chat's tools, which are costly to make and seldom change.
type toolList struct {
	from   []Tool
	robots []string
	made   []ChatTool
}

// Tools returns all the tools that the model is offered at a turn: the robots', and those that read skills.
// While they do not change it returns the same slice, which the caller must leave as it is.
func (c *Chat) Tools(t Turn) []ChatTool {
	sameTools := slices.EqualFunc(c.tools.from, t.Tools, func(a, b Tool) bool { return a.Name == b.Name })
	if c.tools.made == nil || !sameTools || !slices.Equal(c.tools.robots, t.Robots) {
		c.tools = toolList{from: t.Tools, robots: t.Robots, made: append(ChatTools(t), skillTools(c.Skills)...)}
	}
	return c.tools.made
}

// ChatTools returns the tools of a turn. With several robots, each tool also takes the robot's name.
func ChatTools(t Turn) []ChatTool {
	var tools []ChatTool
	for _, tool := range t.Tools {
		s := tool.Parameters()
		if len(t.Robots) > 1 {
			s.Properties[RobotArgument] = StringSchema("the robot that does it", t.Robots)
			s.Required = append(s.Required, RobotArgument)
		}
		tools = append(tools, NewChatTool(tool.Name, tool.Description, s))
	}
	return tools
}

// NewChatTool returns a tool of the type "function".
func NewChatTool(name, description string, parameters Schema) ChatTool {
	return ChatTool{Type: "function", Function: Function{name, description, parameters}}
}

// StringSchema returns the schema of a string, which is one of choices if there are any.
func StringSchema(description string, choices []string) json.RawMessage {
	data, _ := json.Marshal(struct {
		Type        string   `json:"type"`
		Description string   `json:"description"`
		Enum        []string `json:"enum,omitempty"`
	}{"string", description, choices})
	return data
}

// CallOf returns a chat model's call, with the robot taken out of its arguments.
func CallOf(tool string, args map[string]any) Call {
	robot, _ := args[RobotArgument].(string)
	delete(args, RobotArgument)
	return Call{Robot: robot, Tool: tool, Args: args}
}
