package election

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// An API is the library through which a site elects.
type API string

// The APIs.
const (
	Manager       API = "manager"
	ClientGo      API = "client-go"
	Become        API = "become"
	CSI           API = "csi"
	ControllerCmd API = "controllercmd"
)

// A Key names one of the eight settings.
type Key int

// The settings, in the order in which they are shown.
const (
	Enabled Key = iota
	Release
	ID
	Namespace
	Lease
	Renew
	Retry
	Lock
	NumKeys
)

// String returns the setting's name in JSON.
func (k Key) String() string {
	return [...]string{"enabled", "release_on_cancel", "id", "namespace", "lease_duration", "renew_deadline", "retry_period", "resource_lock"}[k]
}

// IsDuration reports whether the setting is one of the three timings.
func (k Key) IsDuration() bool { return k == Lease || k == Renew || k == Retry }

// A Setting is one value of a site.
type Setting struct {
	Value flow.Value
	// Pos is where the code sets it, or NoPos if it does not.
	Pos     token.Pos
	Origins []flow.Origin
}

// MaxSites is how often one entry point may reach a site.
const MaxSites = 1000

// A Site is a call that makes a manager or an elector, as one entry point reaches it.
type Site struct {
	Place
	API      API
	Run      *Run
	Versions knowledge.Versions
	Command  *flow.Command
	Settings [NumKeys]Setting
	// Identity is that of a client-go or CSI elector.
	Identity Setting
	// GracefulTimeout is that of a manager.
	GracefulTimeout Setting
	// CustomLock is set if a manager may be given a lock, which replaces its ID, namespace and lock type.
	CustomLock bool
	// Literal is the struct literal that the options grew from, if only one.
	Literal *ast.CompositeLit
	// Shutdowns has one entry for each call in view that runs the election.
	Shutdowns []*Shutdown

	path      *flow.Guard
	campaigns []*campaign
	// guarded is set if the conditions around the call are the on/off switch.
	guarded  bool
	canElect bool
	// elector is what NewLeaderElector returned; polled is set if it is asked who leads.
	elector *flow.Unknown
	polled  bool
}

func (r *Run) newSite(api API, call *flow.Call) *Site {
	m := r.machine
	site := &Site{
		Place: Place{namePos(call), m.Stack()}, API: api, Run: r, Command: m.Command(), path: m.Path(),
		Versions: knowledge.VersionsOf(r.Entry.File.Pkg.Versions),
	}
	for key := range site.Settings {
		site.Settings[key].Value = &flow.Zero{}
	}
	site.Settings[Enabled].Value = constant(flow.Bool(true), call.Pos)
	site.Identity.Value, site.GracefulTimeout.Value = &flow.Unknown{}, &flow.Zero{}
	r.Sites = append(r.Sites, site)
	m.Exhausted = m.Exhausted || len(r.Sites) > MaxSites
	return site
}

// namePos is the start of a call or, in a chain of calls, the name of its method.
func namePos(call *flow.Call) token.Pos {
	if call.Expr != nil {
		if selector, ok := call.Expr.Fun.(*ast.SelectorExpr); ok {
			if _, plain := selector.X.(*ast.Ident); !plain {
				return selector.Sel.Pos()
			}
		}
	}
	return call.Pos
}

func setting(field flow.Field) Setting { return Setting{Value: field.Value, Pos: field.Pos} }

func argument(call *flow.Call, i int) Setting {
	return Setting{Value: call.Arg(i), Pos: call.ArgPos(i)}
}

func constant(c *flow.Const, pos token.Pos) *flow.Const {
	c.Pos = pos
	return c
}

func libraryDefault(c *flow.Const) *flow.Const {
	c.Default = true
	return c
}

// defaultTimings returns a library's three durations by setting.
func defaultTimings(t knowledge.Timings) map[Key]flow.Value {
	return map[Key]flow.Value{
		Lease: libraryDefault(flow.Duration(t.Lease, token.NoPos)),
		Renew: libraryDefault(flow.Duration(t.Renew, token.NoPos)),
		Retry: libraryDefault(flow.Duration(t.Retry, token.NoPos)),
	}
}

// timingField is what most libraries call the field for a timing.
func timingField(key Key) string {
	return map[Key]string{Lease: "LeaseDuration", Renew: "RenewDeadline", Retry: "RetryPeriod"}[key]
}

// Timings lists the three timing settings.
func Timings() []Key { return []Key{Lease, Renew, Retry} }

// finish works out what can only be known once the run is over.
func (s *Site) finish() {
	m := s.Run.machine
	if s.guarded {
		s.Settings[Enabled] = s.guard()
	}
	for key := range s.Settings {
		s.Settings[key].Origins = m.Origins(s.Settings[key].Value, s.pathFor(Key(key)))
	}
	// A switch that a condition sets has that condition's inputs too.
	for _, key := range []Key{Enabled, Release} {
		current := &s.Settings[key]
		for _, input := range m.Inputs(current.Value) {
			known := input.Kind != flow.Opaque || s.Fixed(key)
			if known && !slices.ContainsFunc(current.Origins, func(o flow.Origin) bool { return o.Kind == input.Kind && o.Name == input.Name }) {
				current.Origins = append(current.Origins, input)
			}
		}
	}
	s.Identity.Origins = m.Origins(s.Identity.Value, s.path)
	s.canElect = !s.path.IsDead() && s.CanBe(Enabled, true, flow.Inputs{})
	for _, c := range s.campaigns {
		s.Shutdowns = append(s.Shutdowns, c.shutdown())
	}
}
