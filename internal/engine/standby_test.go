package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

// aroundManager returns the site of a command that runs some code between making a manager and starting it.
func aroundManager(t *testing.T, decls, code string) *election.Site {
	t.Helper()
	const made = `elect := flag.Bool("leader-elect", false, ""); flag.Parse(); ctx := ctrl.SetupSignalHandler()
mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: *elect, LeaderElectionID: "shop"})
`
	return enginetest.Site(t, enginetest.Main(decls, made+code+"\nmgr.Start(ctx)"))
}

func TestListeners(t *testing.T) {
	for code, want := range map[string]string{
		`go http.ListenAndServe(":80", nil)`:                                                                                                           "[80 false]",
		`go func() { <-mgr.Elected(); net.Listen("tcp", "0.0.0.0:81") }()`:                                                                             "[81 true]",
		`go func() { select { case <-mgr.Elected(): default: }; net.Listen("tcp", ":82") }()`:                                                          "[82 false]",
		`s := &http.Server{Addr: ":83"}; go s.Shutdown(ctx); mgr.Add(manager.RunnableFunc(func(context.Context) error { return s.ListenAndServe() }))`: "[83 true]",
		`net.Listen("unix", "/run/shop")`:                                                                                                              "[]",
		`if !*elect { http.ListenAndServe(":84", nil) }`:                                                                                               "[]",
	} {
		site := aroundManager(t, "", code)
		got := []string{}
		for _, listener := range site.Standby.Listeners {
			port, _ := site.Port(listener.Address, election.Unconfigured())
			got = append(got, fmt.Sprint(port, listener.LeaderOnly))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", code, got, want)
		}
	}
}

