package engine_test

import (
	"fmt"
	"slices"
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
			port, _ := site.Port(listener, election.Unconfigured())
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
		`mgr.Add(manager.RunnableFunc(func(context.Context) error { go sweep(); return nil }))`: false,
	} {
		if got := aroundManager(t, decls, code).Standby.Chores; len(got) > 1 || (len(got) == 1) != want {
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
	}
	for _, code := range slices.Concat(shared, apart) {
		site := enginetest.Site(t, enginetest.Main("", "cfg := ctrl.GetConfigOrDie()\n"+code))
		if got := site.SharedLimiter.IsValid(); got != slices.Contains(shared, code) {
			t.Errorf("%s: shared is %t", code, got)
		}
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
