package sim

// PutArm puts the first arm at a posture, at once.
func (w *World) PutArm(q Joints) {
	var g guard
	g.reset(w, 0)
	g.jump(w, &q)
	w.follow(&g)
}

// LinksMeet reports whether the test that stops a moving arm finds one of the first arm's links, or its palm, in the body.
func (w *World) LinksMeet(body string) bool {
	var g guard
	g.reset(w, 0)
	p := contactProbe()
	for k := 1; k <= piecePalm; k++ {
		p.scan(w, &g.now.pieces[k], &surroundings{noTable: true, body: none, part: none})
	}
	return p.touching() && w.nameOf(p.obstacle) == body
}
