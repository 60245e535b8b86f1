package interp

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/trace"
)

// A frame is a function being run.
type frame struct {
	decl     *program.Decl
	info     *types.Info
	typeArgs []types.Type
	caller   *frame
	stack    *trace.Stack
	depth    int
	leads    bool

	locals map[types.Object]*cell
	// declared holds the variables that it has made.
	declared []*cell
	// lastAssignment is the one that it has run last, or nil.
	lastAssignment *ast.AssignStmt

	results *types.Tuple
	// named holds the variables of the results, if they have names.
	named   []*cell
	returns *junction
	// jumps counts the breaks, continues and successful returns so far.
	jumps   int
	targets []*target
	shape   *shape
	labels  map[string]*junction

	deferred []deferredCall
	// defersInLoop is set if it has deferred a call an unknown number of times.
	defersInLoop bool
	loops        int
	recovery     *region
}

// isNearLead reports whether the function is a lead, or is called by one, as an accessor is.
func (f *frame) isNearLead() bool { return f.leads || f.caller != nil && f.caller.leads }

// invoke calls a function of own source.
func (m *Machine) invoke(fn *Func, call *Call) Value {
	return m.invokeFor(m.needOf(fn, call), fn, call)
}

func (m *Machine) needOf(fn *Func, call *Call) need {
	switch {
	case m.lessons.followed[fn.node()] && m.ticks < demandSteps:
		return demanded
	case m.function(fn.decl, fn.node()).leads, m.ticks < neededSteps && m.host.Interest(fn, call) == Needed:
		return leading
	}
	return inCase
}

func (m *Machine) invokeFor(why need, fn *Func, call *Call) Value {
	node := fn.node()
	known := m.function(fn.decl, node)
	switch _, body := fn.syntax(); {
	case m.frame.depth >= MaxDepth:
		m.Exhausted, m.TooDeep = m.Exhausted || known.leads, true
		return m.skip(fn, call, &Escape{Skipped: node})
	case body == nil, known.generalized:
		return m.skip(fn, call, &Escape{})
	case known.active >= maxRecursion && (known.active >= 4*maxRecursion || !passesFunction(call)):
		// Whatever the function keeps, the calls of it that are under way keep too.
		return m.skip(fn, call, &Escape{Briefly: true})
	case m.Exhausted, why == inCase && !m.isWorthTrying(fn, call):
		return m.skip(fn, call, &Escape{Skipped: node})
	case m.isOverused(known) && known.leads:
		return m.generalize(fn, call, known)
	case m.isOverused(known) && why != inCase:
		return m.skip(fn, call, &Escape{Skipped: node})
	}
	return m.run(why, fn, call, known)
}

// isWorthTrying reports whether to follow a call that is not known to matter.
func (m *Machine) isWorthTrying(fn *Func, call *Call) bool {
	if m.ticks > m.deadline {
		return false
	}
	switch m.host.Interest(fn, call) {
	case Cheap, Needed:
		return m.sideDepth == 0 || fn.literal != nil || m.hasSpare()
	case WhileSpare:
		return m.hasSpare()
	}
	return m.demanded && fn.Results() > 0
}

// run runs the body of a function.
func (m *Machine) run(why need, fn *Func, call *Call, known *function) Value {
	node := fn.node()
	signature, body := fn.syntax()
	if known.shape == nil {
		known.shape = shapeOf(body)
		m.ticks += entryCost
	}
	if known.shape.tangled {
		return m.skip(fn, call, &Escape{})
	}

	defer m.enter(why)()
	if pkg := fn.decl.File.Pkg; why == inCase && !m.visited[pkg] {
		m.visited[pkg], m.spent = true, m.spent+packageCost
	}
	known.entries++
	known.paths = append(known.paths, m.Path())
	known.active++
	caller, start, repeated, repeats := m.frame, m.ticks, m.repeated, known.entries > 1
	m.frame = &frame{
		decl: fn.decl, info: fn.decl.Info(), typeArgs: fn.typeArgs, caller: caller, depth: caller.depth + 1, shape: known.shape, leads: known.leads,
		stack:  &trace.Stack{Call: call.Pos, Func: node.Pos(), End: node.End(), Parent: caller.stack},
		locals: map[types.Object]*cell{},
	}
	for i, object := range known.free {
		m.frame.locals[object] = fn.captured[i]
	}
	m.bindReceiver(fn, call)
	m.bindParameters(signature, call)
	m.bindResults(signature)
	result := m.runBody(body)
	known.active--
	if known.cost = m.ticks - start; repeats && why != inCase && known.cost > cheapSteps {
		m.repeated = repeated + known.cost
	}
	m.frame = caller
	return result
}

