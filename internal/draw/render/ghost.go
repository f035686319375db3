package render

import (
	"slices"

	"github.com/scenarios/scenarios/sim"
)

// SeeThrough makes the walls, roofs, doors and lids of a scene from [World] faint, so that what is inside them shows.
// Depth and ids are then those of what lies behind.
func (s *Scene) SeeThrough(w sim.Snapshot) {
	walls := map[string]sim.BodyState{}
	for b := range w.Bodies() {
		if isWall(b) {
			walls[b.Name] = b
		}
	}
	for i := range len(s.Items) {
		item := s.Items[i]
		b, ok := walls[s.Name(item.ID)]
		if !ok {
			continue
		}
		s.Items[i].ghost = true
		if b.Hollow() { // Its floor stays, so that nothing seems to float.
			floor := model{size: Vec{b.Size[0] - sim.Wall, b.Size[1] - sim.Wall, sim.Wall * 0.9}}
			item.Mesh = floor.mesh()
			item.Pose = item.Pose.then(At(Vec{Z: (sim.Wall - b.Size[2]) / 2}, 0))
			s.Items = append(s.Items, item)
		}
	}
}

// isWall reports whether a body is a hollow fixture, or a broad thin panel that does not lie on the table.
func isWall(b sim.BodyState) bool {
	const thickest, narrowest = 0.03, 0.06
	if b.Free() || b.Shape != sim.Box {
		return !b.Free() && (b.Shape == sim.Cubby || b.Shape == sim.Container)
	}
	size := b.Size
	slices.Sort(size[:])
	return size[0] <= thickest && size[1] >= narrowest && b.Top()[2] > thickest
}

func isGhost(item Item) bool { return item.ghost }

// fadeGhosts draws the scene again without its ghosts, and blends in a little of the picture that has them, which was the last one drawn.
func (r *Renderer) fadeGhosts(scene *Scene, camera Camera, quality Quality) *Picture {
	r.veiled = append(r.veiled[:0], r.picture.Color.Pix...)
	items := slices.DeleteFunc(append(r.unveiled.Items[:0], scene.Items...), isGhost)
	r.unveiled = *scene
	r.unveiled.Items = items
	size := r.picture.Color.Rect.Size()
	picture := r.draw(&r.unveiled, camera, size.X, size.Y, quality)
	for i, veiled := range r.veiled {
		picture.Color.Pix[i] = uint8((3*uint(picture.Color.Pix[i]) + uint(veiled)) / 4)
	}
	return picture
}
