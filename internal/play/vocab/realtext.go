package vocab

// RealText returns the agent's words with each alias put back to its real name. It undoes Text.
func (d *Draw) RealText(s string) string {
	if d == nil {
		return s
	}
	var back replacer
	for _, alias := range sorted(d.real) {
		back.add(alias, d.real[alias])
	}
	return back.replace(s)
}
