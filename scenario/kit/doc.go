// Package kit has ready parts for scenarios: the button panel, goals, text stages, faults, pick and place, and chains of placements.
//
// It is written on the public API of packages scenario and sim, so anything here can be copied and changed.
package kit
