package episode

import (
	"math"
	"strings"
	"sync"
)

// Surveyor is a backend whose stages have no solutions. It tells a search what it can find out in their place.
type Surveyor interface {
	// Rehearse returns a clone for trying calls that nobody watches: it moves fast, and its author's prints are dropped.
	Rehearse() Backend
	// Survey sums up the present state.
	Survey() (Survey, error)
	// ShortfallOf is the [Survey]'s Shortfall for the goals of another stage, in the present state.
	ShortfallOf(stage int) (int, error)
	// Clues returns what the present stage gives away about how to win it from here.
	Clues() (Clues, error)
	// Notebook returns a place for a search's notes, which all the clones of an episode share.
	Notebook() *sync.Map
}

// Survey is a state as a search sees it.
type Survey struct {
	// Places says of each loose body what it lies at: the name of a thing, a cell of the floor, or [InHand] and a robot.
	Places map[string]string `json:"places"`
	// Spots has the x and y of each observed thing.
	Spots map[string][2]float64 `json:"spots"`
	// Rest is a coarse digest of all else: where the robots and the furniture are, the joints, and the scene's own state.
	Rest uint64 `json:"rest"`
	// Exact is a digest of the world that tells positions a few millimetres apart, and of the stage's log.
	Exact uint64 `json:"exact"`
	// Logged is how many entries the stage's log has.
	Logged int `json:"-"`
	// Shortfall is how far the goals are from being met, in the things that they count. An unmet goal that counts nothing adds 1.
	Shortfall int `json:"shortfall"`
}

// Apart returns the distance on the floor between two observed things.
func (s Survey) Apart(a, b string) float64 {
	return math.Hypot(s.Spots[a][0]-s.Spots[b][0], s.Spots[a][1]-s.Spots[b][1])
}

// Held returns how many bodies the robots hold.
func (s Survey) Held() int {
	held := 0
	for _, place := range s.Places {
		if strings.HasPrefix(place, InHand) {
			held++
		}
	}
	return held
}

// InHand begins the place of a body that a robot holds.
const InHand = "hand of "

// Clues are what a stage gives away. All of it is guessed from the author's objects, so none of it proves anything.
type Clues struct {
	Purpose string         `json:"purpose"` // the author's prose on what the stage wants
	Fields  map[string]any `json:"fields"`  // the stage's own fields, as JSON values
	Goals   []any          `json:"goals"`   // the fields of each goal, as JSON values
	Things  []string       `json:"things"`  // the names under which tools and goals observe things
	// Helps are the moves that would bring the goals nearer, if a body could simply be set down there.
	Helps []Move `json:"helps"`
}

// Move is a body and a thing to set it down at.
type Move struct {
	Body string `json:"body"`
	To   string `json:"to"`
}

// Surveyor returns the episode's backend if it is one, or else nil.
func (e *Episode) Surveyor() Surveyor {
	s, _ := e.backend.(Surveyor)
	return s
}

// Rehearsal returns a clone for a search to play. It takes and gives real names, and skips all words. The episode must have a [Surveyor].
func (e *Episode) Rehearsal() *Episode {
	config := *e.config
	config.Vocabulary = nil
	config.Answers = false
	config.Skills = nil
	c := *e
	c.Watch = nil
	c.config = &config
	c.backend = e.Surveyor().Rehearse()
	c.held = nil
	c.probing = false
	return &c
}

// WithMoreCalls returns a clone whose present stage allows so many more calls.
func (e *Episode) WithMoreCalls(more int) *Episode {
	c := e.Clone()
	c.budget.Max += more
	return c
}

// Budget returns the present stage's count of calls.
func (e *Episode) Budget() Budget { return e.budget }
