package models_test

import (
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestValuesOfAContext(t *testing.T) {
	const decls = `
		type key int
		type other int
		func get(ctx context.Context) string { if p, ok := ctx.Value(key(1)).(*string); ok { return *p }; return "none" }`
	for body, result := range map[string]string{
		`use(get(ctx))`:                  "a",
		`use(get(context.Background()))`: "none",
		`use(get(lib.Context()))`:        "?",
		`child, _ := context.WithCancel(context.WithoutCancel(ctx)); use(get(child))`:          "a",
		`use(get(context.WithValue(ctx, key(1), ptr.To("b"))))`:                                "b",
		`use(get(context.WithValue(ctx, key(2), ptr.To("b"))))`:                                "a",
		`use(get(context.WithValue(ctx, other(1), ptr.To("b"))))`:                              "a",
		`lib.Call(ctx, func(c context.Context) { *c.Value(key(1)).(*string) = "b" }); use(id)`: "maybe a|b",
	} {
		enginetest.Check(t, body, decls, `id := "a"; ctx := context.WithValue(context.TODO(), key(1), &id); `+body, want{"": result})
	}
}

func TestWhetherSIGTERMEndsAContext(t *testing.T) {
	const relay = `ctx, cancel := context.WithCancel(context.TODO()); c := make(chan os.Signal, 1); go func() { <-c; cancel() }(); `
	for body, want := range map[string]election.Trigger{
		`ctx := context.Background()`:                                                   election.NotOnSignal,
		`ctx := lib.Context()`:                                                          election.UnknownTrigger,
		`ctx := ctrl.SetupSignalHandler()`:                                              election.OnSignal,
		`ctx, _ := context.WithTimeout(ctrl.SetupSignalHandler(), time.Hour)`:           election.OnSignal,
		`ctx := context.WithoutCancel(ctrl.SetupSignalHandler())`:                       election.NotOnSignal,
		`ctx, _ := signal.NotifyContext(context.TODO(), os.Interrupt, syscall.SIGTERM)`: election.OnSignal,
		`ctx, _ := signal.NotifyContext(context.TODO(), os.Interrupt, syscall.SIGHUP)`:  election.NotOnSignal,
		`ctx, _ := signal.NotifyContext(context.TODO())`:                                election.OnSignal,
		`ctx, cancel := context.WithCancel(context.TODO()); defer cancel()`:             election.NotOnSignal,
		`ctx, cancel := context.WithCancel(context.TODO()); lib.Keep(cancel)`:           election.UnknownTrigger,
		relay + `signal.Notify(c, syscall.SIGTERM)`:                                     election.OnSignal,
		relay + `signal.Notify(c, syscall.SIGHUP)`:                                      election.NotOnSignal,
	} {
		site := enginetest.Site(t, enginetest.Main("", body+"\nmgr, _ := ctrl.NewManager(nil, ctrl.Options{}); mgr.Start(ctx)"))
		if len(site.Shutdowns) != 1 || site.Shutdowns[0].Trigger != want {
			t.Errorf("%s: got %+v, want %s", body, site.Shutdowns, want)
		}
	}
}
