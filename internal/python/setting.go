package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/base/words"
	"github.com/scenarios/scenarios/scenario"
	"github.com/scenarios/scenarios/sim"
)

// setting is what an agent has to work with in a task, as the bridge's describing.py gives it.
type setting struct {
	Environment    string              `json:"environment"`
	Robots         []string            `json:"robots"`
	Tools          []tool              `json:"tools"`
	Attributes     scenario.Attributes `json:"attributes"`
	Names          scenario.Attributes `json:"names"`
	Memory         []string            `json:"memory"`
	HasHistory     bool                `json:"has_history"`
	VocabularyFile string              `json:"vocabulary_file"`

	catalogue *catalogue
}

// Source implements [source.Foreign]. A setting has no line of its own.
func (*setting) Source() (file string, line int) { return "", 0 }

type tool struct {
	named
	Doc    string      `json:"doc"`
	Senses bool        `json:"senses"`
	Params []parameter `json:"params"`
}

// vocabulary is the text of a vocabulary file, or why it cannot be read.
type vocabulary struct {
	text string
	err  error
}

// callable returns the name by which a robot, tool or parameter is written in a call: panda_0 for panda-0, and from_ for from.
func callable(name string) string {
	name = strings.Map(func(c rune) rune {
		if words.IsIdentifier("_" + string(c)) {
			return c
		}
		return '_'
	}, name)
	if !words.IsIdentifier(name + "_") {
		return "_" + name
	}
	if !words.IsIdentifier(name) {
		return name + "_"
	}
	return name
}

// toolName is callable for a tool, which also must not take the place of say.
func toolName(name string) string {
	if name == "say" {
		return "say_"
	}
	return callable(name)
}

// typeNames are the Python types that a call writes as another.
var typeNames = map[string]string{"List": "list", "tuple": "list", "Tuple": "list", "Dict": "dict"}

// env returns the setting in our own terms.
func (c *catalogue) env(s *setting) scenario.Env {
	s.catalogue = c
	env := scenario.Env{Name: s.Environment, Attributes: s.Attributes, Names: s.Names, Memory: s.Memory, Vocabulary: s.vocabulary().text}
	source.Attach(&env, s)
	for _, robot := range s.Robots {
		env.Scene.Robots = append(env.Scene.Robots, sim.Robot{Name: callable(robot)})
	}
	for _, t := range s.Tools {
		made := scenario.Tool{Signature: scenario.Signature{Name: toolName(t.Name), Description: t.Doc}, Senses: t.Senses}
		source.Attach(&made, t.place)
		for _, p := range t.Params {
			if other, ok := typeNames[p.Type]; ok {
				p.Type = other
			}
			made.Params = append(made.Params, scenario.Param{Name: callable(p.Name), Doc: p.Doc, Type: p.Type, Optional: p.Optional})
		}
		env.Tools = append(env.Tools, made)
	}
	return env
}

func (s *setting) vocabulary() vocabulary {
	if s.VocabularyFile == "" {
		return vocabulary{}
	}
	c := s.catalogue
	c.mu.Lock()
	defer c.mu.Unlock()
	v, known := c.vocabularies[s.VocabularyFile]
	if !known {
		data, err := textfile.Read(s.VocabularyFile)
		v = vocabulary{string(data), err}
		c.vocabularies[s.VocabularyFile] = v
	}
	return v
}

// pythonCall returns a call in the provider's own names.
func (s *setting) pythonCall(c scenario.Call) arguments {
	robot := c.Robot
	if i := slices.IndexFunc(s.Robots, func(name string) bool { return callable(name) == c.Robot }); i >= 0 {
		robot = s.Robots[i]
	}
	t := tool{named: named{Name: c.Tool}}
	if i := slices.IndexFunc(s.Tools, func(t tool) bool { return toolName(t.Name) == c.Tool }); i >= 0 {
		t = s.Tools[i]
	}
	given := arguments{}
	for _, a := range c.Args {
		if i := slices.IndexFunc(t.Params, func(p parameter) bool { return callable(p.Name) == a.Name }); i >= 0 {
			a.Name = t.Params[i].Name
		}
		given[a.Name] = a.Value
	}
	return arguments{"robot": robot, "tool": t.Name, "arguments": given}
}

// settingOf returns the setting of a Python task, or nil for any other.
func settingOf(task *scenario.Task) *setting {
	s, _ := source.ForeignOf(&task.Env).(*setting)
	return s
}

// Is reports whether a task is a Python provider's.
func Is(task *scenario.Task) bool { return settingOf(task) != nil }

// Notices returns what a user should know of how a Python task is played here.
func Notices(task *scenario.Task) []string {
	s := settingOf(task)
	var notices []string
	renamed := func(kind, name, written string) {
		if name != written {
			notices = append(notices, fmt.Sprintf("the %s %s is called %s here, so that it can be written in a call", kind, name, written))
		}
	}
	for _, robot := range s.Robots {
		renamed("robot", robot, callable(robot))
	}
	for _, t := range s.Tools {
		renamed("tool", t.Name, toolName(t.Name))
		for _, p := range t.Params {
			renamed("parameter", p.Name, callable(p.Name))
		}
	}
	if s.HasHistory {
		notices = append(notices, "the task's situation_init.history is not supported, and the agent is not shown it")
	}
	return notices
}

// sceneNames are the names of things in a task's world.
type sceneNames struct {
	Bodies   []string `json:"bodies"`
	Observed []string `json:"observed"` // the keys under which tools and goals read poses
}

func namesIn(built *object) (sceneNames, error) {
	return ask[sceneNames](built.client, request{op: "names", from: built})
}

// ForRenaming returns the task with the names of its bodies, which a vocabulary has to know and which only a built world can give.
// If the task's own vocabulary file is wanted, it also returns why that cannot be read.
func ForRenaming(task *scenario.Task, ownFile bool) (*scenario.Task, error) {
	if err := settingOf(task).vocabulary().err; err != nil && ownFile {
		return nil, fmt.Errorf("its vocabulary file: %w", err)
	}
	found, err := namesIn(builtOf(task))
	if err != nil {
		return nil, err
	}
	named := *task
	named.Env.Scene.Bodies = nil
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(found.Bodies, found.Observed)))) {
		named.Env.Scene.Bodies = append(named.Env.Scene.Bodies, sim.Body{Name: name, Scenery: true})
	}
	return &named, nil
}
