package models

import (
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// Groups models sync.WaitGroup and errgroup.Group: which goroutines a Wait is for, and whose failure ends a context.
type Groups struct {
	m        *interp.Machine
	contexts *Contexts
	// inVariables holds the groups that are zero values, and withContext those that errgroup has made.
	inVariables map[interp.Address]*group
	withContext map[*interp.Object]*group
}

type group struct {
	trace.Group
	// ctx is the context that a failure ends, or nil.
	ctx *interp.Object
}

// NewGroups returns the model for one run.
func NewGroups(m *interp.Machine, contexts *Contexts) *Groups {
	return &Groups{m: m, contexts: contexts, inVariables: map[interp.Address]*group{}, withContext: map[*interp.Object]*group{}}
}

// Call implements Model.
func (g *Groups) Call(call *Call) interp.Value {
	m := g.m
	switch call.Role {
	case knowledge.GroupContext:
		ctx := g.contexts.Child(m.Boxed(call.Arg(0), call.ArgType(0)), call.Pos)
		ctx.Event.Opaque, ctx.Event.OfGroup = true, true
		object := &interp.Object{Type: interp.Symbol{Pkg: call.Symbol.Pkg, Name: "Group"}, Pos: call.Pos}
		g.withContext[object] = newGroup(ctx)
		return interp.Tuple(object, ctx)
	case knowledge.RunsInGroup:
		g.start(call)
	case knowledge.JoinsGroup:
		g.count(g.at(call.Recv), call.Arg(0), m.Record(trace.Local, call.Pos, "Add").Repeats)
	case knowledge.LeavesGroup:
		g.leave(g.at(call.Recv), call)
	case knowledge.AwaitsGroup:
		end := &trace.Event{Opaque: true}
		if known := g.at(call.Recv); known != nil {
			end.Group = &known.Group
		}
		m.Wait(&interp.Object{Event: end}, call.Pos)
	default:
		return nil
	}
	return call.Nothing()
}

func newGroup(ctx *interp.Object) *group {
	return &group{Group: trace.Group{Members: map[*trace.Thread][]*trace.Step{}}, ctx: ctx}
}

// at returns the group that a receiver is, or nil if that is not known.
func (g *Groups) at(receiver interp.Value) *group {
	switch receiver := receiver.(type) {
	case *interp.Object:
		return g.withContext[receiver]
	case *interp.Pointer:
		if g.inVariables[receiver.Address()] == nil {
			g.inVariables[receiver.Address()] = newGroup(nil)
		}
		return g.inVariables[receiver.Address()]
	}
	return nil
}

func (*Groups) count(joined *group, delta interp.Value, repeats bool) {
	if joined == nil {
		return
	}
	value, known := interp.Constant(delta)
	n, whole := value.Duration()
	joined.Count, joined.Uncounted = joined.Count+int(n), joined.Uncounted || repeats || !known || !whole
}

func (g *Groups) start(call *Call) {
	m, joined := g.m, g.at(call.Recv)
	if joined != nil {
		joined.Uncounted = true // such a member is waited for in any case
	}
	task := interp.Native(func(*interp.Call) interp.Value {
		if joined != nil {
			joined.Members[m.Thread()] = nil
		}
		err := m.Apply(call.Arg(0), call.Pos)
		if joined != nil && joined.ctx != nil {
			m.IfFailed(err, call.Pos, func() { m.Fire(joined.ctx, trace.Fire, call.Pos, "cancel") })
		}
		if !m.Stopped() {
			g.leave(joined, call)
		}
		return nil
	})
	task.Holds = call.Args
	m.Spawn(&trace.Thread{Kind: trace.Goroutine, Via: call.Symbol.Pkg + "." + call.Symbol.Name}, task, call.Pos)
}

func (g *Groups) leave(joined *group, call *Call) {
	if joined == nil { // whoever waits for it is out of view
		g.m.Fire(call.Nothing(), trace.Fire, call.Pos, "Done")
		return
	}
	done := g.m.Record(trace.Local, call.Pos, "Done")
	joined.Members[done.Thread] = append(joined.Members[done.Thread], done)
}
