package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// An Escape says what code that is not read may do with the values that it is given.
type Escape struct {
	// Via is the library function that is given them, if that is known.
	Via Symbol
	Pos token.Pos
	// Kind is that of the values that it stores.
	Kind symbolic.Kind
	// Own is set for own source, which can reach unexported fields.
	Own bool
	// ReadOnly is set if it changes nothing, though it may call functions.
	ReadOnly bool
	// Briefly is set if it keeps no pointer once it has returned.
	Briefly bool
	// Decodes is set if it calls only the methods with which a type decodes itself.
	Decodes bool
	// Unsafe is set if it can get from a field to the rest of the variable.
	Unsafe bool
	// Caller is set for the caller of the entry point.
	Caller bool
	// Thread describes how it runs the functions that it is given. Its Kind is ignored.
	Thread trace.Thread
	// Skipped is the function that could have been followed instead.
	Skipped ast.Node
}

func (e *Escape) hearsSignals() bool { return e.Own || e.Thread.OnSignal }

// An escaper is one pass over all that some values can reach.
type escaper struct {
	*Machine
	how     *Escape
	values  map[Value]bool
	places  map[Address]bool
	decoded map[types.Type]bool
	// callbacks are run once all memory is exposed.
	callbacks []*Func
}

// lose lets v escape because it goes where it is not followed.
func (m *Machine) lose(v Value, pos token.Pos) {
	switch v.(type) {
	case nil, *Const, Zero:
	default:
		m.Escape(v, &Escape{Own: true, Pos: pos})
	}
}

// loseInto lets v escape because it goes into a container that is not followed.
func (m *Machine) loseInto(container, v Value, pos token.Pos) {
	m.Escape(v, &Escape{Own: true, Pos: pos, Skipped: SkippedFor(container)})
}

// SkippedFor returns a function that would have to be followed to know v, or nil.
func SkippedFor(v Value) ast.Node {
	if u, ok := v.(*Unknown); ok {
		return u.First()
	}
	return nil
}

// EscapeArguments hands the arguments of a call to code that is not read.
func (m *Machine) EscapeArguments(call *Call, how *Escape) {
	boxed := make([]Value, len(call.Args))
	for i, arg := range call.Args {
		if boxed[i] = arg; !isPlain(arg) || Named(call.ArgType(i)) != nil && isConcrete(call.ArgType(i)) {
			boxed[i] = m.Boxed(arg, call.ArgType(i))
		}
	}
	m.Escape(&tuple{boxed}, how)
}

// Escape hands v to code that is not read.
func (m *Machine) Escape(v Value, how *Escape) {
	m.escaping(how, func(e *escaper) { e.value(v, nil, true) })
}

func (m *Machine) escaping(how *Escape, visit func(*escaper)) {
	if m.Stopped() {
		return
	}
	e := &escaper{Machine: m, how: how}
	visit(e)
	for i := 0; i < len(e.callbacks) && !m.Stopped(); i++ {
		e.offer(e.callbacks[i])
	}
}

// value visits v, whose static type is typ or unknown. direct is false inside a struct.
func (e *escaper) value(v Value, typ types.Type, direct bool) {
	switch v.(type) {
	case nil, *Const, Zero:
		return
	}
	if e.tick(); e.values[v] || e.Exhausted {
		return
	}
	if e.values == nil {
		e.values = map[Value]bool{}
	}
	e.values[v] = true
	switch v := v.(type) {
	case *Pointer:
		e.place(v, e.elem(typ))
	case *Map:
		e.place(v.address(), nil)
	case *Slice:
		for _, element := range v.elements {
			e.place(element.at, e.elem(typ))
		}
		for _, array := range v.arrays {
			for _, at := range array.value.(*bag[*Pointer]).items {
				e.place(at, e.elem(typ))
			}
		}
	case *Box:
		e.methods(v.Type)
		e.value(v.Value, v.Type, direct)
	case *Choice:
		e.host.Escaped(v.Cond, e.how, direct)
		e.value(v.Then, typ, direct)
		e.value(v.Else, typ, direct)
	case *tuple:
		for _, item := range v.items {
			e.value(item, nil, direct)
		}
	case *Struct:
		e.fields(v, typ)
	case *Func:
		e.callable(v)
	case *Object:
		e.object(v)
	case *Unknown:
		e.host.Escaped(v, e.how, direct)
		e.value(v.Prior, typ, direct)
		if v.target != nil {
			e.place(&Pointer{cell: v.target}, nil)
		}
	default:
		e.host.Escaped(v, e.how, direct)
	}
}

