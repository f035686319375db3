package script

import (
	"math"
	"slices"
	"strings"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/internal/draw/screen"
)

// poseJSON is where a body, or a robot's hand, is in one environment.
type poseJSON struct {
	Env      int        `json:"env"`
	Name     string     `json:"name"`
	Position [3]float64 `json:"position"` // in metres
	Yaw      float64    `json:"yaw"`      // in radians
}

// pose prints where the named body or robot is, and what it is doing. With no name it prints them all.
func (s *Session) pose(out *Output, rest string) error {
	var lines grouped
	for _, i := range s.selected {
		world, err := s.envs[i].Picture()
		if err != nil {
			return s.authorError(i, err)
		}
		voice := s.envs[i].Vocabulary()
		names := screen.Names(world)
		if rest != "" {
			names = []string{s.realName(world, strings.Trim(rest, `"'`))}
		}
		for _, name := range names {
			place, err := screen.Locate(world, name)
			if err != nil {
				return err
			}
			lines.add(i, voice.Text("POSE: "+name+": "+strings.Join(screen.Facts(world, name), "; ")))
			position := [3]float64{rounded(place.Pos[0]), rounded(place.Pos[1]), rounded(place.Pos[2])}
			out.Poses = append(out.Poses, poseJSON{Env: i, Name: voice.Text(name), Position: position, Yaw: rounded(place.Yaw)})
		}
	}
	lines.write(out, len(s.envs))
	return nil
}

// rounded drops the last digits, which differ between processors.
func rounded(v float64) float64 { return math.Round(v*1e6)/1e6 + 0 }

// realName returns the body or robot that the agent knows by this name. Any other name is returned as it is.
func (s *Session) realName(world frame.Frame, shown string) string {
	names := screen.Names(world)
	if i := slices.Index(s.envs[s.selected[0]].Vocabulary().List(names), shown); i >= 0 {
		return names[i]
	}
	return shown
}

// shownNames returns the bodies and robots as the agent knows them, for completion.
func (s *Session) shownNames() []string {
	e := s.envs[s.selected[0]]
	world, _ := e.Picture() // Completion has nowhere to show an error.
	return e.Vocabulary().List(screen.Names(world))
}
