package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// A lock holds the settings of one of client-go's locks, which managers and library-go use too.
type lock struct{ typ, namespace, name, identity, client interp.Field }

func (r *Run) newLock(settings lock, pos token.Pos) interp.Value {
	object := &interp.Object{Type: interp.Symbol{Pkg: knowledge.ResourceLock, Name: "Interface"}, Pos: pos}
	if r.locks == nil {
		r.locks = map[*interp.Object]lock{}
	}
	r.locks[object] = settings
	return object
}

func (r *Run) makeLock(maker knowledge.LockMaker, call *models.Call) interp.Value {
	if maker.Completes != "" {
		return interp.Tuple(r.completeConfig(call, maker.Completes), call.Nothing())
	}
	// The oldest versions take one client less.
	config := min(maker.Config, len(call.Args)-1)
	settings := lock{argument(call.Call, 0), argument(call.Call, 1), argument(call.Call, 2), r.M.Field(call.Arg(config), "Identity"), argument(call.Call, config-1)}
	return interp.Tuple(r.newLock(settings, call.Pos), call.Nothing())
}

// completeConfig models library-go's functions that make a whole LeaderElectionConfig.
func (r *Run) completeConfig(call *models.Call, lockType string) interp.Value {
	m, source := r.M, call.Arg(1)
	identity := argument(call.Call, 3)
	identity.Value = m.OrIfZero(identity.Value, call.Nothing())
	typ := interp.Field{Value: interp.String(lockType, call.Pos)}

	config := m.PointerTo(interp.Zero{})
	set := func(field string, v interp.Value) { m.Store(m.FieldAddress(config, field), v, call.Pos) }
	set("Lock", r.newLock(lock{typ, m.Field(source, "Namespace"), m.Field(source, "Name"), identity, interp.Field{Value: call.Nothing()}}, call.Pos))
	set("ReleaseOnCancel", writtenAt(r.buildOf(call.Symbol.Pkg).releases(), call.Pos))
	for _, key := range election.Timings() {
		set(timingField(key), m.Field(source, timingField(key)+".Duration").Value)
	}
	set("Callbacks.OnStoppedLeading", interp.Native(func(*interp.Call) interp.Value {
		m.Exit(call.Pos, "library-go's OnStoppedLeading")
		return nil
	}))
	return m.Peek(config)
}

// readLock takes a site's lock settings from a resourcelock.Interface.
func (r *Run) readLock(site *Site, field interp.Field) {
	read := func(part func(lock) interp.Field) interp.Field {
		var pos token.Pos
		value := r.M.Each(field.Value, func(v interp.Value) interp.Value {
			if interp.NeverSet(v) {
				return nil // no election starts without one
			}
			found := part(r.settingsOf(v, field.Pos))
			if !pos.IsValid() {
				pos = found.Pos
			}
			return found.Value
		})
		return interp.Field{Value: value, Pos: pos}
	}
	site.Settings[election.Lock] = read(func(l lock) interp.Field { return l.typ })
	site.Settings[election.Namespace] = read(func(l lock) interp.Field { return l.namespace })
	site.Settings[election.ID] = read(func(l lock) interp.Field { return l.name })
	site.Identity = read(func(l lock) interp.Field { return l.identity })
	r.shareClientsLimiter(site, read(func(l lock) interp.Field { return l.client }).Value)
}

func (r *Run) settingsOf(v interp.Value, pos token.Pos) lock {
	m := r.M
	unknown := interp.Field{Value: &interp.Unknown{Pos: pos}}
	switch v := v.(type) {
	case *interp.Object:
		if settings, ok := r.locks[v]; ok {
			return settings
		}
	case *interp.Box:
		if typ, meta, ok := knowledge.LockLiteral(knowledge.Symbol(interp.TypeSymbol(v.Type))); ok {
			if literal := literalOf(m.Content(v)); literal != nil {
				pos = literal.Pos
			}
			return lock{
				interp.Field{Value: interp.String(typ, pos), Pos: pos},
				m.Field(v, meta+".Namespace"), m.Field(v, meta+".Name"), m.Field(v, "LockConfig.Identity"), m.Field(v, "Client"),
			}
		}
	case *interp.Unknown:
		unknown.Value = &interp.Unknown{Kind: v.Kind, Pos: v.Pos, Inputs: []interp.Value{v}, Missed: v.Missed}
	}
	return lock{unknown, unknown, unknown, unknown, unknown}
}
