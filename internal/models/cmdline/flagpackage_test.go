package cmdline_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

type want = enginetest.Want

func TestWhatTheVariableOfAFlagHolds(t *testing.T) {
	for _, c := range []struct{ name, body, without, with string }{
		{"parsed", `flag.Parse(); use(id)`, "a", "x"},
		{"set before Parse", `id = "b"; flag.Parse(); use(id)`, "b", "x"},
		{"set after Parse", `flag.Parse(); id = "b"; use(id)`, "b", "b"},
		{"copied before Parse", `early := id; flag.Parse(); use(early)`, "a", "a"},
		{"never parsed", `use(id)`, "a", "maybe a"},
		{"parsed on one path", `if lib.Open() { flag.Parse() }; use(id)`, "a", "maybe a|x"},
		{"parsed out of view", `lib.Init(); use(id)`, "a", "maybe x"},
		{"parsed without arguments first", `flag.CommandLine.Parse(nil); early := id; flag.Parse(); use(early)`, "a", "a"},
		{"parsed with made-up arguments", `flag.CommandLine.Parse([]string{"--id=b"}); use(id)`, "maybe b", "maybe b"},
		{"Set before Parse", `flag.Set("id", "b"); flag.Parse(); use(id)`, "b", "x"},
		{"Set after Parse", `flag.Parse(); flag.Lookup("id").Value.Set("b"); use(id)`, "b", "b"},
		{"Set for each flag", `flag.Parse(); flag.VisitAll(func(f *flag.Flag) { f.Value.Set(lib.Get(f.Name)) }); use(id)`, "?", "?"},
		{"looked up", `flag.Parse(); use(flag.Lookup("id").Value.String())`, "a", "x"},
		{"shared with a later flag", `flag.StringVar(&id, "name", "b", ""); flag.Parse(); use(id)`, "b", "x"},
		{"taken in by pflag", `pflag.CommandLine.AddGoFlagSet(flag.CommandLine); pflag.Parse(); use(id)`, "a", "x"},
		{"another set is parsed first", `flag.NewFlagSet("", 0).Parse(os.Args[1:]); early := id; flag.Parse(); use(early)`, "a", "a"},
	} {
		enginetest.Check(t, c.name, "", `var id string; flag.StringVar(&id, "id", "a", ""); `+c.body, want{"": c.without, "--id=x": c.with})
	}
}

func TestWaysToDefineAFlag(t *testing.T) {
	enginetest.Check(t, "each type", "", `
		on, n, d := flag.Bool("on", true, ""), flag.Int("n", 1, ""), flag.Duration("d", time.Second, "")
		flag.Parse()
		use(fmt.Sprintf("%v %v %v", *on, *n, *d))`, want{"": "true 1 1s", "--on=false --n=2 --d=90s": "false 2 1m30s"})
	enginetest.Check(t, "in a package variable", `var id = flag.String("id", os.Getenv("ID"), "")`, `flag.Parse(); use(*id)`,
		want{"": `""`, "ID=e": "e", "ID=e --id=x": "x"})
	enginetest.Check(t, "with a shorthand", "", `
		set := pflag.NewFlagSet("", 0)
		set.StringP("id", "i", "a", "")
		set.Parse(os.Args[1:])
		id, _ := set.GetString("id")
		use(fmt.Sprintf("%s %t", id, set.Changed("id")))`, want{"": "a false", "--i=x": "x true", "--id=a": "a true"})
	enginetest.Check(t, "with a function", "", `id := "a"; flag.Func("id", "", func(s string) error { id = s + "!"; return nil }); flag.Parse(); use(id)`,
		want{"": "maybe a", "--id=x": "maybe x!"})
	enginetest.Check(t, "with a Value", `
		type loud string
		func (l *loud) String() string { return string(*l) }
		func (l *loud) Set(s string) error { *l = loud(s + "!"); return nil }`,
		`id := loud("a"); flag.Var(&id, "id", ""); flag.Parse(); use(string(id))`, want{"": "maybe a", "--id=x": "maybe x!"})
	enginetest.Check(t, "by component-base", `import config "k8s.io/component-base/config"; import options "k8s.io/component-base/config/options"`, `
		c := config.LeaderElectionConfiguration{ResourceName: "a"}
		options.BindLeaderElectionFlags(&c, pflag.CommandLine)
		pflag.Parse()
		use(c.ResourceName)`, want{"": "a", "--leader-elect-resource-name=x": "x"})
	enginetest.CheckArguments(t, "by the runtime of the AWS controllers", `import ack "github.com/aws-controllers-k8s/runtime/pkg/config"`, `
		var c ack.Config
		c.BindFlags()
		pflag.Parse()
		c.SetupLogger()
		use(c.LeaderElectionNamespace)`, want{"": `""`, "--enable-carm --aws-region x --leader-election-namespace y": "y"})
	enginetest.Check(t, "by Flux", `import flux "github.com/fluxcd/pkg/runtime/leaderelection"`, `
		o := flux.Options{LeaseDuration: time.Hour}
		o.BindFlags(pflag.CommandLine)
		pflag.Parse()
		use(o.LeaseDuration.String())`, want{"": "35s", "--leader-election-lease-duration=5s": "5s"})
}

