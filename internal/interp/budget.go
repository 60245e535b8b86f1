package interp

// Bounds on the functions that are followed.
const (
	// sideSteps is the step after which only leads are followed, so that they can finish.
	sideSteps = 2_000_000
	// entryCost is charged for the first call of a function, which must be parsed and type-checked.
	entryCost = 300
	// maxEntries is how often one lead is run for the arguments that it is given.
	maxEntries = 1000
	// maxRecursion is how often one function may be on the stack.
	maxRecursion = 2
)

// budget decides which calls are followed.
type budget struct {
	ticks int
	// deadline is the tick after which no more calls are followed, unless they are of leads.
	deadline int
	// sideDepth counts the calls since the last lead.
	sideDepth int
	// embeddings counts the interface values that the current method lookup has gone through.
	embeddings int
	// stores counts the stores of the program.
	stores int
	// unrollDeadline is the tick after which inner loops are no longer unrolled, or 0 outside any loop.
	unrollDeadline int
}

// allowance is how many steps a function that is no lead may take. The first
// levels get a share each, so that one costly callee cannot starve its siblings.
func allowance(sideDepth int) int {
	switch sideDepth {
	case 1:
		return 20_000
	case 2:
		return 6_000
	}
	return 2_500
}

// enter sets the budget for a call, and returns the function that ends it.
func (b *budget) enter(unlimited bool) (leave func()) {
	deadline, sideDepth := b.deadline, b.sideDepth
	if unlimited {
		b.deadline, b.sideDepth = sideSteps, 0
	} else {
		b.sideDepth++
		b.deadline = min(b.deadline, b.ticks+allowance(b.sideDepth))
	}
	return func() { b.deadline, b.sideDepth = deadline, sideDepth }
}
