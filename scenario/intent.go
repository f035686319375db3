package scenario

// Intent states what a stage's instruction means, for the soundness checks. It changes nothing in an episode.
//
// Without it the checks guess from English words, and a guess gives at most a warning. What is stated here holds in any language,
// replaces the guess, and gives errors. A nil list leaves that part to be guessed, and an empty one states that there is none.
// State it on the stage that has the instruction: it also holds for the stages that carry on from there.
type Intent struct {
	// Asked lists the names and tools that the user asks for. The solution must use each, and no goal may demand any other work.
	Asked []string
	// Order lists names or tools in the order in which they must be used. Any other order must lose.
	Order []string
	// AnyOrder says that the order of the work is free, so that every order which the tools allow must win.
	AnyOrder bool
	// Leave lists the names that must be left alone, and the tools that must not be used. A play that does otherwise must lose.
	Leave []string
	// Choices lists groups of names of which any will do. Each must win in place of another of its group.
	Choices [][]string
	// Bounds give the numbers that satisfy the user. Those inside must win, and those outside must lose.
	Bounds []Bound
}

// Bound is the range of a tool's parameter, with both ends included. Use math.Inf for an end that is open.
type Bound struct {
	Param       string
	Least, Most float64
}
