package main

import (
	"os/exec"
	"slices"
	"testing"
)

func TestMediansAlternate(t *testing.T) {
	values := []float64{1, 50, 9, 20, 2, 30, 4, 10}
	next := func() (value float64, _ error) {
		value, values = values[0], values[1:]
		return value, nil
	}
	if got, err := (&bench{repeats: 4}).medians(next, next); err != nil || !slices.Equal(got, []float64{3, 25}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyFinishedWorkIsTimed(t *testing.T) {
	if got, err := timed(exec.Command("go", "version"), "go version"); err != nil || got.seen <= 0 || got.seen > got.ended {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := timed(exec.Command("go", "version"), "Tasks: 1/1"); err == nil {
		t.Error("it timed a run that did not print its result")
	}
}
