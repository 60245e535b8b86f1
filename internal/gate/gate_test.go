package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

func isGated(t *testing.T, decls, body string) bool {
	t.Helper()
	site := enginetest.Site(t, enginetest.Main(decls, body))
	return slices.ContainsFunc(site.Standby.Checks, func(check election.Check) bool { return check.Gate.IsValid() })
}

// elect is a statement that runs some code on the leader.
func elect(work string) string {
	return fmt.Sprintf(`leaderelection.RunOrDie(context.TODO(), leaderelection.LeaderElectionConfig{
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) { %s }}})`, work)
}

func handle(handler string) string {
	return fmt.Sprintf("http.HandleFunc(\"/readyz\", func(w http.ResponseWriter, r *http.Request) {\n%s\n})\n", handler)
}

func TestHandlers(t *testing.T) {
	const decls = `
var ready atomic.Bool
func isReady() bool { return ready.Load() }
func reply(w http.ResponseWriter, code int) { w.Header().Set("a", "b"); w.WriteHeader(code) }
func problem() error { if lib.Broken() { return errors.New("broken") }; if !isReady() { return fmt.Errorf("standby") }; return nil }`
	for handler, want := range map[string]bool{
		`if !ready.Load() { w.WriteHeader(503) }`:                                                               true,
		`if ready.Load() { w.WriteHeader(200); return }; http.Error(w, "no", http.StatusConflict)`:              true,
		`code := http.StatusOK; if !isReady() { code = http.StatusServiceUnavailable }; reply(w, code)`:         true,
		`switch { case lib.Broken(): reply(w, 500); case ready.Load(): reply(w, 200); default: reply(w, 503) }`: true,
		`var code = 503; if ready.Load() { code = 200 }; w.WriteHeader(code)`:                                   true,
		`if err := problem(); err != nil { reply(w, 500) }`:                                                     true,
		`w.Header().Set("a", "b"); if lib.Fine() && ready.Load() { return }; w.WriteHeader(500)`:                true,

		`if !ready.Load() { fmt.Fprintf(w, "retry in %d ms", 500) }`:                     false,
		`fmt.Fprint(w, ready.Load())`:                                                    false,
		`if ready.Load() { w.WriteHeader(503) }`:                                         false,
		`w.Write(nil); if !ready.Load() { w.WriteHeader(503) }`:                          false,
		`if !ready.Load() && lib.Strict() { w.WriteHeader(503) }`:                        false,
		`if lib.Standby() { return }; if !ready.Load() { reply(w, 503) }`:                false,
		`ok := ready.Load(); lib.Amend(&ok); if !ok { w.WriteHeader(503) }`:              false,
		`ok := ready.Load(); if lib.Fine() { ok = true }; if !ok { w.WriteHeader(503) }`: false,
		`for !ready.Load() { if lib.Fine() { return } }; w.WriteHeader(503)`:             false,
		`w.WriteHeader(503)`: false,
	} {
		if got := isGated(t, decls, handle(handler)+elect("ready.Store(true)")); got != want {
			t.Errorf("%s: gated is %t", handler, got)
		}
	}
}

