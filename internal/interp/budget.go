package interp

// Bounds on the functions that are followed.
const (
	// demandSteps is the step after which only leads are followed, so that they can finish.
	demandSteps = 150_000
	// neededSteps is the same for the functions that the Host needs.
	neededSteps = 50_000
	// spareSteps is what all the calls together may take that are followed only in case they matter.
	// An entry point other than func main gets half: a package may have many, and sees little of how the process runs.
	spareSteps = 20_000
	// entryCost is charged for the first call of a function, which must be parsed and type-checked.
	entryCost = 300
	// packageCost is charged for the first call into a package, whose types must be declared.
	packageCost = 2_000
	// A function is run for the arguments that it is given up to maxEntries times. One that takes more
	// than cheapSteps is run again only until all such repeats together have taken repeatSteps.
	maxEntries  = 1000
	cheapSteps  = 1_000
	repeatSteps = 6_000
	// maxRecursion is how often one function may be on the stack.
	maxRecursion = 2
)

// budget decides which calls are followed.
type budget struct {
	ticks int
	share
	// spent counts the steps of the calls that were followed in case they matter, up to the tick settled.
	spent, settled int
	// spare is what they may take.
	spare int
	// repeated counts the steps of the costly calls of functions that had been run before.
	repeated int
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
	leading              // it is a lead, or the Host needs it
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
	// Needed is for one whose effects on a library could not be allowed for without giving up much.
	Needed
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

// isOverused reports whether a function has been run as often as its cost allows.
func (b *budget) isOverused(f *function) bool {
	return f.entries >= maxEntries || f.cost > cheapSteps && b.repeated > repeatSteps
}

// hasSpare reports whether the current call may follow others that are of no more than passing interest.
func (b *budget) hasSpare() bool {
	b.settle()
	return b.demanded || b.spent <= b.spare
}

// settle charges the steps since the last time to the current call.
func (b *budget) settle() {
	if b.sideDepth > 0 && !b.demanded {
		b.spent += b.ticks - b.settled
	}
	b.settled = b.ticks
}

// enter sets the budget for a call, and returns the function that ends it.
func (b *budget) enter(why need) (leave func()) {
	b.settle()
	outer := b.share
	if why == inCase {
		b.sideDepth++
		b.deadline = min(b.deadline, b.ticks+allowance(b.sideDepth))
	} else {
		b.share = share{deadline: MaxSteps / 2, demanded: why == demanded}
	}
	return func() {
		b.settle()
		b.share = outer
	}
}
