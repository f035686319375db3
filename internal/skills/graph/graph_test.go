package graph_test

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenarios/scenarios/internal/skills/graph"
	"github.com/scenarios/scenarios/skill"
)

//go:embed testdata/workflow.json
var sound string

var known = graph.Known{
	Tools: []string{"observe", "pick", "release"},
	Skills: []skill.Frontmatter{
		{Name: "tracking", Extra: map[string]any{"gap": map[string]any{"streaming": true}}},
		{Name: "following", Metadata: map[string]string{"streaming": "true"}},
		{Name: "waving"},
	},
	HasScript: graph.ScriptsIn(fstest.MapFS{"a/locate.py": {}}, ".", "a"),
}

// found lists each problem as its rule and location, with ? for a warning.
func found(text string) string {
	var list []string
	for _, p := range graph.Check([]byte(text), known) {
		if p.Warning {
			p.Rule += "?"
		}
		list = append(list, p.Rule+" "+strings.TrimPrefix(p.Location, "subgraphs."))
	}
	return strings.Join(list, "; ")
}

func TestEachRuleCatchesItsFaultAndNothingElse(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", ""},
		{"{", "\ufeff\r\n{", ""},
		{`"version": 3`, `"version": 2`, "W1 version"},
		{`"version": 3`, `"version": "3"`, "W1 version"},
		{`"version": 3,`, ``, "W1 "},
		{`["START", "find"], `, ``, "W2 edges"},
		{`["take", "done"]`, `["take", "dome"], ["tak", "done"]`, "W3 edges.1.1; W3 edges.2.0"},
		{`["take", "done"]`, `["take", "START"]`, "W3? edges.1.1"},
		{`"found": "take"`, `"found": "done"`, "W4 nodes.take"},
		{`, ["take", "done"]`, ``, "W5 nodes.take"},
		{`"lost": "abort"`, `"lost": "quit"`, "W6 conditional_edges.find.mapping.lost"},
		{`{"find": {"router`, `{"x": {"mapping": {"a": "END"}}, "find": {"router`, "W6 conditional_edges.x"},
		{`"ref": "taking"`, `"ref": "takin"`, "W7 nodes.take.ref"},
		{`"outputs": {"centre"`, `"outputs": {"middle"`, "W8 taking.inputs.centre"},
		{`{"force": 20}`, `{}`, "W8 taking.inputs.force"},
		{`"outputs": {"centre"`, `"inputs": {"centre": "Vec3"}, "outputs": {"centre"`, "W8? finding.inputs.centre"},
		{`["START", "grasp"], `, ``, "S1 taking.edges"},
		{`["START", "watch"], `, ``, "S2 finding.nodes.watch"},
		{`, ["found", "END"]`, ``, "S2 finding.nodes.found"},
		{`["found", "END"]`, `["found", "END"], ["watch", "END"]`, "S3 finding.edges.4.1"},
		{`"tool": "tracking"`, `"tool": "waving"`, "S4 finding.nodes.watch"},
		{`"tool": "observe"`, `"tool": "following"`, "S4 finding.nodes.look"},
		{`["grasp", "END"]`, `["grasp", "end"]`, "S5 taking.edges.1.1"},
		{`"in.centre"`, `"in.middle"`, "S5 taking.nodes.grasp.inputs.at.$ref"},
		{`"in.centre"`, `"in"`, "S5 taking.nodes.grasp.inputs.at.$ref"},
		{`"in.centre"`, `"in.observation_stream"`, ""},
		{`{"$ref": "watch"}`, `{"$ref": "wach"}`, "S5 finding.nodes.locate.inputs.b.0.$ref"},
		{`"locate.centre"`, `"nowhere.centre"`, "S6 finding.outputs.centre"},
		{`"type": "script", "script": "locate.py"`, `"type": "end", "status": "success"`, "S6 finding.outputs.centre"},
		{`["held"]`, `[]`, "S7 taking.exit.success_values"},
		{`"Vec3"`, `"Vector"`, "S7 taking.inputs.centre"},
		{`"router_field": "seen", `, ``, "S8 finding.conditional_edges.locate"},
		{`"type": "script"`, `"type": "router"`, "S8 finding.conditional_edges.locate.router_field"},
		{`"on_error": "lost"`, `"on_error": "watch"`, "S9 finding.on_error"},
		{`"no": "look"`, `"no": "lost"`, "S5 finding.conditional_edges.locate.mapping.no; S10 finding.conditional_edges.locate.mapping.no"},
		{`["found"]`, `["look", "absent"]`, "S11 finding.exit.success_values.0; S11 finding.exit.success_values.1"},
		{`["held"]`, `["grasp"]`, "S11 taking.exit.success_values.0"},
		{`["look", "locate"]`, `["look", "END"], ["START", "locate"]`, "S12 finding.nodes.locate.inputs.a.$ref"},
		{`"tool": "release"`, `"tool": "drop"`, "tool? nodes.abort.recovery.0.tool"},
		{`"version": 3`, `"version": 3, "requires": {"tools": ["pick", "fly"]}`, "tool? requires.tools.1"},
		{`locate.py`, `lost.py`, "script? finding.nodes.locate.script"},
		{`"version": 3`, `"version": 3, "version": 3, "edge": []`, "format version; format edge"},
		{`{"type": "noop"}`, `{"type": "noop", "streaming": true}, "in": {}`, "format finding.nodes.found.streaming; format finding.nodes.in"},
		{`"status": "success"`, `"status": "ok"`, "format nodes.done.status"},
		{`"type": "tool", "tool": "observe"`, `"type": "tool"`, "format finding.nodes.look"},
		{`"type": "tool", "tool": "observe"`, `"type": "service"`, "format finding.nodes.look.type"},
		{`["take", "done"]`, `["take", "done"], ["take"], ["take", 1], 7`, "format edges.4; format edges.2; format edges.3.1"},
		{`{"$ref": "locate.centre"}`, `{"ref": "locate"}`, "format finding.outputs.centre"},
	} {
		if !strings.Contains(sound, c[0]) {
			t.Fatalf("the sound graph has no %s", c[0])
		}
		if got := found(strings.Replace(sound, c[0], c[1], 1)); got != c[2] {
			t.Errorf("%s -> %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestWholeFiles(t *testing.T) {
	const bare = `{"nodes": {"a": {"type": "noop"}, "b": {"type": "noop"}, "c": {"type": "noop", "inputs": {"x": {"$ref": "a.x"}}}},
		"inputs": {"unfed": "str"}, "exit": {"success_values": ["c"]}, "edges": [["START", "a"], ["b", "c"], ["c", "END"], %s]}`
	for text, want := range map[string]string{
		fmt.Sprintf(bare, `["a", "b"]`):                                                             "",
		fmt.Sprintf(bare, `["a", "c"], ["START", "b"]`):                                             "S12 nodes.c.inputs.x.$ref",
		`{"version": 3, "nodes": {"a": {"type": "noop"}}, "edges": [["START", "a"], ["a", "END"]]}`: "W5 nodes",
		`{"version": 3, "nodes": {}}`:                                                               "format nodes",
		`[]`:                                                                                        "format ",
	} {
		if got := found(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestMessages(t *testing.T) {
	var many strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&many, `"n%d": {},`, i)
	}
	for text, want := range map[string]string{
		strings.Replace(sound, `"ref": "taking"`, `"ref": "takin"`, 1): `line 5: nodes.take.ref: there is no subgraph "takin": did you mean taking? (W7)`,
		strings.Replace(sound, `"success"},`, `"success"}`, 1):         "line 7: not valid JSON",
		"": "line 1: not valid JSON",
		strings.Repeat("[", 99) + strings.Repeat("]", 99):            "limit of 64",
		"[" + strings.Repeat("0,", 100_000) + "0]":                   "limit of 100000",
		`{"version": 3, "nodes": {` + many.String() + `"last": {}}}`: "limit of 1000",
	} {
		if got := graph.Check([]byte(text), known); len(got) != 1 || !strings.Contains(got[0].String(), want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(sound)
	f.Add(`{"exit": {"success_values": 1}, "inputs": [], "nodes": {"a": {"inputs": {"x": {"$ref": "in.x"}}}, "b": null}}`)
	f.Fuzz(func(t *testing.T, text string) {
		problems := graph.Check([]byte(text), known)
		for _, p := range problems {
			if p.Line < 1 || p.Line > len(text)+1 || p.Rule == "" {
				t.Errorf("%+v has no place or rule", p)
			}
		}
		if !slices.Equal(problems, graph.Check([]byte(text), known)) {
			t.Error("two runs differ")
		}
	})
}
