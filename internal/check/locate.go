package check

import "github.com/scenarios/scenarios/internal/check/analysis"

// locate gives the sighting the place of the first culprit that has one.
func (s *Sighting) locate(culprits []analysis.Located) {
	for _, culprit := range culprits {
		if culprit == nil {
			continue
		}
		if s.File, s.Line = culprit.Source(); s.File != "" {
			return
		}
	}
}
