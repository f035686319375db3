package check

import (
	"fmt"
	"slices"
	"strings"
)

// Echo is another place where a finding's cause shows.
type Echo struct {
	Component string `json:"component"`
	Cause
	Seeds int `json:"seeds"`
}

// sameCause reports whether one mend would cure two findings of one provider.
func sameCause(a, b *Finding) bool {
	if a.Root != "" || b.Root != "" {
		return a.Root == b.Root
	}
	samePlace := a.File != "" && a.File == b.File && a.Line == b.Line && a.madeAt() == b.madeAt()
	return samePlace && a.Check == b.Check && a.Rule == b.Rule && a.Site == b.Site && a.Stage == b.Stage && a.Stage+a.Site != ""
}

// mergeEchoes keeps the first of the findings that have one cause, across checks and components, and lists the others under it.
func (r *Report) mergeEchoes() {
	type kept struct{ component, finding int }
	var firsts []kept
	for i := range r.Components {
		c := &r.Components[i]
		all := c.Findings
		c.Findings = []Finding{}
		for _, f := range all {
			k := slices.IndexFunc(firsts, func(k kept) bool {
				owner := &r.Components[k.component]
				first := &owner.Findings[k.finding]
				// An error is never listed under a warning.
				return providerOf(owner.Name) == providerOf(c.Name) && (first.Severity == Error || f.Severity != Error) && sameCause(first, &f)
			})
			if k < 0 {
				firsts = append(firsts, kept{i, len(c.Findings)})
				c.Findings = append(c.Findings, f)
				continue
			}
			owner := &r.Components[firsts[k].component]
			first := &owner.Findings[firsts[k].finding]
			first.Also = append(first.Also, Echo{Component: c.Name, Cause: f.Cause, Seeds: f.Seeds})
			shared := Echo{Component: owner.Name, Cause: first.Cause, Seeds: f.Seeds}
			if owner != c && !slices.ContainsFunc(c.Shared, func(e Echo) bool { return e.Component == owner.Name && e.Cause == first.Cause }) {
				c.Shared = append(c.Shared, shared)
			}
		}
	}
}

func providerOf(component string) string {
	id, _, _ := strings.Cut(component, ".")
	return id
}

// String says where the cause shows.
func (e Echo) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s/%s in %s, %s", e.Check, e.Rule, e.Component, e.where()), ", ")
}
