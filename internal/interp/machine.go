package interp

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/trace"
)

// Limits of one run. Past MaxSteps it stops; past the others a value becomes unknown.
const (
	MaxSteps = 5_000_000
	MaxDepth = 500

	maxChoices  = 128
	maxElements = 1024
)

// A Host supplies the libraries, and says what is worth following.
type Host interface {
	// Leads reports whether a node of a declaration may lead to something of interest.
	Leads(*program.Decl, ast.Node) bool
	// Interest says whether a call of a function that is no lead is worth following, though no lesson asks for it.
	Interest(*Func, *Call) Interest
	// Watches reports whether a package variable that some function changes is worth keeping track of, though no lesson asks for it.
	Watches(*program.Decl) bool
	// Replaces reports whether the Host models this function even where it is own source.
	Replaces(Symbol) bool
	// Call runs a call into a library, or of a value that is not known.
	Call(*Call) Value
	// Skipped is told of each call of own source that is not run, once that has been recorded as a step.
	Skipped(*Func, *Escape)
	// Variable returns the first value of a library's variable, or nil if that is not known.
	Variable(Symbol) Value
	// Built is told of each struct literal.
	Built(*Struct)
	// Allocated is told of each literal whose address is taken at once.
	Allocated(*Pointer, types.Type)
	// Assigned is told of each store to a field.
	Assigned(Assignment)
	// Added is told of each element that is put into a slice, and of each key that is put into a map.
	// extends is set unless that is in a literal.
	Added(v Value, pos token.Pos, extends bool)
	// Escaped is told of each library object and plain value that escapes.
	// direct is set unless it does so as a field of a struct.
	Escaped(v Value, how *Escape, direct bool)
}

// An Assignment is a store to a field, by a statement or by an element of a struct literal.
type Assignment struct {
	Field
	// Previous is what the field held.
	Previous Value
	// Owner is the operand that has the field; nil in a literal.
	Owner ast.Expr
	// Type is that of the struct, and FieldType that of the field. Either may be nil.
	Type, FieldType types.Type
	// Results are those of the function that it is in.
	Results *types.Tuple
}

// Lessons are what one run of an entry point passes on to the next.
type Lessons struct {
	// eager holds the init functions and variables to run before the entry point.
	eager map[*program.Decl]bool
	// racy holds the places where a thread reads a variable that is stored to later.
	racy map[readPlace]bool
	// followed holds the functions to follow although they are no leads.
	followed map[ast.Node]bool
	// Unsound is set by a run whose results must not be used before another has applied its lessons.
	Unsound bool
	// Last tells a run that there will be no other, so that it makes unknown what it would have learnt about.
	Last bool
}

// NewLessons returns the lessons for a first run.
func NewLessons() *Lessons {
	return &Lessons{eager: map[*program.Decl]bool{}, racy: map[readPlace]bool{}, followed: map[ast.Node]bool{}}
}

// Follow has later runs follow a function that was skipped. It reports whether that is news.
func (l *Lessons) Follow(fn ast.Node) bool {
	news := !l.followed[fn]
	l.followed[fn] = true
	return news
}

// A Machine runs one entry point of a package, once.
type Machine struct {
	// Steps and Threads record what the run met, in order.
	Steps   []*trace.Step
	Threads []*trace.Thread
	// Tested holds every open condition.
	Tested []Value
	// Skips counts the calls of own source that were not run.
	Skips int
	// Exhausted is set if the run stopped at MaxSteps, and TooDeep if it left out a call past MaxDepth.
	Exhausted, TooDeep bool

	root    *program.Package
	index   *reach.Index
	host    Host
	lessons *Lessons

	memory
	pathCondition
	budget
	packageVariables

	frame  *frame
	thread *thread
	// stopped is set when the current path goes no further.
	stopped bool
	// latest holds the steps that can come straight before the current point, and linked counts all so far.
	latest []*trace.Step
	linked int
	// work counts the steps that do more than log or exit.
	work int

	functions map[ast.Node]*function
	visited   map[*program.Package]bool
	closures  []*Func
	widened   map[ast.Node]*widening
	symbols   map[Symbol]*Pointer
	ops       map[opKey]*Op
	// failure stands for any error that is known not to be nil.
	failure *Unknown
	// lost holds values that a merge has dropped, and that must escape once it is done.
	lost []Value
}

// New returns a machine for an entry point in root.
func New(root *program.Package, index *reach.Index, host Host, lessons *Lessons) *Machine {
	m := &Machine{
		root: root, index: index, host: host, lessons: lessons,
		frame: &frame{}, failure: &Unknown{NonNil: true},
		functions: map[ast.Node]*function{}, widened: map[ast.Node]*widening{},
		symbols: map[Symbol]*Pointer{}, ops: map[opKey]*Op{},
	}
	m.visited = map[*program.Package]bool{root: true}
	m.facts = map[Value]bool{}
	m.deadline = MaxSteps / 2
	m.variables = map[types.Object]*variable{}
	m.initialized = map[*program.Decl]bool{}
	m.wasUnread = map[unreadKey]bool{}
	m.thread = &thread{Thread: &trace.Thread{}, history: m.newCell(&bag[*trace.Step]{})}
	m.thread.Start = m.link(trace.Point, token.NoPos)
	return m
}

// Entered reports whether the run went into a function declaration or literal, or
// evaluated a variable's line. A trial round of a loop does not count.
func (m *Machine) Entered(node ast.Node) bool {
	if known := m.functions[node]; known != nil {
		for _, path := range known.paths {
			if !path.IsSuperseded() {
				return true
			}
		}
	}
	return false
}

// Ticks returns how many steps the run has taken.
func (m *Machine) Ticks() int { return m.ticks }

// Stack returns the calls that lead to the current point.
func (m *Machine) Stack() *trace.Stack { return m.frame.stack }

// Thread returns the current thread.
func (m *Machine) Thread() *trace.Thread { return m.thread.Thread }

// IsWholeProgram reports whether the entry point is func main, so that no caller has come before it.
func (m *Machine) IsWholeProgram() bool { return m.wholeProgram }

// VersionOf returns the version of a library's module that the entry point is built with, or "".
func (m *Machine) VersionOf(module string) string { return m.root.Versions[module] }

// Stopped reports whether the current path goes no further.
func (m *Machine) Stopped() bool { return m.stopped || m.Exhausted }

func (m *Machine) tick() {
	if m.ticks++; m.ticks > MaxSteps {
		m.Exhausted = true
	}
}
