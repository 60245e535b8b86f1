package libs

import (
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// controllerRuntime describes controller-runtime's manager, and multicluster-runtime's, which wraps it.
func controllerRuntime() Descriptor {
	return Descriptor{
		Library: managerLibrary,
		Calls:   map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.NewManager: newManager, knowledge.WrapManager: wrapManager},
	}
}

func managerLibrary(build Build) election.Library {
	versions := build.Versions
	version := versions.ControllerRuntime
	lacks := func(since string) string {
		if version.Before(since) {
			return since
		}
		return ""
	}
	effect := func(releasesAtOnce, neverReleases bool) election.GraceEffect {
		switch {
		case releasesAtOnce:
			return election.ReleasesDuringWork
		case neverReleases:
			return election.NeverReleases
		}
		return election.ReleasesAfterWork
	}
	return election.Library{
		API: "manager", Module: "controller-runtime", Version: string(version),
		Fields: [...]string{
			"LeaderElection", "LeaderElectionReleaseOnCancel", "LeaderElectionID", "LeaderElectionNamespace",
			"LeaseDuration", "RenewDeadline", "RetryPeriod", "LeaderElectionResourceLock",
		},
		DefaultsLock: true, DefaultLockUnsure: version == "", DefaultsNamespace: true, DefaultsID: version.Before(knowledge.ManagerRequiresID),
		ReleaseSwitch:      "LeaderElectionReleaseOnCancel",
		ReleaseSince:       lacks(knowledge.ManagerHasRelease),
		AwaitsReleaseSince: lacks(knowledge.ManagerAwaitsRelease),
		StopsWorkSince:     lacks(knowledge.ManagerAwaitsReconciles),
		StopsWork:          version.AtLeast(knowledge.ManagerAwaitsReconciles),
		ZeroGrace:          effect(versions.ReleasesWithoutWaiting(0), versions.NeverReleases(0)),
		NegativeGrace:      effect(versions.ReleasesWithoutWaiting(-1), false),
		ReturnsOnLoss:      true,
	}
}

func newManager(e *Entry) interp.Value {
	m, options := e.M, e.Arg(e.Options)
	site := e.newSite(e.Call.Call)
	site.Literal = literalOf(options)
	for key, field := range site.Library.Fields {
		site.Settings[key] = m.Field(options, field)
	}
	for _, key := range election.Timings() {
		site.Settings[key].Value = e.optional(site.Settings[key].Value, defaultTiming(knowledge.ManagerTimings(), key), e.Pos)
	}
	e.defaultIfEmpty(site, election.Lock, e.Versions.DefaultManagerLock())
	if site.Library.DefaultsID {
		e.defaultIfEmpty(site, election.ID, knowledge.DefaultManagerID)
	}
	site.GracefulTimeout = m.Field(options, "GracefulShutdownTimeout")
	site.GracefulTimeout.Value = e.optional(site.GracefulTimeout.Value, interp.Zero{}, e.Pos)
	if custom := m.Field(options, "LeaderElectionResourceLockInterface"); !interp.NeverSet(custom.Value) && custom.Pos.IsValid() {
		site.CustomLock = true
		e.readLock(site, custom)
	}
	if config := m.Field(options, "LeaderElectionConfig"); config.Pos.IsValid() {
		site.OwnCluster = slices.ContainsFunc(interp.Alternatives(config.Value), func(v interp.Value) bool {
			made, ok := v.(*interp.Unknown)
			return ok && made.From.Pkg == knowledge.ClientGo+"/tools/clientcmd"
		})
	}
	e.readProbes(site, options)
	e.shareManagersLimiter(site, e.Arg(0), m.Field(options, "LeaderElectionConfig"))
	// The manager runs the functions among its options, and changes none of their data.
	how := models.EscapeTo(e.Symbol, e.Call)
	how.ReadOnly = true
	m.Escape(options, how)
	if e.Options > 1 { // multicluster-runtime's provider and options
		e.keep(append(e.boxedArgs(e.Options+1), m.Boxed(e.Arg(1), e.ArgType(1)))...)
	}

	stopping := &trace.Event{} // ends the context of the runnables
	site.Handle = &interp.Object{Type: interp.Symbol{Pkg: knowledge.Manager, Name: "Manager"}, Pos: e.Pos}
	site.Handle.Method = func(call *interp.Call) interp.Value {
		switch call.Callee.Short() {
		case "Start":
			campaign := &Campaign{Given: call.Arg(0), Context: m.EventOf(call.Arg(0)), Work: stopping, End: m.Mark(call.Pos, "Start")}
			stopping.Parents, site.Campaigns = append(stopping.Parents, campaign.Context), append(site.Campaigns, campaign)
			return &interp.Unknown{Pos: call.Pos}
		case "Add":
			return e.addRunnable(site, call, stopping)
		case "AddReadyzCheck":
			e.addCheck(site, call, site.Standby.readyPath)
		case "AddHealthzCheck":
			e.addCheck(site, call, site.Standby.livePath)
		case "Elected":
			return &interp.Object{Pos: call.Pos, Event: site.Standby.Elected}
		case "GetLocalManager":
			return site.Handle
		case "GetManager": // it has another cluster's clients, and the Add and Start of this manager
			return interp.Tuple(site.Handle, &interp.Unknown{Pos: call.Pos})
		}
		return nil
	}
	return interp.Tuple(site.Handle, e.Nothing())
}

