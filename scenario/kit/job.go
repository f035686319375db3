package kit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/scenarios/scenarios/scenario"
)

// Quota asks for some of a group of bodies at one place. Any of the group will do.
type Quota struct {
	Bodies []string
	Place  string
	Count  int // how many must be there in the end, those there already included; 0 means all
}

func (q Quota) wanted() int {
	if q.Count == 0 {
		return len(q.Bodies)
	}
	return q.Count
}

// Job is a long piece of work as a chain of stages, each passed by placing one more body, in any order.
type Job struct {
	// Stage is the pattern. The first stage takes its Instruction, Linked and OnEntry, and the last its Report and ResetAtEnd.
	// All take the rest: its Goals are guards, and TargetCalls and MaxCalls are those of placing one body.
	Stage  scenario.Stage
	Quotas []Quota
	// Already is how many of the quotas' places are filled when the job begins.
	Already int
	// Look, if it names a tool, is a call that the first stage needs before it acts. It adds one to that stage's counts.
	Look scenario.Call
	// Move returns the next call that brings a body to a place: with separate tools, the take or else the put.
	Move func(v scenario.View, body, place string) scenario.Call
}

func (j *Job) total() (n int) {
	for _, q := range j.Quotas {
		n += q.wanted()
	}
	return n
}

// Stages returns the chain, with its counts, guards and a solution that works around faults. It is empty if nothing is left to place.
func (j Job) Stages() []scenario.Stage {
	var roles scenario.Roles
	for _, q := range j.Quotas {
		roles.Subjects = append(roles.Subjects, q.Bodies...)
		if !slices.Contains(roles.Places, q.Place) {
			roles.Places = append(roles.Places, q.Place)
		}
	}
	n := max(j.total()-j.Already, 0)
	stages := make([]scenario.Stage, n)
	guards := len(j.Stage.Goals)
	goals := make([]scenario.Goal, 0, n*(guards+1))
	solution := scenario.Solve(j.next)
	for i := range stages {
		s := &stages[i]
		wanted := j.Already + i + 1
		goals = append(append(goals, scenario.NewGoal("Placed "+strconv.Itoa(wanted), roles, func(v scenario.View) scenario.Verdict { return j.judge(v, wanted) })), j.Stage.Goals...)
		*s = j.Stage
		s.Goals = slices.Clip(goals[i*(guards+1):])
		s.Solution = solution
		if i > 0 {
			s.Instruction = ""
			s.Linked = false
			s.OnEntry = nil
		}
		if i < n-1 {
			s.Report = false
			s.ResetAtEnd = false
		}
	}
	if n > 0 && j.Look.Tool != "" {
		j.lookFirst(&stages[0])
	}
	return stages
}

func (j *Job) lookFirst(s *scenario.Stage) {
	if s.TargetCalls > 0 {
		s.TargetCalls++
	}
	if s.MaxCalls > 0 {
		s.MaxCalls++
	}
	s.Solution = scenario.Solve(func(v scenario.View) (scenario.Step, bool) {
		if !Succeeded(v, j.Look.Tool) {
			return scenario.Do(j.Look)
		}
		return j.next(v)
	})
}

func (j *Job) judge(v scenario.View, wanted int) scenario.Verdict {
	placed := 0
	for _, q := range j.Quotas {
		placed += min(Count(v, q.Bodies, q.Place), q.wanted())
	}
	reason := fmt.Sprintf("%d in place, %d needed", placed, wanted)
	if body, place, ok := j.choose(v); ok && placed < wanted {
		reason += ": " + Whereabouts(v, body, place)
	}
	return verdict(placed >= wanted, reason)
}

// movable yields each body that would fill a quota's open place without emptying another's.
func (j *Job) movable(v scenario.View, yield func(body, place string)) {
	needed := func(body string) bool {
		return slices.ContainsFunc(j.Quotas, func(q Quota) bool {
			return slices.Contains(q.Bodies, body) && v.World.At(body, q.Place) && Count(v, q.Bodies, q.Place) <= q.wanted()
		})
	}
	for _, q := range j.Quotas {
		if Count(v, q.Bodies, q.Place) >= q.wanted() {
			continue
		}
		for _, body := range q.Bodies {
			if !needed(body) {
				yield(body, q.Place)
			}
		}
	}
}

// Useful returns the bodies of which any one, once placed, passes the present stage. Hand it to [BlockedGrasp] or [MaskedObject].
func (j Job) Useful(v scenario.View) []string {
	var bodies []string
	j.movable(v, func(body, _ string) {
		if !slices.Contains(bodies, body) {
			bodies = append(bodies, body)
		}
	})
	return bodies
}

// choose prefers a body that is in a hand already.
func (j *Job) choose(v scenario.View) (body, place string, ok bool) {
	inHand := false
	j.movable(v, func(candidate, to string) {
		b, _ := v.World.Body(candidate)
		if held := b.HeldBy != ""; held && !inHand || !ok && len(Available(v, []string{candidate})) > 0 {
			body = candidate
			place = to
			ok = true
			inHand = held
		}
	})
	return body, place, ok
}

func (j *Job) next(v scenario.View) (scenario.Step, bool) {
	body, place, ok := j.choose(v)
	if !ok || j.Move == nil {
		return scenario.Step{}, false
	}
	return scenario.Do(j.Move(v, body, place))
}
