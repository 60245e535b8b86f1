package libs

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// This file notes what a manager is given that a standby needs too: its checks and its certificates.

// A Standby is the draft of an election.Standby.
type Standby struct {
	// Threads are the runs of the own functions that only the leader starts.
	Threads []*trace.Thread
	// Barrier is a call that returns only on the leader, and Elected an event that fires only there. Either may be nil.
	Barrier *trace.Step
	Elected *trace.Event
	// Made is where a manager binds Addresses. It serves them once it is started.
	Made      *trace.Step
	Addresses []interp.Value
	Checks    []models.Route
	// Watchers are the calls that add a watcher of a webhook's certificate, which then runs on the leader alone.
	Watchers []*trace.Step

	// work holds the functions that are started on the leader, and common those that may be on a standby.
	work, common        []ast.Node
	readyPath, livePath string
}

// A Rotator is one of certificates that runs on the leader alone, and that something waits for.
type Rotator struct {
	*trace.Step
	// NamesWebhooks is set if it is told of any.
	NamesWebhooks bool
}

// LeadersWork returns the own functions that the library starts on the leader alone.
func (s *Standby) LeadersWork() (work []ast.Node) {
	for _, function := range s.work {
		// Runnables of one type may differ in their need of the lease.
		if !slices.Contains(s.common, function) {
			work = append(work, function)
		}
	}
	return work
}

// leads notes a function that is started on the leader.
func (s *Standby) leads(m *interp.Machine, work interp.Value, thread *trace.Thread) {
	s.Threads, s.work = append(s.Threads, thread), append(s.work, ownFunctions(m, work)...)
}

func ownFunctions(m *interp.Machine, v interp.Value) (functions []ast.Node) {
	for _, alternative := range interp.Alternatives(m.Unbox(v)) {
		if fn, ok := alternative.(*interp.Func); ok && fn.Decl() != nil {
			functions = append(functions, fn.Syntax())
		}
	}
	return functions
}

func (e *Entry) readProbes(site *Site, options interp.Value) {
	m, standby := e.M, &site.Standby
	standby.Made, standby.Elected = m.Record(trace.Log, e.Pos, "New"), &trace.Event{Opaque: true}
	for _, field := range []string{"HealthProbeBindAddress", "MetricsBindAddress", "Metrics.BindAddress"} {
		if address := m.Field(options, field); address.Pos.IsValid() {
			standby.Addresses = append(standby.Addresses, address.Value)
		}
	}
	path := func(field, fallback string) string {
		if name := m.Field(options, field); name.Pos.IsValid() {
			text, _ := interp.Text(name.Value)
			return text
		}
		return fallback
	}
	standby.readyPath, standby.livePath = path("ReadinessEndpointName", "/readyz"), path("LivenessEndpointName", "/healthz")
}

func (e *Entry) addCheck(site *Site, call *interp.Call, path string) {
	step := e.M.Record(trace.Log, call.Pos, call.Callee.Short())
	site.Standby.Checks = append(site.Standby.Checks, models.Route{Step: step, Path: path, Handler: models.OwnHandler(e.M, call, 1)})
}

// Observe is told of a library call before it is made.
func (r *Run) Observe(symbol knowledge.Symbol, call *models.Call) {
	switch {
	case symbol == knowledge.AddRotator():
		r.addRotator(call)
	case knowledge.KeepsLimiter(symbol):
		r.noteConfig(symbol, call)
	}
}

func (r *Run) addRotator(call *models.Call) {
	field := func(name string) interp.Field { return models.LastStored(r.M, call.Arg(1), name) }
	needs := field("RequireLeaderElection")
	// Without IsReady, the leader may just keep a Secret up to date for all.
	if always, _ := interp.Constant(needs.Value); always.True() && field("IsReady").Pos.IsValid() {
		r.Rotators = append(r.Rotators, Rotator{r.M.Record(trace.Log, needs.Pos, "AddRotator"), field("Webhooks").Pos.IsValid()})
	}
}

// Assigned is told of each store to a field. It notes limiters, and the watchers whose certificate a webhook server presents.
func (r *Run) Assigned(a interp.Assignment) {
	if a.Name == knowledge.LimiterField {
		r.LimiterOwners = append(r.LimiterOwners, a.Owner)
	}
	if a.Name != "GetCertificate" || !strings.HasPrefix(r.M.Thread().Via, knowledge.Webhook+".") {
		return
	}
	for _, alternative := range interp.Alternatives(a.Value) {
		if method, ok := alternative.(*interp.Func); ok {
			r.presented = append(r.presented, watchersIn(method.Receiver())...)
		}
	}
}

func (e *Entry) addWatcher(site *Site, call *interp.Call) {
	watchers := watchersIn(e.M.Unbox(call.Arg(0)))
	if len(watchers) == 0 || !site.Versions.ControllerRuntime.Before(knowledge.CertWatcherOnStandby) {
		return
	}
	step := e.M.Record(trace.Log, call.Pos, "Add")
	e.late = append(e.late, func() {
		if slices.Contains(e.presented, watchers[0]) {
			site.Standby.Watchers = append(site.Standby.Watchers, step)
		}
	})
}

// watchersIn returns where each certificate watcher that a value may be is made.
func watchersIn(v interp.Value) (made []token.Pos) {
	for _, alternative := range interp.Alternatives(v) {
		u, ok := alternative.(*interp.Unknown)
		if ok && u.From == (interp.Symbol{Pkg: knowledge.CertWatcher, Name: "New"}) {
			made = append(made, u.Pos)
		} else if ok && u.Prior != nil {
			made = append(made, watchersIn(u.Prior)...)
		}
	}
	return made
}
