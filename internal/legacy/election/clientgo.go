package election

import (
	"go/token"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// An elector is a client-go site with its configuration.
type elector struct {
	site   *Site
	config flow.Value
}

func (r *Run) newElector(call *flow.Call, arg int) elector {
	m, config := r.machine, call.Arg(arg)
	site := r.newSite(ClientGo, call)
	site.guarded = true
	if s, ok := config.(*flow.Struct); ok {
		site.Literal = s.Literal
	}
	site.Settings[Release] = setting(m.Field(config, "ReleaseOnCancel"))
	for _, key := range Timings() {
		site.Settings[key] = setting(m.Field(config, timingField(key)))
	}
	site.readLock(m.Field(config, "Lock"))
	return elector{site, config}
}

func (r *Run) electorObject(call *flow.Call, arg int) flow.Value {
	e := r.newElector(call, arg)
	e.site.elector = r.object(knowledge.LeaderElection, "LeaderElector", call.Pos, func(method *flow.Call) (flow.Value, bool) {
		if method.Callee.Short() != "Run" {
			e.site.polled = true
			return nil, false
		}
		e.campaign(method, method.Arg(0))
		return &flow.Unknown{Pos: method.Pos}, true
	})
	return flow.Tuple(e.site.elector, &flow.Unknown{Pos: call.Pos})
}

func (e elector) campaign(call *flow.Call, ctx flow.Value) {
	m := e.site.Run.machine
	started, stopped := m.Field(e.config, "Callbacks.OnStartedLeading"), m.Field(e.config, "Callbacks.OnStoppedLeading")
	c := e.site.lead(call, flow.EventOf(ctx), started.Value)
	c.onStopped = stopped.Pos
	c.stopped = &flow.Thread{Kind: flow.Goroutine, Label: callbackLabel}
	m.Spawn(c.stopped, stopped.Value, call.Pos)
	for _, field := range []string{"WatchDog", "Recovery"} {
		if _, unset := m.Field(e.config, field).Value.(*flow.Zero); !unset {
			c.supervised = true
		}
	}
	// Another callback may be the one that stops the work.
	if onNew := m.Field(e.config, "Callbacks.OnNewLeader"); onNew.Pos.IsValid() {
		c.observer = &flow.Thread{Kind: flow.Goroutine, Label: callbackLabel}
		m.Spawn(c.observer, onNew.Value, call.Pos)
	}
}

// lead runs the leader's work, and then marks the end of the election.
func (s *Site) lead(call *flow.Call, ctx *flow.Event, work flow.Value) *campaign {
	m := s.Run.machine
	c := &campaign{site: s, context: ctx, leading: &flow.Thread{Kind: flow.Goroutine, Label: callbackLabel}}
	fn, known := work.(*flow.Func)
	c.obeysContext = !known || fn.Uses(0)
	m.Spawn(c.leading, work, call.Pos, flow.NewContext(&flow.Event{Parents: []*flow.Event{ctx}}, call.Pos))
	c.end = m.Mark(call.Pos, call.Callee.Short())
	s.campaigns = append(s.campaigns, c)
	return c
}

// madeLock is the type given to what resourcelock.New returns.
func madeLock() knowledge.Symbol {
	return knowledge.Symbol{Pkg: knowledge.ResourceLock, Name: "Interface"}
}

// lockParts are the settings that a lock holds.
type lockParts struct{ typ, namespace, name, identity flow.Field }

func (r *Run) newLock(parts lockParts, pos token.Pos) flow.Value {
	lock := flow.NewObject(madeLock(), pos)
	r.locks[lock] = parts
	return lock
}

func (r *Run) makeLock(maker knowledge.LockMaker, call *flow.Call) flow.Value {
	m := r.machine
	arg := func(i int) flow.Field { return flow.Field{Value: call.Arg(i), Pos: call.ArgPos(i)} }
	failure := &flow.Unknown{Pos: call.Pos}
	if !maker.Complete {
		return flow.Tuple(r.newLock(lockParts{arg(0), arg(1), arg(2), m.Field(call.Arg(maker.Config), "Identity")}, call.Pos), failure)
	}
	source := call.Arg(1)
	identity := arg(3)
	identity.Value = m.OrIfZero(identity.Value, &flow.Unknown{Pos: call.Pos})
	lock := r.newLock(lockParts{flow.Field{Value: flow.String("leases", call.Pos)}, m.Field(source, "Namespace"), m.Field(source, "Name"), identity}, call.Pos)

	config := m.PointerTo(flow.NewStruct(knowledge.Symbol{Pkg: knowledge.LeaderElection, Name: "LeaderElectionConfig"}))
	m.SetField(config, "Lock", lock, call.Pos)
	m.SetField(config, "ReleaseOnCancel", constant(flow.Bool(true), call.Pos), call.Pos)
	for _, key := range Timings() {
		m.SetField(config, timingField(key), m.Field(source, timingField(key)+".Duration").Value, call.Pos)
	}
	m.SetField(config, "Callbacks.OnStoppedLeading", flow.Native(func(*flow.Call) flow.Value {
		m.Exit(call.Pos, "library-go's OnStoppedLeading")
		return failure
	}), call.Pos)
	return flow.Tuple(m.Load(config), failure)
}

func (s *Site) readLock(lock flow.Field) {
	parts := s.Run.partsOf(lock.Value, lock.Pos)
	s.Settings[Lock], s.Settings[Namespace], s.Settings[ID] = setting(parts.typ), setting(parts.namespace), setting(parts.name)
	s.Identity = setting(parts.identity)
}

func (r *Run) partsOf(lock flow.Value, pos token.Pos) lockParts {
	m := r.machine
	if choice, ok := lock.(*flow.Choice); ok {
		if _, null := choice.Then.(*flow.Zero); null {
			return r.partsOf(choice.Else, pos)
		}
		if _, null := choice.Else.(*flow.Zero); null {
			return r.partsOf(choice.Then, pos)
		}
		a, b := r.partsOf(choice.Then, pos), r.partsOf(choice.Else, pos)
		either := func(x, y flow.Field) flow.Field {
			return flow.Field{Value: m.Choose(choice.Cond, x.Value, y.Value), Pos: x.Pos}
		}
		return lockParts{either(a.typ, b.typ), either(a.namespace, b.namespace), either(a.name, b.name), either(a.identity, b.identity)}
	}
	if parts, ok := r.locks[lock]; ok {
		return parts
	}
	held := m.Load(lock)
	if typ, meta, ok := knowledge.LockLiteral(m.LibraryType(held)); ok {
		at := pos
		if s, ok := held.(*flow.Struct); ok && s.Literal != nil {
			at = s.Literal.Pos()
		}
		return lockParts{flow.Field{Value: flow.String(typ, at), Pos: at},
			m.Field(held, meta+".Namespace"), m.Field(held, meta+".Name"), m.Field(held, "LockConfig.Identity")}
	}
	unknown := flow.Field{Value: &flow.Unknown{Pos: pos}}
	if u, ok := lock.(*flow.Unknown); ok {
		unknown.Value = u
	}
	return lockParts{unknown, unknown, unknown, unknown}
}