func TestChores(t *testing.T) {
	const decls = `
var cs *kubernetes.Clientset
var leads atomic.Bool
var elected = make(chan struct{})
func write() error { return cs.CoreV1().Secrets("a").Delete(nil, "b", metav1.DeleteOptions{}) }
func writeTo(name string) { cs.CoreV1().Secrets("a").Delete(nil, name, metav1.DeleteOptions{}) }
func sweep() { for { write(); time.Sleep(time.Minute) } }
func awaitLease() { <-elected }
type sweeper struct{}
func (sweeper) once() { if err := lib.Get(); lib.IsMissing(err) { write() } }
func (s sweeper) Run() { go wait.Forever(s.once, time.Minute) }`
	for code, want := range map[string]bool{
		`go sweep()`:      true,
		`sweeper{}.Run()`: true,
		`var g errgroup.Group; g.Go(func() error { sweep(); return nil })`:                                                        true,
		`go wait.Until(func() { write() }, time.Second, ctx.Done())`:                                                              true,
		`go func() { t := time.NewTicker(time.Second); for { select { case <-ctx.Done(): return; case <-t.C: write() } } }()`:     true,
		`go func() { t := time.NewTicker(time.Second); for range t.C { if err := write(); err != nil { return } } }()`:            true,
		`go func() { for ctx.Err() == nil { select { case <-ctx.Done(): return; case <-time.After(time.Second): }; write() } }()`: true,

		`go write()`: false,
		`go func() { for { if write() == nil { return }; time.Sleep(time.Second) } }()`:                                                      false,
		`go func() { for i := 0; i < 3; i++ { write(); time.Sleep(time.Second) } }()`:                                                        false,
		`go wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return write() == nil, nil })`:         false,
		`c, done := context.WithCancel(ctx); go wait.Until(func() { if write() == nil { done() } }, time.Second, c.Done())`:                  false,
		`go func() { for range elected { write() } }()`:                                                                                      false,
		`go func() { <-mgr.Elected(); sweep() }()`:                                                                                           false,
		`go func() { <-mgr.Elected(); go sweep() }()`:                                                                                        false,
		`go func() { awaitLease(); sweep() }()`:                                                                                              false,
		`go func() { for range time.Tick(time.Second) { select { case <-mgr.Elected(): default: continue }; write() } }()`:                   false,
		`go func() { for range time.Tick(time.Second) { if !leads.Load() { continue }; write() } }()`:                                        false,
		`go func() { for range time.Tick(time.Second) { cs.CoordinationV1().Leases("a").Update(ctx, nil, metav1.UpdateOptions{}) } }()`:      false,
		`go func() { for range time.Tick(time.Second) { cs.AuthenticationV1().TokenReviews().Create(ctx, nil, metav1.CreateOptions{}) } }()`: false,
		`pod := os.Getenv("POD_NAME"); go wait.Forever(func() { writeTo(pod) }, time.Second)`:                                                false,
		`lib.Use(os.Getenv("NODE_NAME")); go sweep()`:                                                                                        false,
		`if !*elect { go sweep() }`: false,
		`go func() { for { if found := lib.Find(); found != nil { return }; write(); time.Sleep(time.Second) } }()`:                                    false,
		`go func() { for { time.Sleep(time.Hour); write(); os.Exit(0) } }()`:                                                                           false,
		`go func() { for range time.Tick(time.Second) { write(); <-ctx.Done() } }()`:                                                                   false,
		`go wait.Forever(func() { cs.CoreV1().Secrets("a").Create(ctx, nil, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}) }, time.Second)`: false,
		`go wait.Forever(func() { cs.CoreV1().ServiceAccounts("a").CreateToken(ctx, "b", nil, metav1.CreateOptions{}) }, time.Second)`:                 false,
		`mgr.Add(manager.RunnableFunc(func(context.Context) error { go sweep(); return nil }))`:                                                        false,
	} {
		if got := aroundManager(t, decls, code).Standby.Chores; len(got) > 1 || (len(got) == 1) != want {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestChoresBehindAGuard(t *testing.T) {
	const decls = `
type gate interface{ Allows(string) bool; Await() }
type sweeper struct {
	cs      *kubernetes.Clientset
	gate    gate
	on      atomic.Bool
	elected chan struct{}
	role    string
	kind    string
	todo    []string
	owned   map[string]int
	verbose bool
}
type item struct{ Phase string "json" }
func finish(i *item) { i.Phase = "done" }
func (s *sweeper) promote() { s.role, s.todo, s.owned["a"] = "leader", nil, 1 }
func (s *sweeper) mode() string { return s.role }
func (s *sweeper) owns(string) bool { return s.on.Load() }
func (s *sweeper) allowed() error { if !s.on.Load() { return errors.New("standby") }; return nil }
func (s *sweeper) prepare() { s.await() }
func (s *sweeper) await() { <-s.elected }
func (s *sweeper) write() { s.cs.CoreV1().Secrets("a").Delete(nil, "b", metav1.DeleteOptions{}) }
func isClosed(c chan struct{}) bool { select { case <-c: return true; default: return false } }
func isOld(i *item) bool { return i.Phase == "done" }
func (s *sweeper) run(i *item) { for range time.Tick(time.Second) { %s } }`
	for round, want := range map[string]bool{
		`if s.verbose { log.Print("sweeping") }; s.write()`: true,
		`if s.kind == "secrets" { s.write() }`:              true,
		`if isOld(i) { s.write() }`:                         true,
		`list, err := s.cs.CoreV1().Secrets("a").List(nil, metav1.ListOptions{}); if err != nil { continue }; for range list.Items { s.write() }`: true,

		`if s.role == "leader" { s.write() }`:                       false,
		`if s.mode() == "leader" { s.write() }`:                     false,
		`role := s.role; if role == "leader" { s.write() }`:         false,
		`if s.owned["a"] > 0 { s.write() }`:                         false,
		`if s.owns("a") { s.write() }`:                              false,
		`if isClosed(s.elected) { s.write() }`:                      false,
		`if s.gate.Allows("a") { s.write() }`:                       false,
		`if err := s.allowed(); err != nil { continue }; s.write()`: false,
		`for range s.todo { s.write() }`:                            false,
		`s.prepare(); s.write()`:                                    false,
		`s.gate.Await(); s.write()`:                                 false,
	} {
		got := aroundManager(t, fmt.Sprintf(decls, round), `s := &sweeper{kind: "secrets"}; go s.run(&item{})`).Standby.Chores
		if (len(got) == 1) != want {
			t.Errorf("%s: got %+v", round, got)
		}
	}
}

func TestHeartbeats(t *testing.T) {
	const decls = `
import uuid "github.com/google/uuid"
type beat struct{ cs *kubernetes.Clientset; name string }
func (b *beat) once() { b.cs.CoreV1().ConfigMaps("a").Delete(nil, b.name, metav1.DeleteOptions{}) }
func start(name string) { b := &beat{name: name}; go wait.Forever(b.once, time.Second) }
func host() string { name, _ := os.Hostname(); return name }
func prefixed(name string) string { return "shop-" + name }
const variable = "MY_POD_NAME"
var self = os.Getenv(variable)`
	for code, want := range map[string]bool{
		`start("status")`:                                    true,
		`start(os.Getenv("CLUSTER_NAME"))`:                   true,
		`lib.Use(prefixed(self)); start(prefixed("status"))`: true,
		`start(prefixed(self))`:                              false,
		`start(host())`:                                      false,
		`start("beat-" + self)`:                              false,
		`start(uuid.NewString())`:                            false,
		`var name string; flag.StringVar(&name, "pod-name", "", ""); start(name)`:               false,
		`var settings struct{ PodName string }; lib.Decode(&settings); start(settings.PodName)`: false,
	} {
		if got := aroundManager(t, decls, code).Standby.Chores; (len(got) == 1) != want {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestServersThatStandbysLack(t *testing.T) {
	for code, want := range map[string]bool{
		`http.ListenAndServe(":" + lib.Port(), nil)`:                        true,
		`gin.New().Run(":80")`:                                              true,
		`http.ListenAndServe("127.0.0.1:" + lib.Port(), nil)`:               false,
		`http.ListenAndServe(fmt.Sprintf("localhost:%d", lib.Port()), nil)`: false,
		`http.ListenAndServe(net.JoinHostPort("::1", lib.Port()), nil)`:     false,
		`mux := http.NewServeMux(); mux.Handle("/debug/", lib.Dump); mux.Handle("/api", lib.API); http.ListenAndServe(":80", mux)`: true,
		`mux := http.NewServeMux(); mux.Handle("/debug/", lib.Dump); http.ListenAndServe(":80", mux)`:                              false,
		`net.Listen("tcp", ":0")`: false,
		`name, _ := os.Hostname(); mgr.GetClient().Update(ctx, lib.Labelled(name)); http.ListenAndServe(":80", nil)`: false,
	} {
		site := aroundManager(t, `import gin "github.com/gin-gonic/gin"`, "mgr.Add(manager.RunnableFunc(func(context.Context) error { "+code+"; return nil }))")
		if got := site.Standby.Lacks; (len(got) == 1) != want {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestChoresBesideBecome(t *testing.T) {
	const decls = "var cs *kubernetes.Clientset\nfunc sweep() { for range time.Tick(time.Minute) { cs.CoreV1().Pods(\"a\").Delete(nil, \"b\", metav1.DeleteOptions{}) } }"
	const become = `leader.Become(context.TODO(), "shop")`
	for code, want := range map[string]int{"go sweep(); " + become: 1, become + "; go sweep()": 0} {
		if got := enginetest.Site(t, enginetest.Main(decls, code)).Standby.Chores; len(got) != want {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestSharedLimiter(t *testing.T) {
	const (
		limit     = "cfg.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(5, 10)\n"
		copied    = "own := rest.CopyConfig(cfg)\n"
		plain     = "ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true})"
		withOwn   = "ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true, LeaderElectionConfig: own})"
		work      = "lib.Work(kubernetes.NewForConfigOrDie(cfg))\n"
		electWith = "leaderelection.RunOrDie(context.TODO(), leaderelection.LeaderElectionConfig{Lock: &resourcelock.LeaseLock{Client: kubernetes.NewForConfigOrDie(own).CoordinationV1()}})"
	)
	shared := []string{limit + plain, limit + copied + withOwn, limit + "own := cfg\n" + withOwn, limit + copied + work + electWith}
	apart := []string{
		"cfg.QPS, cfg.Burst = 5, 10\n" + plain,
		"cfg.RateLimiter = flowcontrol.NewFakeAlwaysRateLimiter()\n" + plain,
		plain + "\n" + limit,
		copied + limit + withOwn,
		limit + copied + "own.RateLimiter = nil\n" + withOwn,
		limit + copied + "own.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(5, 10)\n" + withOwn,
		copied + limit + work + electWith,
		limit + copied + electWith,
		"cfg.RateLimiter = unfair{}\n" + plain,
	}
	for _, code := range slices.Concat(shared, apart) {
		const decls = "type unfair struct{}\nfunc (unfair) Wait(context.Context) error { return nil }"
		site := enginetest.Site(t, enginetest.Main(decls, "cfg := ctrl.GetConfigOrDie()\n"+code))
		if got := site.SharedLimiter.IsValid(); got != slices.Contains(shared, code) {
			t.Errorf("%s: shared is %t", code, got)
		}
	}
}

func TestLimiterThatSkippedCodeRemoves(t *testing.T) {
	site := enginetest.Site(t, `-- main.go --
`+enginetest.Main(`import tuning "example.com/shop/tuning"`, `cfg := ctrl.GetConfigOrDie()
cfg.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(5, 10)
tuning.Strip(cfg)
ctrl.NewManager(cfg, ctrl.Options{LeaderElection: true})`)+`-- tuning/tuning.go --
package tuning
import "k8s.io/client-go/rest"
func Strip(c *rest.Config) {
`+strings.Repeat("println(1, 2, 3)\n", 100)+"c.RateLimiter = nil\n}")
	if site.SharedLimiter.IsValid() {
		t.Errorf("the limiter at %s counts as shared", site.SharedLimiter)
	}
}

func TestStandbyKeepsToItsSubcommand(t *testing.T) {
	const decls = `
var cs *kubernetes.Clientset
func sweep() { for range time.Tick(time.Minute) { cs.CoreV1().Secrets("a").Delete(nil, "b", metav1.DeleteOptions{}) } }
func agent(*cobra.Command, []string) { go sweep(); http.ListenAndServe(":80", nil) }
func operate(*cobra.Command, []string) { mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true}); mgr.Start(context.TODO()) }`
	const body = `root := &cobra.Command{}
root.AddCommand(&cobra.Command{Use: "agent", Run: agent}, &cobra.Command{Use: "operate", Run: operate})
root.Execute()`
	if got := enginetest.Site(t, enginetest.Main(decls, body)).Standby; len(got.Chores)+len(got.Listeners) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestStandbyOfCodeThatDoesNotCompile(t *testing.T) {
	for _, code := range []string{
		`http.ListenAndServe(); net.Listen("tcp"); (*http.Server).ListenAndServe(); http.HandleFunc("/"); os.WriteFile()`,
		`mgr.AddReadyzCheck(); mgr.AddReadyzCheck("a", func() {}); mgr.Add(); rest.CopyConfig(); kubernetes.NewForConfig()`,
		`mgr.AddReadyzCheck("a", func(*http.Request) error { if atomic.Load() || atomic.LoadInt32() > 0 { return }; return 1, 2 })`,
		`var up atomic.Bool; up.Store(); mgr.AddReadyzCheck("a", func(*http.Request) error { if up.Load(1) { close() }; return missing.f() })`,
		`go wait.Until(); go wait.Forever(missing); go func() { for range time.Tick() { select {}; a, b := 1; cs.Delete[int]() } }()`,
	} {
		if got := aroundManager(t, "", code).Standby; len(got.Checks)+len(got.Chores)+len(got.Lacks) > 0 {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}
