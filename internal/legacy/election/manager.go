package election

import (
	"go/token"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// ManagerField returns the field of manager.Options for a setting.
func ManagerField(key Key) string {
	return [...]string{"LeaderElection", "LeaderElectionReleaseOnCancel", "LeaderElectionID", "LeaderElectionNamespace",
		"LeaseDuration", "RenewDeadline", "RetryPeriod", "LeaderElectionResourceLock"}[key]
}

func (r *Run) newManager(call *flow.Call, arg int) flow.Value {
	m, options := r.machine, call.Arg(arg)
	site := r.newSite(Manager, call)
	if s, ok := options.(*flow.Struct); ok {
		site.Literal = s.Literal
	}
	for key := range NumKeys {
		site.Settings[key] = setting(m.Field(options, ManagerField(key)))
	}
	for key, fallback := range defaultTimings(knowledge.ManagerTimings()) {
		site.Settings[key].Value = flow.Or(m.Optional(site.Settings[key].Value, call.Pos), fallback)
	}
	site.defaultIfEmpty(Lock, site.Versions.DefaultManagerLock())
	if site.Versions.ControllerRuntime.Before(knowledge.ManagerRequiresID) {
		site.defaultIfEmpty(ID, knowledge.DefaultManagerID)
	}
	site.GracefulTimeout = setting(m.Field(options, "GracefulShutdownTimeout"))
	site.GracefulTimeout.Value = m.Optional(site.GracefulTimeout.Value, call.Pos)
	lock := m.Field(options, "LeaderElectionResourceLockInterface")
	if _, unset := lock.Value.(*flow.Zero); !unset && lock.Pos.IsValid() {
		site.CustomLock = true
		site.readLock(lock)
	}
	m.Callback(options, call)

	stopping := &flow.Event{} // the context of the runnables
	manager := r.object(knowledge.Manager, "Manager", call.Pos, func(method *flow.Call) (flow.Value, bool) {
		switch {
		case method.Callee.Short() == "Start":
			ctx := flow.EventOf(method.Arg(0))
			stopping.Parents = append(stopping.Parents, ctx)
			site.campaigns = append(site.campaigns, &campaign{site: site, context: ctx, end: m.Mark(method.Pos, "Start")})
		case method.Callee.Short() == "Add" && m.Method(method.Arg(0), "Start") != nil:
			m.Spawn(&flow.Thread{Kind: flow.Callback, Via: method.Callee}, m.Method(method.Arg(0), "Start"), method.Pos, flow.NewContext(stopping, method.Pos))
		default:
			return nil, false
		}
		return &flow.Unknown{Pos: method.Pos}, true
	})
	return flow.Tuple(manager, &flow.Unknown{Pos: call.Pos})
}

// defaultIfEmpty gives a string setting the library's value where the code leaves it empty.
func (s *Site) defaultIfEmpty(key Key, value string) {
	fallback := libraryDefault(flow.String(value, token.NoPos))
	current := &s.Settings[key]
	if c, ok := current.Value.(*flow.Const); ok && c.IsZero() {
		current.Value = fallback
	}
	current.Value = flow.Or(current.Value, fallback)
}

func (r *Run) become(call *flow.Call, arg int) {
	site := r.newSite(Become, call)
	site.guarded = true
	site.Settings[ID] = argument(call, arg)
	site.defaultIfEmpty(Lock, "configmaps")
}
