package source

// Foreign is the original of a value that was not made in Go, such as a Python stage.
type Foreign interface {
	// Source returns the author's file and line, or "" and 0.
	Source() (file string, line int)
}

// Placed is a pointer to any value that embeds a Place, as those of package scenario do.
type Placed interface{ embedded() *Place }

func (p *Place) embedded() *Place { return p }

// Attach says that a value describes a foreign one. It is how a Python provider's tasks become ordinary values with no exported hook.
func Attach(to Placed, original Foreign) { *to.embedded() = Place{&record{foreign: original}} }

// ForeignOf returns what was attached to a value, or nil.
func ForeignOf(value Placed) Foreign {
	if made := value.embedded().made; made != nil {
		return made.foreign
	}
	return nil
}

// Raised is the value of a panic that stands for an error, from a function that cannot return one. Catch turns it back into Err.
type Raised struct{ Err error }
