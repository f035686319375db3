package cli

import (
	"fmt"
	"strconv"
)

// boundedFlag is a number that is refused, with its range, when it is out of it.
type boundedFlag[T int | float64] struct {
	least, most T
	store       func(T)
}

func bounded[T int | float64](least, most T, store func(T)) boundedFlag[T] {
	return boundedFlag[T]{least, most, store}
}

func (b boundedFlag[T]) Set(text string) error {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !(v >= float64(b.least) && v <= float64(b.most)) {
		return fmt.Errorf("expected a number from %v to %v", b.least, b.most)
	}
	if float64(T(v)) != v {
		return fmt.Errorf("expected a whole number from %v to %v", b.least, b.most)
	}
	b.store(T(v))
	return nil
}

func (boundedFlag[T]) String() string { return "" }
func (boundedFlag[T]) Type() string   { return "number" }
