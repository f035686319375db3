package episode

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/scenarios/scenarios/internal/base/source"
	"github.com/scenarios/scenarios/scenario"
)

// skillRun is a skill under way, as data. Feeding its code the results so far brings it back to where it was.
type skillRun struct {
	call, shown scenario.Call
	code        func(scenario.SkillContext) scenario.Result
	attributes  scenario.Attributes
	results     []scenario.Result
	published   int // how many values have been reported
}

// activeSkill is a skillRun with a live coroutine.
type activeSkill struct {
	skillRun
	next    func() (scenario.Call, bool)
	stop    func()
	result  scenario.Result
	news    []any // JSON values
	failure error
	ended   bool
}

var errAbandoned = errors.New("the skill went on calling tools after it was cancelled")

// callsAfterCancel is how many failed calls a cancelled skill may make on its way out.
const callsAfterCancel = 100

func (e *Episode) revive(run skillRun) *activeSkill {
	s := &activeSkill{skillRun: run}
	s.results = slices.Clip(s.results)
	s.next, s.stop = iter.Pull(func(yield func(scenario.Call) bool) {
		defer source.Catch(&s.failure)
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		calls := 0
		published := 0
		s.result = s.code(scenario.SkillContext{Context: ctx, Robot: s.call.Robot, Attributes: s.attributes,
			Call: func(c scenario.Call) scenario.Result {
				calls++
				if calls <= len(s.results) || ctx.Err() == nil && yield(c) {
					return s.results[calls-1]
				}
				cancel()
				if calls > len(s.results)+callsAfterCancel {
					panic(errAbandoned)
				}
				return scenario.Failure("the skill was cancelled")
			},
			Publish: func(value any) {
				published++
				if published > s.published && ctx.Err() == nil {
					s.news = append(s.news, value)
					s.published = published
				}
			}})
	})
	return s
}

// start begins the skill that a call names. It returns nil for a tool, and for a call that it refuses.
func (e *Episode) start(p *pending) *activeSkill {
	i := slices.IndexFunc(e.config.Skills, func(s scenario.Skill) bool { return s.Name == p.Call.Tool })
	if i < 0 || p.Refused {
		return nil
	}
	code, err := e.config.Skills[i].Bind(p.Call.Args)
	if err != nil {
		e.refuseFor(p, err)
		return nil
	}
	return e.revive(skillRun{call: p.Call, shown: p.shown, code: code, attributes: e.View().Attributes})
}

func (s *activeSkill) feed(o scenario.Outcome) {
	s.results = append(s.results, scenario.Result{OK: o.OK, Message: o.Message, Data: o.Data})
}

// step runs a skill to its next call. If it ends instead, its result becomes a reply.
func (e *Episode) step(s *activeSkill, turn *Transition, r *Round) (scenario.Call, bool) {
	c, more := s.next()
	if s.failure != nil {
		panic(s.failure) // caught again at the episode's boundary, with its place kept
	}
	for _, value := range s.news {
		r.Published = append(r.Published, Published{s.call.Robot, s.shown.Tool, e.config.Vocabulary.Data(value)})
	}
	s.news = nil
	s.ended = !more
	if s.ended && len(s.results) > 0 {
		turn.Replies = append(turn.Replies, e.show(s.outcome()))
	}
	return c.On(s.call.Robot), more
}

func (s *activeSkill) outcome() *pending {
	outcome := scenario.Outcome{Call: s.call, OK: s.result.OK, Message: s.result.Message, Data: s.result.Data}
	return &pending{Attempt: Attempt{Outcome: outcome}, shown: s.shown}
}

// nextCalls adds each running skill's next call to the batch.
func (e *Episode) nextCalls(skills []*activeSkill, batch []pending, turn *Transition, r *Round) []pending {
	for _, s := range skills {
		if s.ended {
			continue
		}
		if c, more := e.step(s, turn, r); more {
			batch = append(batch, pending{Attempt: Attempt{Outcome: scenario.Outcome{Call: c}}, shown: e.config.Vocabulary.Call(c), skill: s})
		} else if len(s.results) == 0 {
			// A skill that calls nothing spends one call, or an agent could repeat it for ever.
			p := s.outcome()
			p.Refused = true
			batch = append(batch, *p)
		}
	}
	return batch
}

// hold lets each skill end if it has no call left, and keeps the others for later.
func (e *Episode) hold(skills []*activeSkill, turn *Transition, r *Round) {
	for _, s := range skills {
		if s.ended {
			continue
		}
		if _, more := e.step(s, turn, r); !more {
			continue
		}
		s.result = scenario.Result{OK: !e.Failed(), Message: "stopped, since the episode is over"}
		if !e.Over() {
			e.held = append(slices.Clip(e.held), s.skillRun)
			s.result.Message = "on hold: resume it, or call " + scenario.CancelTool + "()"
		}
		p := s.outcome()
		p.public = true
		turn.Replies = append(turn.Replies, e.show(p))
	}
}

func (e *Episode) heldBy(robot string) int {
	return slices.IndexFunc(e.held, func(run skillRun) bool { return run.call.Robot == robot })
}

// cancel drops the robot's held skill, which spends no budget. With none, it refuses the call and returns false.
func (e *Episode) cancel(p *pending) bool {
	i := e.heldBy(p.Call.Robot)
	if i < 0 {
		p.refuse(p.Call.Robot+" has nothing to cancel", true)
		return false
	}
	p.OK = true
	p.Message = "cancelled " + e.held[i].shown.Tool
	p.public = true
	e.held = slices.Concat(e.held[:i], e.held[i+1:])
	return true
}
