package check

import (
	"fmt"

	"github.com/scenarios/scenarios/internal/base/stream"
)

// varietySeeds is the fewest seeds on which a builder is said to give only one task.
const varietySeeds = 20

// noteVariety hashes the task together with its solution, which shows a draw that only a function holds.
func noteVariety(t *trial) {
	if t.idle = !t.drew; t.idle {
		return
	}
	h := stream.Hash(t.built)
	for _, s := range t.run.stages {
		for i := range s.steps {
			h = h.Text(s.steps[i].Action.String())
		}
	}
	t.tally.Drew, t.tally.Kinds = 1, []uint64{uint64(h)}
}

func (t *trial) checkVariety() {
	t.check = variety
	switch tally := &t.tally; {
	case len(tally.Kinds) != 1:
	case tally.Drew < varietySeeds:
		delete(tally.Checked, variety)
		tally.Gaps = append(tally.Gaps, Gap{variety, fmt.Sprintf("whether tasks differ, which takes %d seeds", varietySeeds), tally.Drew})
	case t.component.Preset != nil:
		t.report(nil, "one-task", evidence{}, "the preset draws from its stream, yet all %d seeds give the same task", tally.Drew)
	default:
		t.report(nil, "one-task", evidence{}, "all %d seeds give the same task", tally.Drew)
	}
}