func TestFlags(t *testing.T) {
	for _, c := range []struct {
		name, decls, before, test, work string
		want                            bool
	}{
		{"a plain variable", "var up bool", "", "up", "up = true", true},
		{"a number", "var up int32", "", "atomic.LoadInt32(&up) == 1", "atomic.StoreInt32(&up, 1)", true},
		{"a setter", "type state struct{ up bool }\nfunc (s *state) set(to bool) { s.up = to }", "s := &state{}; s.set(false)", "s.up", "s.set(true)", true},
		{"a pointer", "func mark(p *atomic.Bool) { p.Store(true) }", "var up atomic.Bool", "up.Load()", "mark(&up)", true},
		{"a pointer in a field", "type state struct{ up *atomic.Bool }", "up := new(atomic.Bool); s := state{up: up}", "s.up.Load()", "up.Store(true)", true},
		{"a method value", "type probe struct{ up func() bool }", "var up atomic.Bool; p := &probe{up: up.Load}", "p.up == nil || p.up()", "up.Store(true)", true},
		{"a channel", "func closed(c chan struct{}) bool { select { case <-c: return true; default: return false } }", "c := make(chan struct{})", "closed(c)", "close(c)", true},
		{"a closure", "var up bool", "start := func() { up = true }", "up", "go start()", true},
		{"deep in the work", "var up bool\ntype worker struct{}\nfunc (worker) Run() { defer mark() }\nfunc mark() { up = true }", "", "up", "worker{}.Run()", true},
		{"an interface", "type gate interface{ open() bool }\ntype latch struct{ up bool }\nfunc (l *latch) open() bool { return l.up }", "l := &latch{}; var g gate = l", "g.open()", "l.up = true", true},
		{"unused code sets it too", "var up bool\nfunc unused() { up = true }", "", "up", "up = true", true},

		{"true at first", "var up = true", "", "up", "up = true", false},
		{"set by all", "var up bool\nfunc mark() { up = true }", "go mark()", "up", "mark()", false},
		{"set by all through a setter", "var up bool\nfunc set(to bool) { up = to }", "set(lib.Synced())", "up", "set(true)", false},
		{"set through another pointer", "func mark(p *bool) { *p = true }", "var up bool; mark(&up)", "up", "up = true", false},
		{"in a library's hands", "var up atomic.Bool", "lib.Watch(&up)", "up.Load()", "up.Store(true)", false},
		{"its Store in a library's hands", "var up atomic.Bool", "lib.Watch(up.Store)", "up.Load()", "up.Store(true)", false},
		{"a method that a library may call", "var up bool\ntype hook struct{}\nfunc (hook) Synced() { up = true }", "lib.Watch(hook{})", "up", "up = true", false},
		{"true in a literal", "type state struct{ up bool }", "s := &state{up: true}", "s.up", "s.up = true", false},
		{"true by position", "type state struct{ up bool }", "s := &state{true}", "s.up", "s.up = true", false},
		{"within a decoder's reach", "type state struct{ Up bool }", "var s state; lib.Decode(&s)", "s.Up", "s.Up = true", false},
		{"set through a promoted method", "type state struct{ atomic.Bool }", "var s state; s.Store(true)", "s.Bool.Load()", "s.Bool.Store(true)", false},
		{"a function that may be nil", "", "var up atomic.Bool; var test func() bool; if lib.Strict() { test = up.Load }", "test == nil || test()", "up.Store(true)", false},
		{"a function that a literal leaves out", "type probe struct{ up func() bool }", "var up atomic.Bool; p := &probe{}; if lib.Strict() { p = &probe{up: up.Load} }", "p.up == nil || p.up()", "up.Store(true)", false},
		{"an error that may be nil", "var up bool\nvar fatal error", "", "up || fatal == nil", "up = true; fatal = errors.New(\"x\")", false},
		{"never set", "var up bool", "", "up", "", false},
	} {
		body := c.before + "\n" + handle(fmt.Sprintf("if !(%s) { w.WriteHeader(503) }", c.test)) + elect(c.work)
		if got := isGated(t, c.decls, body); got != c.want {
			t.Errorf("%s: gated is %t", c.name, got)
		}
	}
}

func TestStoreWhileElectionIsOff(t *testing.T) {
	start := "var up atomic.Bool\non := flag.Bool(\"leader-elect\", true, \"\"); flag.Parse()\n" + handle("if !up.Load() { w.WriteHeader(503) }")
	campaign := elect("up.Store(true)")
	for body, want := range map[string]bool{
		"if *on { go " + campaign + " } else { up.Store(true) }": true,
		"if !*on { up.Store(true); return }\n" + campaign:        true,
		"if *on { " + campaign + "; return }\nup.Store(true)":    true,
		"if *on { go " + campaign + " }\nup.Store(true)":         false,
		"if lib.Synced() { up.Store(true) }\n" + campaign:        false,
	} {
		if got := isGated(t, "", start+body); got != want {
			t.Errorf("%s: gated is %t", body, got)
		}
	}
}