func TestWhetherAllFlagsAreInView(t *testing.T) {
	for body, want := range map[string]struct{ opaque, fed bool }{
		`flag.String("id", "", "")`:                           {},
		`ctrl.RegisterFlags(flag.CommandLine)`:                {},
		`flag.String(lib.Name(), "", "")`:                     {opaque: true},
		`lib.Bind(flag.CommandLine)`:                          {opaque: true},
		`pflag.CommandLine.AddFlagSet(lib.Set())`:             {opaque: true},
		`pflag.CommandLine.SetNormalizeFunc(nil)`:             {opaque: true},
		`_ = &cobra.Command{DisableFlagParsing: true}`:        {opaque: true},
		`flag.String("id", "", ""); flag.Set(lib.Name(), "")`: {fed: true},
	} {
		if got := enginetest.Probe(t, "", body+`; flag.Parse(); use("")`).Entry; got.CommandLine.Opaque != want.opaque || got.FedFlags != want.fed {
			t.Errorf("%s: opaque is %t and fed %t", body, got.CommandLine.Opaque, got.FedFlags)
		}
	}
}

func TestBindingAfterParseOverwrites(t *testing.T) {
	const parsed = `var id string; flag.StringVar(&id, "id", "a", ""); flag.Parse(); `
	enginetest.Check(t, "with a new default", "", parsed+`flag.StringVar(&id, "late", "b", ""); use(id)`, want{"--id=x": "b"})
	enginetest.Check(t, "with what it holds", "", parsed+`flag.StringVar(&id, "late", id, ""); use(id)`, want{"--id=x": "x"})
	enginetest.Check(t, "until the next Parse", "", parsed+`flag.StringVar(&id, "late", "b", ""); flag.Parse(); use(id)`, want{"": "b", "--id=x": "x", "--late=y": "y"})
}

func TestSetMakesAFlagChanged(t *testing.T) {
	const parsed = `pflag.String("id", "a", ""); f := pflag.Lookup("id"); pflag.Parse(); `
	const changed = `; use(fmt.Sprintf("%t %t", pflag.CommandLine.Changed("id"), f.Changed))`
	enginetest.Check(t, "through the set", "", parsed+`pflag.Set("id", "b")`+changed, want{"": "true true"})
	enginetest.Check(t, "through package flag", "", `flag.String("id", "a", ""); pflag.CommandLine.AddGoFlagSet(flag.CommandLine); f := pflag.Lookup("id")
		pflag.Parse(); flag.Set("id", "b")`+changed, want{"": "false false"})
	enginetest.Check(t, "through the value", "", parsed+`f.Value.Set("b")`+changed, want{"": "false false"})
	enginetest.Check(t, "on one path", "", parsed+`if os.Getenv("A") != "" { pflag.Set("id", "b") }`+changed, want{"": "false false", "A=a": "true true"})
}

func TestSetOfAnotherFlag(t *testing.T) {
	const parsed = `id := flag.String("id", "a", ""); flag.Parse(); `
	enginetest.Check(t, "a library's", "", parsed+`flag.Set("v", "2"); use(*id)`, want{"": "a"})
	enginetest.Check(t, "of an unknown name", "", parsed+`flag.Set(lib.Name(), "b"); use(*id)`, want{"": "?"})
}