// wrapManager models WithMultiCluster. The wrapper's Add and Start are the manager's, so the manager stands for it.
func wrapManager(e *Entry) interp.Value {
	e.keep(e.boxedArgs(1)...)
	return interp.Tuple(e.Arg(0), e.Nothing())
}

// addRunnable runs a runnable of own source. It leaves any other to the model of unknown calls.
func (e *Entry) addRunnable(site *Site, call *interp.Call, stopping *trace.Event) interp.Value {
	m := e.M
	boxed := m.Boxed(call.Arg(0), call.ArgType(0))
	runnable := Runnable{Pos: call.Pos, Stack: m.Stack()}
	if box, ok := boxed.(*interp.Box); ok {
		runnable.Type = interp.TypeSymbol(box.Type).Name
	}
	start := m.Method(boxed, nil, "Start")
	if fn, isFunc := m.Unbox(boxed).(*interp.Func); isFunc && start == nil {
		start = fn
	}
	if start == nil {
		e.addWatcher(site, call)
		site.Runnables = append(site.Runnables, runnable)
		return nil
	}
	runnable.LeaderOnly, runnable.ByDefault = e.leaderOnly(boxed, call), m.Method(boxed, nil, "NeedLeaderElection") == nil
	runnable.Thread = &trace.Thread{Kind: trace.Callback, Managed: true, Once: true, Via: knowledge.Manager + ".Manager.Add"}
	site.Runnables = append(site.Runnables, runnable)
	if runnable.LeaderOnly == election.Yes {
		site.Standby.leads(m, start, runnable.Thread)
	} else {
		site.Standby.common = append(site.Standby.common, ownFunctions(m, start)...)
	}
	m.Spawn(runnable.Thread, start, call.Pos, e.Contexts.New(stopping, &interp.Unknown{Pos: call.Pos}, call.Pos))
	return &interp.Unknown{Pos: call.Pos}
}

func (e *Entry) leaderOnly(runnable interp.Value, call *interp.Call) election.Answer {
	method := e.M.Method(runnable, nil, "NeedLeaderElection")
	if method == nil {
		if box, ok := runnable.(*interp.Box); ok && e.M.EmbedsLibraryType(box.Type) {
			return election.Unsure
		}
		return election.Yes
	}
	switch needs, known := interp.Constant(e.M.Apply(method, call.Pos)); {
	case !known:
		return election.Unsure
	case needs.True():
		return election.Yes
	}
	return election.No
}
