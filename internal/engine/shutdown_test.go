package engine_test

import (
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

const electorHelpers = `
var client = kubernetes.NewForConfigOrDie(nil)

func elect(ctx context.Context, started func(context.Context), stopped func()) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:      &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: os.Getenv("POD") + "_" + lib.UUID()}},
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: started, OnStoppedLeading: stopped},
	})
}

func write(ctx context.Context) { client.CoreV1().Secrets("").Delete(ctx, "old", metav1.DeleteOptions{}) }
func work(ctx context.Context)  { for ctx.Err() == nil { write(ctx) } }
func logs()                     { log.Print("deposed") }
func exits()                    { os.Exit(1) }

func failsToStart(ctx context.Context) error {
	if _, err := os.ReadFile("stock"); err != nil { return err }
	work(ctx)
	return nil
}

func failsAtShutdown(ctx context.Context) error {
	if !cache.WaitForCacheSync(ctx.Done(), lib.Synced) { return errors.New("stopped") }
	go work(ctx)
	<-ctx.Done()
	return nil
}
`

// A lifetime is the body of a func main that has ctx and stop, and whether a fact holds of its election.
type lifetime struct {
	name  string
	holds bool
	body  string
}

func checkLifetimes(t *testing.T, setUp string, fact func(election.Shutdown) bool, cases []lifetime) {
	t.Helper()
	for _, c := range cases {
		body := "ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)\n" + setUp + "\n" + c.body
		var shutdowns []election.Shutdown
		for _, site := range enginetest.Model(t, enginetest.Main(electorHelpers, body)).Sites {
			if site.CanElect && site.Entry.IsMain {
				shutdowns = append(shutdowns, site.Shutdowns...)
			}
		}
		if len(shutdowns) != 1 {
			t.Errorf("%s: got %d campaigns, want 1", c.name, len(shutdowns))
		} else if got := fact(shutdowns[0]); got != c.holds {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func survives(s election.Shutdown) bool { return s.Survival != nil }

func TestAProcessOutlivesItsElector(t *testing.T) {
	checkLifetimes(t, "var leads, broken atomic.Bool; done := make(chan error); server := &http.Server{}", survives, []lifetime{
		{"main waits for the signal", true, `go elect(ctx, work, logs); <-ctx.Done()`},
		{"main serves", true, `go elect(ctx, work, logs); log.Fatal(server.ListenAndServe())`},
		{"the callback clears a flag", true, `go elect(ctx, func(context.Context) { leads.Store(true) }, func() { leads.Store(false) }); <-ctx.Done()`},
		{"the callback stops only the work", true, `quit := make(chan struct{})
			go elect(ctx, func(context.Context) { wait.Until(lib.Sync, 0, quit) }, func() { close(quit) }); <-ctx.Done()`},
		{"a member of a group returns nil", true, `group, ctx := errgroup.WithContext(ctx)
			group.Go(func() error { elect(ctx, work, logs); return nil }); group.Go(func() error { work(ctx); return nil }); group.Wait()`},
		{"a runnable returns the error of its context", true, `mgr, _ := ctrl.NewManager(nil, ctrl.Options{})
			mgr.Add(manager.RunnableFunc(func(ctx context.Context) error { elect(ctx, work, logs); return ctx.Err() })); mgr.Start(ctx)`},

		{"a runnable fails", false, `mgr, _ := ctrl.NewManager(nil, ctrl.Options{})
			mgr.Add(manager.RunnableFunc(func(ctx context.Context) error { elect(ctx, work, logs); return errors.New("lost") })); mgr.Start(ctx)`},
		{"the callback cancels the root", false, `go elect(ctx, work, stop); <-ctx.Done()`},
		{"the callback stops the server", false, `go elect(ctx, work, func() { server.Close() }); server.ListenAndServe()`},
		{"the callback sets a flag for a probe", false, `go elect(ctx, work, func() { broken.Store(true) }); server.ListenAndServe()`},
		{"the callback removes a file", false, `go elect(ctx, work, func() { os.Remove("alive") }); <-ctx.Done()`},
		{"the callback tells a library", false, `go elect(ctx, work, func() { lib.Unhealthy() }); <-ctx.Done()`},
		{"the callback deletes the pod", false, `go elect(ctx, work, func() {
			client.CoreV1().Pods("").Delete(ctx, os.Getenv("POD"), metav1.DeleteOptions{}) }); <-ctx.Done()`},
		{"a loop watches the flag", false, `go func() { for { if lib.Late() && !leads.Load() { exits() } } }()
			go elect(ctx, func(context.Context) { leads.Store(true) }, func() { leads.Store(false) }); <-ctx.Done()`},
		{"the work ends in an exit", false, `go elect(ctx, func(ctx context.Context) { lib.Reconcile(ctx); exits() }, logs); <-ctx.Done()`},
		{"main waits for a child process", false, `go elect(ctx, func(ctx context.Context) { done <- exec.CommandContext(ctx, "job").Run() }, logs); <-done`},
		{"a loop", false, `go func() { for { elect(ctx, work, logs) } }(); <-ctx.Done()`},
		{"a library's loop", false, `wait.Until(func() { elect(ctx, work, logs) }, 0, ctx.Done())`},
	})
}

func TestAProcessOutlivesItsManager(t *testing.T) {
	const setUp = `mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true})
		var plain errgroup.Group; var all sync.WaitGroup; result := make(chan error, 1); server := &http.Server{}`
	checkLifetimes(t, setUp, survives, []lifetime{
		{"the error is read after the signal", true, `go func() { result <- mgr.Start(ctx) }(); <-ctx.Done(); log.Fatal(<-result)`},
		{"the error is logged in a loop", true, `go func() { result <- mgr.Start(ctx) }()
			for { select { case <-ctx.Done(): return; case err := <-result: log.Print(err) } }`},
		{"a group without a context", true, `plain.Go(server.ListenAndServe); plain.Go(func() error { return mgr.Start(ctx) }); log.Fatal(plain.Wait())`},
		{"a member ignores the group's context", true, `group, ctx := errgroup.WithContext(ctx)
			group.Go(func() error { return mgr.Start(ctx) }); group.Go(server.ListenAndServe); log.Fatal(group.Wait())`},
		{"a WaitGroup waits for other work", true, `all.Add(2)
			go func() { defer all.Done(); mgr.Start(ctx) }(); go func() { defer all.Done(); work(ctx) }(); all.Wait()`},

		{"a WaitGroup waits for the first", false, `all.Add(1)
			go func() { defer all.Done(); mgr.Start(ctx) }(); go func() { defer all.Done(); work(ctx) }(); all.Wait()`},
		{"the only member", false, `plain.Go(func() error { return mgr.Start(ctx) }); plain.Wait()`},
		{"the group's context stops the rest", false, `group, ctx := errgroup.WithContext(ctx)
			group.Go(func() error { return mgr.Start(ctx) }); group.Go(func() error { return lib.Run(ctx) }); group.Wait()`},
		{"the error is read in time", false, `go func() { result <- mgr.Start(ctx) }(); select { case <-ctx.Done(): case <-result: }`},
		{"a library has the channel", false, `lib.Watch(result); go func() { result <- mgr.Start(ctx) }(); <-ctx.Done()`},
		{"a library has the context", false, `app := &lib.App{Context: ctx}; go func() { defer stop(); mgr.Start(ctx) }(); app.Serve()`},
		{"a one-shot run", false, `go mgr.Start(ctx); lib.Print(mgr.GetClient())`},
	})
}

func TestTheWorkGivesUp(t *testing.T) {
	leading := func(work string) string { return "elect(ctx, func(ctx context.Context) { " + work + " }, exits)" }
	checkLifetimes(t, "", func(s election.Shutdown) bool { return s.Abandons != nil }, []lifetime{
		{"own code fails", true, leading(`if err := failsToStart(ctx); err != nil { log.Print(err) }`)},
		{"a library fails", true, leading(`if err := lib.Run(ctx); err != nil { log.Print(err) }`)},
		{"set-up fails", true, leading(`worker, err := lib.New(); if err != nil { return }; worker.Run(ctx)`)},
		{"a round fails", true, leading(`for ctx.Err() == nil { if err := lib.Sync(ctx); err != nil { log.Print(err); return } }`)},

		{"only the shutdown makes it fail", false, leading(`if err := failsAtShutdown(ctx); err != nil { log.Print(err) }`)},
		{"a poll ends", false, leading(`if err := wait.PollUntilContextCancel(ctx, 0, true, lib.Sync); err != nil { log.Print(err) }`)},
		{"the context has ended", false, leading(`if err := ctx.Err(); err != nil { return }; work(ctx)`)},
		{"what is tested is no error", false, leading(`if pause := lib.Pause(); pause != nil { return }; work(ctx)`)},
		{"a library may have started workers", false, leading(`lib.Enable(); if err := lib.Label(); err != nil { log.Print(err) }`)},
		{"clean-up fails", false, leading(`work(ctx); if err := lib.Flush(); err != nil { log.Print(err) }`)},
		{"it cancels", false, leading(`if err := lib.Run(ctx); err != nil { log.Print(err); stop() }`)},
	})
}

func TestASignalReleasesDuringAWrite(t *testing.T) {
	leading := func(work string) string { return "elect(ctx, func(ctx context.Context) { " + work + " }, logs)" }
	const setUp = "forever := context.Background(); lease, release := context.WithCancel(forever); done := make(chan struct{})"
	checkLifetimes(t, setUp, func(s election.Shutdown) bool { return s.Unstopped != nil }, []lifetime{
		{"in a loop", true, leading(`for ctx.Err() == nil { write(forever) }`)},
		{"in a library's loop", true, leading(`wait.Until(func() { write(forever) }, 0, ctx.Done())`)},
		{"in the clean-up", true, leading(`defer write(forever); work(ctx)`)},
		{"through a relay", true, `go func() { <-ctx.Done(); release() }(); elect(lease, func(context.Context) { for { write(forever) } }, logs)`},

		{"the write ends with the context", false, leading(`work(ctx)`)},
		{"only at the start", false, leading(`for range lib.List() { write(forever) }; work(ctx)`)},
		{"to the pod itself", false, leading(`for { client.CoreV1().Pods("").Patch(forever, os.Getenv("POD"), "", nil, metav1.PatchOptions{}) }`)},
		{"the relay waits for the work", false, `go func() { <-ctx.Done(); <-done; release() }()
			elect(lease, func(context.Context) { defer close(done); for ctx.Err() == nil { write(forever) } }, logs)`},
		{"the work releases", false, `elect(lease, func(context.Context) {
			defer release(); for { select { case <-ctx.Done(): return; default: write(forever) } } }, logs)`},
	})
}

func TestTheProcessEndsBeforeTheRelease(t *testing.T) {
	checkLifetimes(t, "done := make(chan struct{}); var ended atomic.Bool; var running sync.Mutex", func(s election.Shutdown) bool { return s.EarlyExit != nil }, []lifetime{
		{"out of a loop", true, `go elect(ctx, work, exits); for { select { case <-ctx.Done(): return; case <-time.After(1): } }`},
		{"after closing a server", true, `server := &http.Server{}; go elect(ctx, work, exits); <-ctx.Done(); server.Close()`},

		{"it waits", false, `go func() { elect(ctx, work, logs); close(done) }(); <-ctx.Done(); <-done`},
		{"it polls", false, `go func() { elect(ctx, work, logs); ended.Store(true) }(); <-ctx.Done(); for !ended.Load() {}`},
		{"it takes a lock", false, `go func() { running.Lock(); elect(ctx, work, logs); running.Unlock() }(); <-ctx.Done(); running.Lock()`},
		{"a library may wait", false, `app := lib.New(); app.Go(func() { elect(ctx, work, logs) }); <-ctx.Done(); app.Shutdown()`},
	})
}

func TestALeaseIsAMutex(t *testing.T) {
	checkLifetimes(t, "lease, release := context.WithCancel(context.Background())", func(s election.Shutdown) bool { return s.Mutex }, []lifetime{
		{"one job", true, `elect(lease, func(ctx context.Context) { defer release(); lib.Migrate(ctx) }, logs)`},
		{"one job before the rest", true, `lease, release = context.WithCancel(ctx)
			elect(lease, func(ctx context.Context) { lib.Migrate(ctx); release() }, logs); <-ctx.Done()`},
		{"the job is in the caller", true, `held := make(chan struct{})
			go elect(lease, func(context.Context) { close(held) }, logs); <-held; write(ctx); release()`},

		{"the work lasts", false, `elect(lease, func(ctx context.Context) { defer release(); work(ctx) }, logs)`},
		{"the work may last", false, `elect(ctx, func(ctx context.Context) { defer stop(); lib.Reconcile(ctx) }, logs)`},
		{"only a failure releases", false, `elect(lease, func(ctx context.Context) { if err := failsToStart(ctx); err != nil { release() } }, logs)`},
	})
}
