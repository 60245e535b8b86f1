package interp

// Bounds on the functions that are followed.
const (
	// demandSteps is the step after which only leads are followed, so that they can finish.
	demandSteps = 1_000_000
	// spareSteps is what all the calls together may take that are followed only in case they matter.
	spareSteps = 30_000
	// entryCost is charged for the first call of a function, which must be parsed and type-checked.
	entryCost = 300
	// A lead is run for the arguments that it is given up to maxEntries times, and while
	// that has taken no more than repeatSteps, and stepsPerRepeat for each time.
	maxEntries     = 1000
	repeatSteps    = 10_000
	stepsPerRepeat = 500
	// maxRecursion is how often one function may be on the stack.
	maxRecursion = 2
)

// budget decides which calls are followed.
type budget struct {
	ticks int
	share
	// spent counts the steps of the calls that were followed in case they matter.
	spent int
	// embeddings counts the interface values that the current method lookup has gone through.
	embeddings int
	// stores counts the stores of the program.
	stores int
	// unrollDeadline is the tick after which inner loops are no longer unrolled, or 0 outside any loop.
	unrollDeadline int
}

// A share is the budget of the current call.
type share struct {
	// deadline is the tick after which its calls are skipped, unless they are known to matter.
	deadline int
	// sideDepth counts the calls since the last that is known to matter.
	sideDepth int
	// demanded is set if that one was asked for by a lesson, so that its callees probably matter too.
	demanded bool
}

// A need says why a function is followed.
type need int

const (
	inCase   need = iota // it may matter
	demanded             // an earlier run skipped it, and then missed it
	leading              // it is a lead
)

// An Interest says when a call is followed in case it matters.
type Interest int

// The degrees of interest.
const (
	NoInterest Interest = iota
	// WhileSpare is for as long as the run has steps to spare.
	WhileSpare
	// Cheap is for a function that costs hardly more to follow than to skip.
	Cheap
)

// allowance is how many steps a function may take that is followed in case it matters.
// The first levels get a share each, so that one costly callee cannot starve its siblings.
func allowance(sideDepth int) int {
	switch sideDepth {
	case 1:
		return 10_000
	case 2:
		return 5_000
	}
	return 2_500
}

// enter sets the budget for a call, and returns the function that ends it.
func (b *budget) enter(why need) (leave func()) {
	outer, start, spent := b.share, b.ticks, b.spent
	if why == inCase {
		b.sideDepth++
		b.deadline = min(b.deadline, b.ticks+allowance(b.sideDepth))
	} else {
		b.share = share{deadline: demandSteps, demanded: why == demanded}
	}
	return func() {
		if b.share = outer; why == inCase && !outer.demanded {
			b.spent = spent + min(b.ticks-start, allowance(outer.sideDepth+1))
		}
	}
}