func TestChecksOfAManager(t *testing.T) {
	const decls = `
var up atomic.Bool
var errStandby = errors.New("standby")
func check(*http.Request) error { if up.Load() { return nil }; return errStandby }
type everywhere struct{}
func (everywhere) NeedLeaderElection() bool { return false }
func (everywhere) Start(context.Context) error { up.Store(true); return nil }`
	const onlyElected = `func(*http.Request) error { select { case <-mgr.Elected(): return nil; default: return errors.New("standby") } }`
	for code, want := range map[string]bool{
		`mgr.AddReadyzCheck("a", ` + onlyElected + `)`: true,
		`mgr.AddReadyzCheck("a", func(*http.Request) error { select { case <-mgr.Elected(): return lib.Check(); default: return nil } })`:                                    false,
		`mgr.AddReadyzCheck("a", func(*http.Request) (err error) { defer func() { err = nil }(); select { case <-mgr.Elected(): return nil; default: return errStandby } })`: false,
		`mgr.AddReadyzCheck("a", check); mgr.Add(everywhere{})`: false,
	} {
		if got := isGated(t, decls, "mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true})\n"+code+"\nmgr.Start(context.TODO())"); got != want {
			t.Errorf("%s: gated is %t", code, got)
		}
	}
	const flagOnly = "var up atomic.Bool\nvar errStandby = errors.New(\"standby\")\nfunc check(*http.Request) error { if up.Load() { return nil }; return errStandby }"
	for code, want := range map[string]bool{
		`go func() { <-mgr.Elected(); up.Store(true) }()`:                                                  true,
		`go func() { select { case <-mgr.Elected(): case <-lib.Stop: return }; up.Store(true) }()`:         true,
		`go func() { select { case <-mgr.Elected(): case <-time.After(time.Minute): }; up.Store(true) }()`: false,
		`go func() { up.Store(true); <-mgr.Elected() }()`:                                                  false,
	} {
		if got := isGated(t, flagOnly, "mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true})\nmgr.AddReadyzCheck(\"a\", check)\n"+code); got != want {
			t.Errorf("%s: gated is %t", code, got)
		}
	}
}

func TestWorkOfAManager(t *testing.T) {
	const decls = `
var up atomic.Bool
func check(*http.Request) error { if up.Load() { return nil }; return errors.New("standby") }
`
	const runnable = `type worker struct{ leads bool }
func (w worker) NeedLeaderElection() bool { return w.leads }
func (worker) Start(context.Context) error { up.Store(true); return nil }`
	const reconciler = `type reconciler struct{}
func (reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { up.Store(true); return ctrl.Result{}, nil }`
	for _, c := range []struct {
		decls, code string
		want        bool
	}{
		{runnable, "mgr.Add(worker{true})", true},
		{runnable, "mgr.Add(worker{true}); mgr.Add(worker{false})", false},
		{runnable, "mgr.Add(worker{true}); go worker{}.Start(nil)", false},
		{reconciler, "lib.Complete(mgr, reconciler{})", true},
		{reconciler, "lib.Complete(mgr, reconciler{}, lib.Options{NeedLeaderElection: new(false)})", false},
		{reconciler, "lib.Complete(mgr, reconciler{}); lib.Wrap(reconciler{}).Reconcile(nil, ctrl.Request{})", false},
	} {
		if got := isGated(t, decls+c.decls, "mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true})\nmgr.AddReadyzCheck(\"a\", check)\n"+c.code); got != c.want {
			t.Errorf("%s: gated is %t", c.code, got)
		}
	}
}

func TestHandlerAfterCostlySetUp(t *testing.T) {
	decls := "var up bool\nfunc serve() {\n" + strings.Repeat("lib.Log(1, 2, 3)\n", 20) + handle("if !up { w.WriteHeader(503) }") + "}\n"
	body := ""
	for i := range 100 {
		decls += fmt.Sprintf("func setUp%d() { lib.Use(%[1]d) }\n", i)
		body += fmt.Sprintf("setUp%d()\n", i)
	}
	if !isGated(t, decls, body+"serve()\n"+elect("up = true")) {
		t.Error("the handler was not found")
	}
}

func TestBecome(t *testing.T) {
	const decls = "var up bool\nfunc lead() { leader.Become(context.TODO(), \"shop\") }"
	for code, want := range map[string]bool{"lead(); up = true": true, "up = true; lead()": false, "go lead(); up = true": false} {
		if got := isGated(t, decls, handle("if !up { w.WriteHeader(503) }")+code); got != want {
			t.Errorf("%s: gated is %t", code, got)
		}
	}
}

func TestIsLeader(t *testing.T) {
	body := "elector, _ := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{})\n" + handle("if !elector.IsLeader() { w.WriteHeader(503) }")
	if !isGated(t, "", body) {
		t.Error("a handler that asks the elector is not gated")
	}
}