// passesFunction reports whether a call may be of a wrapper, which can rightly be on the stack several times.
func passesFunction(call *Call) bool {
	for _, arg := range call.Args {
		if _, ok := arg.(*Func); ok {
			return true
		}
	}
	return false
}

// generalize runs a lead that has been called too often once more, to stand for all
// further calls: on no path, and with its arguments and all older memory unknown.
func (m *Machine) generalize(fn *Func, call *Call, known *function) Value {
	result := m.skip(fn, call, &Escape{})
	general, outer := *fn, m.generalSince
	general.receiver, known.generalized = nil, true
	m.permanently(func() {
		m.Detach(call.Pos, func() {
			m.generalSince = m.clock
			m.assume(&Unknown{Pos: call.Pos}, true, &trace.Branch{Pos: call.Pos}) // whatever conditions the calls are under
			m.run(leading, &general, &Call{Pos: call.Pos}, known)
		})
	})
	m.generalSince = outer
	return result
}

// bind makes a new variable. id may be blank.
func (m *Machine) bind(object types.Object, v Value) *cell {
	c := m.newCell(v)
	m.frame.declared = append(m.frame.declared, c)
	if object != nil {
		c.object, c.holder, c.typ = object, Holder{Name: object.Name()}, m.resolve(object.Type())
		m.frame.locals[object] = c
		nameTarget(v, c.holder)
	}
	return c
}

func (m *Machine) bindReceiver(fn *Func, call *Call) {
	if fn.literal != nil || !fn.decl.IsMethod() {
		return
	}
	receiver := fn.receiver
	if receiver == nil {
		receiver = &Unknown{Pos: call.Pos}
	} else if fn.copiesReceiver {
		receiver = m.Load(receiver, call.Pos)
	}
	for _, name := range fn.decl.Func().Recv.List[0].Names {
		m.bind(m.frame.info.Defs[name], receiver)
	}
}

func (m *Machine) bindParameters(signature *ast.FuncType, call *Call) {
	i := 0
	for _, param := range signature.Params.List {
		for _, name := range param.Names {
			object := m.frame.info.Defs[name]
			var typ types.Type
			if object != nil {
				typ = m.resolve(object.Type())
			}
			_, variadic := param.Type.(*ast.Ellipsis)
			switch {
			case variadic && !call.Spread && call.Expr != nil:
				m.bind(object, m.variadic(call, i, m.elem(typ)))
			case i < len(call.Args):
				m.bind(object, m.assignable(call.Args[i], call.ArgType(i), typ))
			default:
				m.bind(object, &Unknown{Pos: name.Pos()})
			}
			i++
		}
		if len(param.Names) == 0 {
			i++
		}
	}
}

// variadic returns the slice of a call's arguments from first on.
func (m *Machine) variadic(call *Call, first int, typ types.Type) Value {
	var values []Value
	for i := first; i < len(call.Args); i++ {
		values = append(values, m.assignable(call.Args[i], call.ArgType(i), typ))
	}
	if len(values) == 0 {
		return Zero{}
	}
	return m.newSlice(values, typ, true)
}

func (m *Machine) bindResults(signature *ast.FuncType) {
	if signature.Results == nil {
		return
	}
	f := m.frame
	var results []*types.Var
	for _, result := range signature.Results.List {
		typ := f.info.TypeOf(result.Type)
		for range max(len(result.Names), 1) {
			results = append(results, types.NewVar(result.Pos(), nil, "", typ))
		}
		for _, name := range result.Names {
			f.named = append(f.named, m.bind(f.info.Defs[name], Zero{}))
		}
	}
	f.results = types.NewTuple(results...)
}

// skip stands in for a call of own source that is not run.
func (m *Machine) skip(fn *Func, call *Call, how *Escape) Value {
	name := "a closure"
	if fn.literal == nil {
		name = fn.decl.Name()
	}
	how.Own, how.Pos = true, call.Pos
	m.Skips++
	m.RecordCall(trace.Unread, name, call)
	m.host.Skipped(fn, how)
	m.EscapeArguments(call, how)
	m.assumeRun(fn, how)
	result := Derived(call.Pos, call.Args...)
	if how.Skipped != nil {
		result.Missed = Missed{Skipped: []ast.Node{how.Skipped}}
	}
	return result
}
