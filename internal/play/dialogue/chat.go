package dialogue

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
)

const episodePrompt = "You control robots by calling tools. Do what the user asks, and read each result before you go on. " +
	"Answer in words when you are asked a question, are told a rule, have finished, or must refuse or ask."

// Chat is the messages of one conversation, as plain data that can be stored.
type Chat struct {
	Messages   []Message `json:"messages"`
	Pending    []string  `json:"pending,omitempty"`    // the ids of the calls that await results
	Attributes string    `json:"attributes,omitempty"` // as the agent was last told them
	Skills     []Skill   `json:"skills,omitempty"`     // the ones that can be read
	Images     bool      `json:"images,omitempty"`     // the model is sent the cameras' pictures

	tools toolList
}

// Opening is what a chat is begun with.
type Opening struct {
	System  string   // the user's own prompt, which comes first
	Episode bool     // the conversation is a scenario's episode, and not a plain prompt
	Memory  []string // the scenario's standing rules
	Skills  []Skill  // the skills whose files can be read
	Images  bool     // the model takes images
}

// Open begins a chat with its system prompt. Tell it the same turn next.
func Open(o Opening, first Turn) *Chat {
	c := &Chat{Attributes: attributesText(first), Skills: o.Skills, Images: o.Images}
	parts := []string{o.System}
	if o.Episode {
		parts = append(parts, episodePrompt, c.Attributes)
	}
	if len(o.Memory) > 0 {
		parts = append(parts, "Remember:\n- "+strings.Join(o.Memory, "\n- "))
	}
	parts = append(parts, skillsPrompt(o.Skills))
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) > 0 {
		c.add(RoleSystem, strings.Join(parts, "\n\n"), "")
	}
	return c
}

// Clone returns a chat that goes on by itself from here.
func (c *Chat) Clone() *Chat {
	clone := *c
	clone.Messages = slices.Clone(c.Messages)
	clone.Pending = slices.Clone(c.Pending)
	return &clone
}

func attributesText(t Turn) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(t.Attributes)) {
		lines = append(lines, name+": "+cmp.Or(strings.Join(t.Attributes[name], ", "), "(none)"))
	}
	return strings.Join(lines, "\n")
}

func (c *Chat) add(role, content, callID string) {
	c.Messages = append(c.Messages, Message{Role: role, Content: content, ToolCallID: callID})
}

// Answer gives one call its result at once, as when a model reads a skill.
func (c *Chat) Answer(callID, text string) { c.add(RoleTool, text, callID) }

// Tell answers every pending call, as the protocol demands, and then gives the user's words. It only appends to Messages.
func (c *Chat) Tell(t Turn) {
	for i, id := range c.Pending {
		text := notRun + "."
		if i < len(t.Results) {
			text = t.Results[i].String()
		}
		c.Answer(id, text)
	}
	// Results beyond the pending calls are those of skills that were resumed.
	var lines []string
	for _, r := range t.Results[min(len(t.Results), len(c.Pending)):] {
		lines = append(lines, r.Call.Tool+": "+r.String())
	}
	// Servers take images only from the user, so they follow the results.
	cameras, images := c.pictures(t.Results)
	if len(images) > 0 {
		lines = append(lines, "The pictures from "+strings.Join(cameras, ", ")+" are attached.")
	}
	text := strings.TrimSpace(strings.Join(append(lines, t.Instruction), "\n"))
	if text != "" || len(c.Pending) == 0 {
		c.Messages = append(c.Messages, Message{Role: RoleUser, Content: cmp.Or(text, GoOn), Images: images})
	}
	c.Pending = nil
	if now := attributesText(t); now != c.Attributes {
		c.Attributes = now
		c.Messages[len(c.Messages)-1].Content += "\n\nThe scene's names are now:\n" + now
	}
}

func (c *Chat) pictures(results []Result) (cameras, images []string) {
	if !c.Images {
		return nil, nil
	}
	for _, r := range results {
		for _, p := range r.Pictures {
			cameras = append(cameras, p.Camera)
			images = append(images, p.DataURL())
		}
	}
	return cameras, images
}

// Record adds a reply to the turn as the assistant's message, exactly as Hear would add it from a model that gives no ids.
// Its calls then await the results of the next Tell. It serves no skill's file.
func (c *Chat) Record(t Turn, reply Reply) {
	m := MessageOf(t, reply)
	m.complete(len(c.Messages))
	c.Messages = append(c.Messages, m)
	for _, call := range m.ToolCalls {
		c.Pending = append(c.Pending, call.ID)
	}
}

// MessageOf returns the message with which a model would give a reply to the turn. Its calls have no ids yet.
func MessageOf(t Turn, reply Reply) Message {
	m := Message{Role: RoleAssistant, Content: reply.Say}
	for _, call := range reply.Calls {
		args := map[string]any{}
		maps.Copy(args, call.Args)
		if len(t.Robots) > 1 && call.Robot != "" {
			args[RobotArgument] = call.Robot
		} else if len(t.Robots) > 1 && slices.Contains(t.Robots, defaultRobot) && call.Tool != loadTool && call.Tool != readTool {
			args[RobotArgument] = defaultRobot
		}
		m.ToolCalls = append(m.ToolCalls, ToolCall{Function: FunctionCall{Name: call.Tool, Arguments: jsonText(args)}})
	}
	return m
}

// Heard is what a model's message asks for.
type Heard struct {
	// Reply has the message's words, and those of its calls that are for the robots. They are now pending.
	Reply Reply
	// Reads are its calls that read a skill. They are answered already.
	Reads []Read
}

// Hear adds a model's message to the chat, and answers its calls that read skills.
// If it has only such calls, ask the model again. On an error the chat is as it was.
func (c *Chat) Hear(ctx context.Context, m Message) (Heard, error) {
	heard := Heard{Reply: Reply{Say: m.Content}}
	m.ToolCalls = slices.Clone(m.ToolCalls)
	m.complete(len(c.Messages))
	var arguments []map[string]any
	for _, call := range m.ToolCalls {
		args, err := call.Function.Args()
		if err != nil {
			return Heard{}, err
		}
		arguments = append(arguments, args)
	}
	c.Messages = append(c.Messages, m)
	for i, call := range m.ToolCalls {
		if read, ok := ServeSkill(ctx, c.Skills, call.Function.Name, arguments[i]); ok {
			c.Answer(call.ID, read.Text)
			heard.Reads = append(heard.Reads, read)
			continue
		}
		heard.Reply.Calls = append(heard.Reply.Calls, CallOf(call.Function.Name, arguments[i]))
		c.Pending = append(c.Pending, call.ID)
	}
	return heard, nil
}
