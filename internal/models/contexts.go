package models

import (
	"go/token"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// Contexts models contexts, the values that they carry, and the signals that end them.
type Contexts struct {
	m     *interp.Machine
	links map[*interp.Object]link
}

// A link ties a context to the one that it was made from.
type link struct {
	// parent is Zero for a root.
	parent interp.Value
	// key and value are nil unless it carries one.
	key, value interp.Value
	// label stands for the key where that is private to a library.
	label string
}

// NewContexts returns the model for one run.
func NewContexts(m *interp.Machine) *Contexts {
	return &Contexts{m: m, links: map[*interp.Object]link{}}
}

// New returns a context that ends with event, and has the values of parent.
func (c *Contexts) New(event *trace.Event, parent interp.Value, pos token.Pos) *interp.Object {
	ctx := &interp.Object{Type: interp.Symbol{Pkg: "context", Name: "Context"}, Pos: pos, Event: event}
	c.links[ctx] = link{parent: parent}
	return ctx
}

// Child returns a context that ends with parent.
func (c *Contexts) Child(parent interp.Value, pos token.Pos) *interp.Object {
	return c.New(&trace.Event{Parents: []*trace.Event{c.m.EventOf(parent)}}, parent, pos)
}

// WithLabel returns a child of parent that carries a value under a library's private key.
func (c *Contexts) WithLabel(parent interp.Value, label string, value interp.Value, pos token.Pos) *interp.Object {
	ctx := c.Child(parent, pos)
	c.links[ctx] = link{parent: parent, value: value, label: label}
	return ctx
}

// Labeled returns the value that WithLabel has put in a context, or Zero.
func (c *Contexts) Labeled(ctx interp.Value, label string, pos token.Pos) interp.Value {
	return c.m.Each(ctx, func(ctx interp.Value) interp.Value {
		object, _ := ctx.(*interp.Object)
		from, known := c.links[object]
		switch {
		case interp.NeverSet(ctx):
			return ctx
		case !known:
			return interp.Derived(pos, ctx)
		case from.label == label:
			return from.value
		}
		return c.Labeled(from.parent, label, pos)
	})
}

// Root returns what a context was made from, as far back as that is in view.
func (c *Contexts) Root(ctx interp.Value) interp.Value {
	for {
		object, _ := ctx.(*interp.Object)
		from, known := c.links[object]
		if !known {
			return ctx
		}
		ctx = from.parent
	}
}

// Call implements Model.
func (c *Contexts) Call(call *Call) interp.Value {
	m := c.m
	parent := m.Boxed(call.Arg(0), call.ArgType(0))
	switch call.Role {
	case knowledge.RootContext:
		return c.New(&trace.Event{}, interp.Zero{}, call.Pos)
	case knowledge.DetachedContext:
		return c.New(&trace.Event{}, parent, call.Pos)
	case knowledge.SignalContext:
		return c.New(&trace.Event{Signal: true}, interp.Zero{}, call.Pos)
	case knowledge.ChildContext:
		return c.Child(parent, call.Pos)
	case knowledge.ValueContext:
		ctx := c.Child(parent, call.Pos)
		c.links[ctx] = link{parent: parent, key: m.Boxed(call.Arg(1), call.ArgType(1)), value: m.Boxed(call.Arg(2), call.ArgType(2))}
		return ctx
	case knowledge.CancelContext:
		return c.cancelable(c.Child(parent, call.Pos))
	case knowledge.ExpiringContext:
		ctx := c.Child(parent, call.Pos)
		ctx.Event.Expires = true
		return c.cancelable(ctx)
	case knowledge.NotifyContext:
		ctx := c.Child(parent, call.Pos)
		ctx.Event.Signal = catchesTermination(m, call)
		return c.cancelable(ctx)
	case knowledge.AfterContext:
		c.after(parent, call)
		return call.Nothing()
	case knowledge.NotifyChannel:
		for _, event := range m.Events(call.Arg(0)) {
			event.Signal = event.Signal || catchesTermination(m, call)
		}
		return call.Nothing()
	}
	if call.Symbol.Pkg == "context" && call.Symbol.Receiver() == "Context" {
		return c.method(call)
	}
	if knowledge.MayAddToContext(call.Symbol) && c.takesContext(call) {
		m.Escape(interp.Tuple(call.Args[1:]...), EscapeTo(call.Symbol, call))
		return c.Child(parent, call.Pos)
	}
	return nil
}

// after models context.AfterFunc as a goroutine that waits for the context.
func (c *Contexts) after(ctx interp.Value, call *Call) {
	m := c.m
	task := interp.Native(func(*interp.Call) interp.Value {
		m.Wait(&interp.Object{Event: c.endOf(ctx)}, call.Pos)
		isWanted := &interp.Unknown{Pos: call.Pos} // the caller may have called it off
		return m.If(isWanted, call.Pos, func() interp.Value { return m.Apply(call.Arg(1), call.Pos) }, nil)
	})
	task.Holds = call.Args
	m.Spawn(&trace.Thread{Kind: trace.Goroutine, Via: "context.AfterFunc"}, task, call.Pos)
}

// takesContext reports whether a call's first argument is a context. The result of a function without an outline has no type.
func (c *Contexts) takesContext(call *Call) bool {
	for _, alternative := range interp.Alternatives(call.Arg(0)) {
		object, _ := alternative.(*interp.Object)
		if _, known := c.links[object]; known {
			return true
		}
	}
	return interp.TypeSymbol(call.ArgType(0)) == interp.Symbol{Pkg: "context", Name: "Context"}
}

func (c *Contexts) method(call *Call) interp.Value {
	switch call.Symbol.Short() {
	case "Done":
		return &interp.Object{Pos: call.Pos, Event: c.endOf(call.Recv)}
	case "Value":
		return c.value(call.Recv, c.m.Boxed(call.Arg(0), call.ArgType(0)), call.Pos)
	}
	// Code that goes on after a test of Err has, in effect, waited for the context.
	c.m.RecordCall(trace.Log, call.Symbol.Short(), &interp.Call{Pos: call.Pos, Args: []interp.Value{call.Recv}})
	if call.Symbol.Short() == "Err" {
		return &interp.Unknown{Pos: call.Pos, ErrOf: c.endOf(call.Recv)}
	}
	return call.Nothing()
}

func (c *Contexts) endOf(ctx interp.Value) *trace.Event {
	event := c.m.EventOf(ctx)
	event.Context = true
	return event
}

func (c *Contexts) value(ctx, key interp.Value, pos token.Pos) interp.Value {
	return c.m.Each(ctx, func(ctx interp.Value) interp.Value {
		object, _ := ctx.(*interp.Object)
		from, known := c.links[object]
		switch {
		case interp.NeverSet(ctx) && c.isOwnKey(key):
			return ctx
		case !known:
			c.m.Escape(ctx, &interp.Escape{Own: true, Pos: pos})
			return interp.Derived(pos, ctx)
		case from.key == nil:
			return c.value(from.parent, key, pos)
		}
		matches := c.m.Equal(key, from.key)
		if holds, sure := interp.Constant(matches); sure && holds.True() {
			return from.value
		}
		return c.m.Choose(matches, from.value, c.value(from.parent, key, pos))
	})
}

// isOwnKey reports whether no library can have stored a value under key.
func (c *Contexts) isOwnKey(key interp.Value) bool {
	box, ok := key.(*interp.Box)
	return ok && box.Type != nil && !c.m.IsLibraryType(box.Type)
}

// Escaped lets the values of a context escape with it. A library lacks the keys, but may hand the context to a callback.
func (c *Contexts) Escaped(object *interp.Object, how *interp.Escape) {
	from, known := c.links[object]
	if !known || !how.Own && !knowledge.MayPassContextOn(knowledge.Symbol(how.Via)) {
		return
	}
	own := *how
	own.Own = true
	c.m.Escape(interp.Tuple(from.parent, from.value), &own)
}

// cancelable returns a context, and a function that ends it.
func (c *Contexts) cancelable(ctx *interp.Object) interp.Value {
	cancel := interp.Native(func(call *interp.Call) interp.Value {
		keepErrors(c.m, call) // for context.Cause
		c.m.Fire(ctx, trace.Fire, call.Pos, "cancel")
		return nil
	})
	cancel.Fires, ctx.Event.Cancelable = true, true
	return interp.Tuple(ctx, cancel)
}

// catchesTermination reports whether the signals after the first argument include SIGTERM, or may.
func catchesTermination(m *interp.Machine, call *Call) bool {
	const sigterm = 15
	for _, signal := range call.Args[min(1, len(call.Args)):] {
		switch signal := m.Unbox(signal).(type) {
		case *interp.Const:
			if signal.Int == sigterm {
				return true
			}
		case *interp.Unknown:
			if !signal.IsSymbol() || signal.From.Name == "SIGTERM" {
				return true
			}
		default:
			return true
		}
	}
	return len(call.Args) <= 1
}
