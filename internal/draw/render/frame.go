package render

import (
	"math"
	"sync"

	"github.com/scenarios/scenarios/internal/draw/frame"
	"github.com/scenarios/scenarios/sim"
)

// Frame returns the scene of a frame. Pixel is as for World.
func Frame(f frame.Frame, pixel float64) *Scene {
	if f.Shapes == nil {
		return World(f.Snapshot, pixel)
	}
	s := &Scene{}
	ids := map[string]ID{"": Ground}
	for _, part := range f.Shapes.Parts {
		if _, known := ids[part.Body]; !known {
			ids[part.Body] = s.newID(part.Body)
		}
		item := Item{Mesh: meshOf(part.Mesh), Pose: poseOf(part.Pose), Color: part.Mesh.Color, ID: ids[part.Body]}
		if part.Body == "" {
			// The room stands on the floor, wherever that is.
			item.furniture = true
			for _, corner := range item.Mesh.bounds.corners() {
				s.GroundZ = min(s.GroundZ, item.Pose.Point(corner).Z)
			}
		}
		s.Items = append(s.Items, item)
	}
	const floorGap = 0.002 // keeps the floor from showing through what lies flat on it
	s.GroundZ -= floorGap
	for _, arm := range f.Shapes.Arms {
		s.addArm(arm, pixel > 0.003)
	}
	return s
}

// addArm adds a Panda that stands as a foreign world has it.
func (s *Scene) addArm(arm sim.RobotState, coarse bool) {
	links := arm.Joints.Links(arm.Base)
	var frames [pandaFinger]Pose
	for i := range pandaHand {
		frames[i] = poseOf(links[i])
	}
	frames[pandaHand] = poseOf(links[len(links)-1])
	s.addPanda(frames, arm.Opening, s.newID(arm.Name), coarse)
}

var foreignMeshes struct {
	sync.Mutex
	built map[*frame.Mesh]*Mesh
}

// meshOf returns a foreign mesh in the renderer's form, which it works out only once.
func meshOf(from *frame.Mesh) *Mesh {
	foreignMeshes.Lock()
	defer foreignMeshes.Unlock()
	if mesh := foreignMeshes.built[from]; mesh != nil {
		return mesh
	}
	if foreignMeshes.built == nil || len(foreignMeshes.built) >= maxMeshes {
		foreignMeshes.built = map[*frame.Mesh]*Mesh{}
	}
	mesh := shadeTriangles(from)
	foreignMeshes.built[from] = mesh
	return mesh
}

// shadeTriangles gives each corner the mean normal of the faces around it, but for those beyond a crease.
// Other people's meshes are often open or wound either way, so every triangle gets a back as well.
func shadeTriangles(from *frame.Mesh) *Mesh {
	mesh := &Mesh{bounds: emptyBounds()}
	for _, v := range from.Vertices {
		mesh.points = append(mesh.points, VecOf(v))
		mesh.bounds.add(VecOf(v))
	}
	// Each normal is as long as its triangle is large.
	normals := make([]Vec, len(from.Triangles))
	around := make([][]int, len(from.Vertices))
	for i, t := range from.Triangles {
		a := mesh.points[t[0]]
		normals[i] = mesh.points[t[1]].Sub(a).cross(mesh.points[t[2]].Sub(a))
		for _, corner := range t {
			around[corner] = append(around[corner], i)
		}
	}
	for i, t := range from.Triangles {
		if length := normals[i].Len(); length < 1e-14 || math.IsNaN(length) {
			continue
		}
		own := normals[i].unit()
		front := face{paint: tint, flat: true}
		for k, corner := range t {
			var sum Vec
			for _, other := range around[corner] {
				if normals[other].Dot(own) > creaseCos*normals[other].Len() {
					sum = sum.Add(normals[other])
				}
			}
			front.corner[k] = int32(corner)
			front.normal[k] = sum.unit()
			front.flat = front.flat && front.normal[k].Dot(own) > 0.9995
		}
		back := front
		for k, mirrored := range [3]int{0, 2, 1} {
			back.corner[k] = front.corner[mirrored]
			back.normal[k] = front.normal[mirrored].Scale(-1)
		}
		mesh.faces = append(mesh.faces, front, back)
	}
	return mesh
}
