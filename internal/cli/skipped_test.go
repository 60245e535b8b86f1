package cli

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

// A helperCase is a command whose verdict depends on what its package helper does.
type helperCase struct {
	main, helper string
	// want and never are patterns for the output.
	want, never string
}

// files writes the case down. Each PAD in the helper becomes padding, and the command first calls into so many other packages.
func (c helperCase) files(padding string, packages int) files {
	all := files{"go.mod": goMod}
	imports, calls := "import \"example.com/op/helper\"\n", ""
	for i := range packages {
		all[fmt.Sprintf("api%d/api.go", i)] = fmt.Sprintf("package api%d\nfunc Register() {}\n", i)
		imports += fmt.Sprintf("import \"example.com/op/api%d\"\n", i)
		calls += fmt.Sprintf("api%d.Register()\n", i)
	}
	all["main.go"] = enginetest.Main(imports, calls+c.main)
	helper := enginetest.Main(strings.ReplaceAll(c.helper, "PAD", padding), "")
	all["helper/helper.go"] = strings.Replace(helper, "package main", "package helper", 1)
	return all
}

// The engine skips large functions, and small ones once its budget is spent. That must not change these verdicts.
func TestVerdictsHoldWhenAHelperIsSkipped(t *testing.T) {
	manager := func(options string) string {
		return "mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: `op`, " + options + "})\n"
	}
	const (
		start    = "mgr.Start(ctrl.SetupSignalHandler())\n"
		releases = "LeaderElectionReleaseOnCancel: true"
		withheld = "never set.*(first|no automatic fix)"
		tuner    = "var Lease = time.Second; type Tuner interface{ Tune() }; type slow struct{}; func (slow) Tune() { Lease = time.Minute }\n"
		deletes  = "mgr.GetClient().Delete(context.TODO(), nil)"
	)
	for name, test := range map[string]helperCase{
		"another Start": {
			main:   manager("") + "if len(os.Args) > 1 { helper.Run(helper.App{Manager: mgr}); return }\n" + start,
			helper: "type App struct{ Manager ctrl.Manager }; func Run(a App) { PAD; mgr := a.Manager; " + start + deletes + " }", want: withheld,
		},
		"an exit at SIGTERM": {
			main:   manager("") + "ctx := ctrl.SetupSignalHandler(); helper.Run(ctx); mgr.Start(ctx)",
			helper: "func Run(ctx context.Context) { PAD; go func() { <-ctx.Done(); os.Exit(0) }() }", want: withheld,
		},
		"a method behind an interface": {
			main:   "helper.Detect().Tune()\n" + manager("LeaseDuration: &helper.Lease") + start,
			helper: tuner + "func Detect() Tuner { PAD; return slow{} }", want: "never set", never: "durations",
		},
		"a registry of methods": {
			main:   "for _, t := range helper.All { t.Tune() }\n" + manager("LeaseDuration: &helper.Lease") + start,
			helper: tuner + "var All []Tuner; func init() { PAD; All = append(All, slow{}) }", want: "never set", never: "durations",
		},
		"a flag that is set": {
			main:   "lease := flag.Duration(helper.Name, time.Second, ``); flag.Parse(); helper.Run()\n" + manager("LeaseDuration: lease") + start,
			helper: "const Name = `lease`; func Run() { PAD; flag.Set(Name, `60s`) }", want: "never set", never: "durations",
		},
		"rewritten arguments": {
			main:   "lease := flag.Duration(`lease`, time.Second, ``); helper.Run(); flag.Parse()\n" + manager("LeaseDuration: lease") + start,
			helper: "func Run() { PAD; os.Args = append(os.Args, `--lease=60s`) }", want: "never set", never: "durations",
		},
		"a signal handler": {
			main:   "helper.Catch(); ctx, cancel := context.WithCancel(context.TODO()); helper.Stop = cancel\n" + manager(releases) + "mgr.Start(ctx)",
			helper: "var Stop func(); func Catch() { PAD; c := make(chan os.Signal, 1); signal.Notify(c); go func() { <-c; Stop() }() }", want: "missingflag", never: "ineffectiverelease",
		},
		"a context without signals": {
			main:   manager(releases) + "mgr.Start(helper.Root())",
			helper: "func Root() context.Context { PAD; return context.Background() }", want: "ineffectiverelease",
		},
		"a write after Start": {
			main: manager(releases) + start + "helper.Clean(mgr)", helper: "func Clean(mgr ctrl.Manager) { PAD; " + deletes + " }", want: "unsaferelease",
		},
		"a runnable that exits": {
			main:   manager("") + "helper.Guard(mgr); go mgr.Start(ctrl.SetupSignalHandler()); select {}",
			helper: "func Guard(mgr ctrl.Manager) { PAD; mgr.Add(manager.RunnableFunc(func(ctx context.Context) error { <-ctx.Done(); os.Exit(1); return nil })) }",
			want:   "never set", never: "lostlease",
		},
		"a check of OPERATOR_NAME": {
			main: "helper.Check(os.Getenv(`OPERATOR_NAME`))", helper: "func Check(name string) { PAD; if name == `` { log.Fatal() } }", want: "operatornameenv", never: "may be empty",
		},
		"the other side of a replica test": {
			main:   "var o ctrl.Options; replicas := len(os.Args); if replicas > 1 { o.LeaderElectionNamespace = `ha` } else { helper.Apply(&o) }; ctrl.NewManager(nil, o)",
			helper: "func Apply(o *ctrl.Options) { PAD; if o != nil { name(o) } }; func name(o *ctrl.Options) { if o != nil { o.LeaderElectionNamespace = `one` } }",
			never:  "replicaconditional",
		},
		"a constructor of the code that elects": {
			main: "helper.New(`Bad`).Run()",
			helper: "type Runner interface{ Run() }; type app struct{ id string }; func New(id string) Runner { PAD; return app{id} }\n" +
				"func (a app) Run() { ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: a.id}) }",
			want: "lockname",
		},
	} {
		for variant, files := range map[string]files{
			"short": test.files("", 0), "long": test.files(strings.Repeat("println(1 + 2);", 200), 0), "late": test.files("", 20),
		} {
			r := lelint(files.write(t))
			isWanted := regexp.MustCompile(test.want).MatchString(r.stdout)
			isFalse := test.never != "" && regexp.MustCompile(test.never).MatchString(r.stdout)
			if r.status > 1 || !isWanted || isFalse {
				t.Errorf("%s, %s: want %q and no %q, got\n%s%s", name, variant, test.want, test.never, r.stdout, r.stderr)
			}
		}
	}
}
