package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

// Limits of one run. Past MaxSteps the run stops; past the others a value
// becomes unknown.
const (
	MaxSteps = 5_000_000
	MaxDepth = 500

	// sideSteps is the step after which only the functions that matter are followed, so that they can finish.
	sideSteps = 2_000_000

	maxChoice    = 256
	maxAggregate = 8192
	maxUnrolled  = 32
	maxText      = 1 << 16
)

// A Client directs a Machine and models the libraries that it is interested in.
type Client interface {
	// Matters reports whether a function may lead to something of interest.
	// It is then followed to the end; others are followed on a budget.
	Matters(file *program.File, fn ast.Node) bool
	// Skips reports whether a call of a function that does not matter can go unread.
	Skips(callee *program.Decl, call *Call) bool
	// Models handles a library call, or returns false to leave it to the machine.
	Models(call *Call) (Value, bool)
	// Assigned is told of each store to a field.
	Assigned(Assignment)
}

// An Assignment is a store to a field, by a statement or by an element of a struct literal.
type Assignment struct {
	Field
	// Previous is what the field held.
	Previous Value
	// Owner is the operand that has the field; nil in a literal.
	Owner ast.Expr

	typ typeRef
}

// A Machine runs one entry point of a package.
type Machine struct {
	Tables *knowledge.Tables
	// Flags, EnvReads and Steps record what the run met, in order.
	Flags    []*Flag
	EnvReads []*Env
	Steps    []*Step
	// Splits holds the values that were split at commas.
	Splits []Value
	// OpaqueFlags is set if code that was not read may define flags.
	OpaqueFlags bool
	// Exhausted is set if the run stopped at a limit, and TooDeep if it left out a call past MaxDepth.
	Exhausted, TooDeep bool

	root     *program.Package
	client   Client
	finished bool
	tooMany  *Unknown // what a World gives once it has run out of evaluations

	memory
	frame  *frame
	thread *Thread
	path   *Guard

	ticks, deadline int
	lastSpawn       int // the clock when the latest thread started
	sideDepth       int // calls since the last function that matters
	work            int // steps so far that do more than log or exit
	active          map[ast.Node]int
	entered         map[ast.Node]bool
	closures        []*Func

	globals      map[*program.Decl]Value
	variables    []*cell // the globals that are variables, in order
	symbols      map[knowledge.Symbol]*Unknown
	types        map[ast.Expr]namedType
	structs      map[*ast.StructType][]structField
	ops          map[opKey]*Op
	mentioned    map[*program.Decl][]mention
	wrapped      map[provisionalKey]*provisional
	used, tested map[Value]bool
	cli          commandLine
}

// A Stack is a chain of calls, innermost first.
type Stack struct {
	// Call is the call in Parent's function; NoPos for an entry point.
	Call   token.Pos
	Func   ast.Node
	Parent *Stack
	depth  int
}

// New returns a machine for an entry point in root.
func New(root *program.Package, tables *knowledge.Tables, client Client) *Machine {
	m := &Machine{
		Tables: tables, root: root, client: client, deadline: sideSteps,
		frame: &frame{}, tooMany: &Unknown{},
		active: map[ast.Node]int{}, entered: map[ast.Node]bool{},
		globals: map[*program.Decl]Value{}, symbols: map[knowledge.Symbol]*Unknown{},
		types: map[ast.Expr]namedType{}, ops: map[opKey]*Op{}, mentioned: map[*program.Decl][]mention{},
		structs: map[*ast.StructType][]structField{}, wrapped: map[provisionalKey]*provisional{},
		used: map[Value]bool{}, tested: map[Value]bool{}, cli: newCommandLine(),
	}
	m.thread = &Thread{history: m.newCell(&history{})}
	return m
}

// Initialize runs the package initialisation that can define flags and
// commands, or catch signals. Other package variables get their values when first read.
func (m *Machine) Initialize() {
	for _, pkg := range program.Closure(m.root) {
		var inits []*program.Decl
		for _, file := range pkg.Files {
			eager := slices.ContainsFunc(file.Imports, knowledge.DefinesFlags) || slices.Contains(file.Imports, "os/signal")
			if !eager && (pkg != m.root || !slices.Contains(file.Names, "init")) {
				continue
			}
			for _, decl := range file.Decls() {
				if decl.Kind == token.VAR && eager && len(decl.Spec.Values) > 0 {
					m.declared(decl)
				} else if decl.Name == "init" && decl.Func() != nil {
					inits = append(inits, decl)
				}
			}
		}
		for _, decl := range inits {
			m.invoke(&Func{decl: decl, file: decl.File}, &Call{})
			m.thread.stopped = false
		}
	}
}

// Run runs a function with arguments from a caller that is not in view, or
// evaluates a variable. It then runs the commands and the closures that
// matter which nothing in view has called.
func (m *Machine) Run(entry *program.Decl) {
	isMain := entry.Name == "main" && m.root.IsMain()
	var shared []Value // with the caller
	if entry.Func() == nil {
		m.declared(entry)
	} else {
		call := &Call{}
		for range entry.Func().Type.Params.NumFields() {
			call.Args = append(call.Args, &Unknown{Kind: FromCaller, Pos: entry.Node.Pos()})
		}
		fn := &Func{decl: entry, file: entry.File, receiver: &Unknown{Kind: FromCaller, Pos: entry.Node.Pos()}}
		shared = append([]Value{m.invoke(fn, call), fn.receiver}, call.Args...)
	}
	if isMain && !m.thread.stopped {
		m.record(Exit, entry.Func().End()-1, "the end of main")
	}
	// What remains may run at any time, and not just after the entry point.
	m.thread.stopped, m.thread.history.value = false, &history{}
	m.runPendingCommands()
	for _, v := range slices.Concat(shared, m.exposedHandles()) {
		m.escape(v, escapeRule{own: true, keeps: true, caller: true, pos: entry.Node.Pos()})
	}
	for i := 0; i < len(m.closures) && !m.Exhausted; i++ {
		if fn := m.closures[i]; !m.entered[fn.literal] && m.client.Matters(fn.file, fn.literal) {
			m.Spawn(&Thread{Kind: Callback}, fn, fn.literal.Pos())
		}
	}
	m.finished = true
}

// Entered reports whether the run went into a function declaration or literal.
func (m *Machine) Entered(fn ast.Node) bool { return m.entered[fn] }

// Stack returns the calls that lead to the current point.
func (m *Machine) Stack() *Stack { return m.frame.stack }

// Path returns the conditions that hold at the current point.
func (m *Machine) Path() *Guard { return m.path }

func (m *Machine) tick() {
	m.ticks++
	if m.ticks > MaxSteps {
		m.Exhausted = true
	}
}

// budget is how many steps a function that does not matter may take. The
// first levels get a share each, so that one costly callee cannot starve its siblings.
func budget(sideDepth int) int {
	switch sideDepth {
	case 1:
		return 60_000
	case 2:
		return 15_000
	}
	return 5_000
}