func (e *escaper) fields(s *Struct, typ types.Type) {
	shape, _ := underlying(typ).(*types.Struct)
	hidden := e.hiddenFields(typ)
	for _, field := range s.fields {
		if !hidden[field.Name] {
			e.value(field.Value, e.fieldType(shape, field.Name), false)
		}
	}
	e.value(s.rest, typ, false)
}

// hiddenFields returns the fields of an own struct that a library cannot get at:
// the unexported ones, unless it can call a method that may use them.
func (e *escaper) hiddenFields(typ types.Type) map[string]bool {
	shape, ok := underlying(typ).(*types.Struct)
	if e.how.Own || !ok || e.IsLibraryType(typ) || len(e.callableMethods(typ)) > 0 {
		return nil
	}
	var hidden map[string]bool
	for field := range shape.Fields() {
		if !field.Exported() && !field.Embedded() {
			if hidden == nil {
				hidden = map[string]bool{}
			}
			hidden[field.Name()] = true
		}
	}
	return hidden
}

// callableMethods returns the methods of an own type that the unread code can call.
func (e *escaper) callableMethods(typ types.Type) []*types.Func {
	named := Named(typ)
	if named == nil || e.IsLibraryType(named) {
		return nil
	}
	var callable []*types.Func
	for method := range named.Origin().Methods() {
		decodes := strings.HasPrefix(method.Name(), "Unmarshal") || strings.HasSuffix(method.Name(), "Decode") || method.Name() == "Set"
		if e.how.Own || method.Exported() && (decodes || !e.how.Decodes) {
			callable = append(callable, method)
		}
	}
	return callable
}

// methods allows for what the methods of a type do to package variables.
func (e *escaper) methods(typ types.Type) {
	if e.how.ReadOnly {
		return
	}
	for _, method := range e.callableMethods(typ) {
		if decl := e.root.Program.DeclOf(method); decl != nil {
			e.noteUnread(decl, nil, e.how)
		}
	}
	if e.how.Decodes {
		e.methodsOfParts(typ)
	}
}

// methodsOfParts allows for a decoder making values of the types within typ, and calling their methods.
func (e *escaper) methodsOfParts(typ types.Type) {
	if e.decoded[typ] || typ == nil || e.IsLibraryType(typ) {
		return
	}
	if e.decoded == nil {
		e.decoded = map[types.Type]bool{}
	}
	e.decoded[typ] = true
	e.tick()
	if shape, ok := typ.Underlying().(*types.Struct); ok {
		for field := range shape.Fields() {
			e.methods(e.resolve(field.Type()))
		}
	} else {
		e.methods(e.elem(typ))
	}
}

// place visits the variable at p, and what it holds.
func (e *escaper) place(p *Pointer, typ types.Type) {
	if e.how.Unsafe {
		p = &Pointer{cell: p.cell}
	}
	if e.places[p.Address()] {
		return
	}
	if e.places == nil {
		e.places = map[Address]bool{}
	}
	e.places[p.Address()] = true
	if p.cell.guard != nil && len(p.path) == 0 {
		p.cell.guard(e.how)
		return
	}
	if len(p.path) == 0 && p.cell.typ != nil {
		typ = p.cell.typ
	}
	if e.isCovered(p) {
		return
	}
	e.methods(typ)
	if hidden := e.hiddenFields(typ); hidden != nil {
		for field := range typ.Underlying().(*types.Struct).Fields() {
			if !hidden[field.Name()] {
				e.place(p.child(field.Name()), e.resolve(field.Type()))
			}
		}
		return
	}
	held := e.peek(p)
	e.havoc(p, held)
	e.value(held, typ, len(p.path) == 0 && p.cell.object == nil)
}

func (e *escaper) callable(fn *Func) {
	for _, held := range fn.Holds {
		e.value(held, nil, true)
	}
	switch {
	case fn.decl != nil || fn.Fires:
		e.callbacks = append(e.callbacks, fn)
	case fn.receiver != nil:
		// A library's method, such as an elector's Run. Its model must see the call.
		if object, ok := fn.receiver.(*Object); ok && object.Method != nil {
			e.callbacks = append(e.callbacks, fn)
		}
		e.value(fn.receiver, nil, true)
	}
}

func (e *escaper) object(object *Object) {
	object.Escaped = true
	// Nobody catches signals on the leader alone.
	if object.isChannel && e.how.hearsSignals() && !e.thread.Leading {
		object.Event.Opaque = true
	}
	if object.isChannel && !e.how.Caller || object.Event != nil && (e.how.Own || e.how.hearsSignals()) && !e.thread.Leading {
		object.Event.Shared = true
	}
	e.host.Escaped(object, e.how, true)
}
