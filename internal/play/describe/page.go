package describe

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/internal/base/stream"
	"github.com/scenarios/scenarios/internal/base/textfile"
	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/scenario"
)

// Manifest is what a provider offers, with MAGMA's keys. Each map goes from a name to a description.
type Manifest struct {
	ID           string            `json:"id"`
	Definitions  map[string]string `json:"definitions"`
	Presets      map[string]string `json:"presets"`
	Skills       map[string]string `json:"skills"`
	Environments map[string]string `json:"environments"`
	Version      int               `json:"version"`
}

// ManifestOf lists a provider's components, and the environments of those that build with their default options.
func ManifestOf(p scenario.Provider) Manifest {
	m := Manifest{p.ID, map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}, 1}
	for _, c := range play.Components(p) {
		if info := c.Info(); c.Preset != nil {
			m.Presets[info.Name] = info.Description
		} else {
			m.Definitions[info.Name] = info.Description
		}
		if task, err := firstTask(c, nil); err == nil && task.Env.Name != "" {
			env := &task.Env
			m.Environments[env.Name] = fmt.Sprintf("robots: %d, bodies: %d, tools: %d", len(env.Scene.Robots), len(env.Scene.Bodies), len(env.Tools))
		}
	}
	for _, s := range p.Skills {
		m.Skills[s.Name] = s.Description
	}
	return m
}

// firstTask is a preset's task for seed 0. For a definition it is the setting alone, which shows even when a request is broken.
func firstTask(c play.Component, options scenario.Options) (task *scenario.Task, err error) {
	defer func() { err = play.Blame(c, err) }()
	defer source.Catch(&err)
	r := stream.New(stream.Start, 0, 0)
	if c.Preset != nil {
		return c.Build(r, options)
	}
	start, err := c.Definition.Starter(options)
	if err != nil {
		return nil, err
	}
	env, _, err := start(r)
	return &scenario.Task{Env: env}, err
}

// Page describes one preset, definition or skill.
type Page struct {
	Version     int                        `json:"version"`
	Name        string                     `json:"name"`
	Kind        string                     `json:"kind"`
	Description string                     `json:"description"`
	Options     json.RawMessage            `json:"options"`
	Tools       map[string]json.RawMessage `json:"tools,omitempty"`
	Stages      []string                   `json:"stages,omitempty"`
	Requests    []string                   `json:"requests,omitempty"`

	body string
}

// Component describes the provider's preset, definition or skill with this name, as seed 0 builds it.
func Component(p scenario.Provider, name string, options scenario.Options) (*Page, error) {
	var body strings.Builder
	for _, s := range p.Skills {
		if s.Name == name {
			Signature(&body, s.Signature)
			fmt.Fprintf(&body, "\nIt calls: %s\n", strings.Join(s.Tools, ", "))
			return &Page{Version: 1, Name: p.ID + "." + name, Kind: "skill", Description: s.Description, Options: s.Params.Schema(), body: body.String()}, nil
		}
	}
	c, err := play.FindIn(p, p.ID+"."+name)
	if err != nil {
		return nil, err
	}
	task, err := firstTask(c, options)
	if err != nil {
		return nil, err
	}
	page := &Page{Version: 1, Name: c.Name(), Kind: "preset", Description: c.Info().Description, Options: c.Info().Options.Schema(), Tools: map[string]json.RawMessage{}}
	for _, t := range task.Env.Tools {
		page.Tools[t.Name] = t.Params.Schema()
	}
	fmt.Fprintln(&body, Options(c))
	Env(&body, &task.Env)
	if c.Preset != nil {
		fmt.Fprintln(&body, "\nStages, with seed 0:")
		Stages(&body, task.Stages)
		for _, s := range task.Stages {
			page.Stages = append(page.Stages, s.Name)
		}
	} else {
		page.Kind = "definition"
		fmt.Fprintln(&body, "\nRequests:")
		for i, r := range c.Definition.Requests {
			fmt.Fprintf(&body, "  [%d] %s\n", i, r.Name)
			page.Requests = append(page.Requests, r.Name)
		}
	}
	page.body = body.String()
	return page, nil
}

// Write prints the page for a person.
func (p *Page) Write(w io.Writer) error {
	_, err := io.WriteString(w, textfile.Lines(fmt.Sprintf("%s (%s): %s\n\n%s", p.Name, p.Kind, p.Description, p.body)))
	return err
}
