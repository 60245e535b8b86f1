package election

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/flow"
	"github.com/lelint/lelint/internal/knowledge"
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

// CanElect reports whether election can be on.
func (s *Site) CanElect() bool { return s.canElect }

// CanBe reports whether a switch can have the given value when the program is started with inputs.
func (s *Site) CanBe(key Key, value bool, inputs flow.Inputs) bool {
	can := false
	complete := s.Run.machine.Explore(s.pathFor(key), inputs, func(w *flow.World) { can = can || w.Holds(s.Settings[key].Value) == value })
	return can || !complete
}

// pathFor returns what may be taken for granted about a setting. A guard is not evidence for itself.
func (s *Site) pathFor(key Key) *flow.Guard {
	if key == Enabled && s.guarded {
		return nil
	}
	return s.path
}

// Fixed reports whether every origin of a setting is compiled in.
func (s *Site) Fixed(key Key) bool {
	return !slices.ContainsFunc(s.Settings[key].Origins, func(o flow.Origin) bool { return !o.Fixed() })
}

// Unset reports whether the code never sets a setting.
func (s *Site) Unset(key Key) bool {
	return !s.Settings[key].Pos.IsValid() && !slices.ContainsFunc(s.Settings[key].Origins, func(o flow.Origin) bool { return o.Kind != flow.Unset })
}

// Configurable reports whether anything but a rebuild may change a setting. A
// flag that is meant to but does not counts: that is another mistake.
func (s *Site) Configurable(key Key) bool {
	return !s.Fixed(key) || len(flow.EarlyReads(s.Settings[key].Value)) > 0 ||
		slices.ContainsFunc(s.Run.machine.Inputs(s.Settings[key].Value), func(o flow.Origin) bool { return o.Kind != flow.Opaque })
}

// An Outcome is one value that a setting takes while election is on.
type Outcome struct {
	flow.Scalar
	Known bool
	// Origins are those of this value alone.
	Origins []flow.Origin
}

// Outcomes returns the values of v, a setting of the site, when the program is started with inputs.
func (s *Site) Outcomes(v flow.Value, inputs flow.Inputs) []Outcome {
	var outcomes []Outcome
	m := s.Run.machine
	complete := m.Explore(s.path, inputs, func(w *flow.World) {
		if w.Holds(s.Settings[Enabled].Value) {
			value, known := w.Eval(v)
			outcomes = append(outcomes, Outcome{value, known, w.Origins(v)})
		}
	})
	if !complete {
		return []Outcome{{Origins: []flow.Origin{{}}}}
	}
	return outcomes
}

// Defaults are the inputs of a program whose flags have their defaults, but for any switch.
func Defaults() flow.Inputs { return flow.Inputs{Started: true, AnySwitches: true} }

// Label names a position for a message.
func (s *Site) Label(pos token.Pos) string { return s.Run.Entry.File.Pkg.Program.Label(pos) }

// At returns a place at pos, or at the site if pos is NoPos.
func (s *Site) At(pos token.Pos) Place {
	if !pos.IsValid() {
		return s.Place
	}
	return Place{pos, s.Stack}
}
