//go:build peer

package python_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/scenarios/scenarios/internal/play"
	"github.com/scenarios/scenarios/internal/play/call"
	"github.com/scenarios/scenarios/internal/python"
	"github.com/scenarios/scenarios/scenario"
)

// recordedVerdict is how MAGMA judged one call.
type recordedVerdict struct {
	OK       bool
	Reward   int
	Finished bool
}

// recordedEpisode is one line of a file of verdicts.
type recordedEpisode struct {
	Preset  string
	Options map[string]json.RawMessage
	Steps   []struct {
		Call string
		recordedVerdict
	}
}

// The episodes were recorded from magma-scenarios 2.1.1 on PhysX, with injected errors off.
func TestFastMotionGivesMAGMAsVerdicts(t *testing.T) {
	defer python.Use(context.Background(), peerPython(t), io.Discard).Stop()
	episodes := 0
	for _, file := range []string{"magma-verdicts.jsonl", "magma-verdicts-varied.jsonl"} {
		for index, recorded := range readEpisodes(t, "../../examples/all/testdata/"+file) {
			episodes++
			t.Run(fmt.Sprintf("%s:%d", file, index+1), recorded.replay)
		}
	}
	if episodes < 264 {
		t.Errorf("only %d episodes were read", episodes)
	}
	t.Logf("%d episodes", episodes)
}

func readEpisodes(t *testing.T, path string) []recordedEpisode {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var episodes []recordedEpisode
	for line := range strings.Lines(string(data)) {
		var recorded recordedEpisode
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			t.Fatal(err)
		}
		episodes = append(episodes, recorded)
	}
	return episodes
}

func (recorded recordedEpisode) replay(t *testing.T) {
	c := play.NewCase(recorded.Preset)
	c.Faults = false
	c.Options = scenario.Options{}
	for name, value := range recorded.Options {
		c.Options[name] = strings.Trim(string(value), `"`)
	}
	game, err := play.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	episode, _, err := game.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	for index, want := range recorded.Steps {
		step, err := call.Parse(want.Call, func(string) []string { return nil })
		if err != nil {
			t.Fatal(err)
		}
		turn, err := episode.Do(step)
		if err != nil {
			t.Fatal(err)
		}
		last := turn.Last()
		got := recordedVerdict{turn.OK(), last.Reward, episode.Finished()}
		if got != want.recordedVerdict || last.Ignored != "" {
			t.Fatalf("%s, step %d, %s: got %+v, and MAGMA %+v\n%+v", recorded.Preset, index, want.Call, got, want.recordedVerdict, last)
		}
		if len(last.Notes) > 0 {
			t.Logf("%s: not modelled: %q", want.Call, last.Notes)
		}
	}
}
