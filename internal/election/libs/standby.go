package libs

import (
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
	// Work holds the own functions that only the leader runs, and Threads their runs.
	Work    []*interp.Func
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

	readyPath, livePath string
}

// A Rotator is one of certificates that runs on the leader alone, and that something waits for.
type Rotator struct {
	*trace.Step
	// NamesWebhooks is set if it is told of any.
	NamesWebhooks bool
}

// leads notes that only the leader runs a function.
func (s *Standby) leads(m *interp.Machine, work interp.Value, thread *trace.Thread) {
	s.Threads = append(s.Threads, thread)
	for _, alternative := range interp.Alternatives(m.Unbox(work)) {
		if fn, ok := alternative.(*interp.Func); ok && fn.Decl() != nil {
			s.Work = append(s.Work, fn)
		}
	}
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

// Assigned is told of each store to a field. It notes the watchers whose certificate a webhook server presents.
func (r *Run) Assigned(a interp.Assignment) {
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
