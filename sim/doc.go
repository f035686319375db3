// Package sim is a physics-lite simulator: Franka Panda arms, upright bodies, joints, gravity and contact.
//
// An author describes a [Scene], reads it through a [Snapshot] and moves an arm with a [Motion].
// Only the executor, and tests, need a [World].
//
// Units are metres, radians and seconds. Z is up, and the table top is the endless plane z = 0.
// A body's position is the centre of its bottom face. Free bodies turn about the vertical and never tumble; only hands and hinged parts tilt.
// Contact treats each body as boxes and cylinders: a sphere as the cylinder around it, a container as a floor and four walls.
// An arm's links collide only with [Scene.FullContact]. Friction, forces, soft bodies and navigation are not modelled.
package sim
