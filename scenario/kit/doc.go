// Package kit has ready parts for scenarios: the button panel, goals, text stages, faults, pick and place, chains of placements,
// and household furniture with the plans that open, shut, turn, insert and push.
//
// It is written on the public API of packages scenario and sim, so anything here can be copied and changed.
package kit
