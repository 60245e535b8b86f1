package cmdline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

// tagged writes the backquotes of struct tags in place of "~".
func tagged(code string) string { return strings.ReplaceAll(code, "~", "`") }

func TestSourcesOfKong(t *testing.T) {
	for _, c := range []struct {
		tag, options string
		want         want
	}{
		{``, ``, want{"": `""`}},
		{`default:"a" env:"ID"`, ``, want{"ID=": `""`}},
		{`default:"a" env:"ID" envprefix:"P_" prefix:"p-"`, ``, want{"ID=e": "a", "P_ID=e": "e", "--p-lock-id=x": "x"}},
		{`kong:"default='a,b'" env:"ID"`, ``, want{"": "a,b", "ID=e": "e"}},
		{`default:"${a}-${b=c}-$$"`, `kong.Vars{"a": "1"}, kong.Vars{"a": "2"}`, want{"": "2-c-$"}},
		{`default:"${a}" set:"a=own"`, `kong.Vars{"a": "1"}`, want{"": "own"}},
		{`default:"${a=b}"`, `kong.Vars(lib.Map())`, want{"": "?"}},
		{`name:"k8s.lock"`, `kong.DefaultEnvars("shop")`, want{"SHOP_K_8_S_LOCK=e": "e"}},
		{`env:"-"`, `kong.DefaultEnvars("")`, want{"LOCK_ID=e -=e": `""`}},
		{`default:"a" env:"ID"`, `kong.Configuration(kong.JSON, "a.json")`, want{"": "?", "ID=e": "?", "--lock-id=x": "x"}},
		{`default:"a"`, `kong.UsageOnError(), kong.ConfigureHelp(kong.HelpOptions{})`, want{"": "a"}},
		{`default:"a"`, `lib.Option()`, want{"": "?", "--lock-id=x": "?"}},
	} {
		body := `var c struct{ LockID string ~` + c.tag + `~ }; c.LockID = "held"; kong.Parse(&c, ` + c.options + `); use(c.LockID)`
		enginetest.Check(t, c.tag+c.options, "", tagged(body), c.want)
	}
}

func TestAPointerOfKongStaysNilWithoutAValue(t *testing.T) {
	enginetest.Check(t, "nil", "", tagged(`var c struct{ ID *string ~env:"ID"~ }; kong.Parse(&c); id := "nil"; if c.ID != nil { id = *c.ID }; use(id)`),
		want{"": "nil", "ID=e": "e", "--id=x": "x"})
}

func TestHooksOfKong(t *testing.T) {
	const cli = `type CLI struct{ ID string ~default:"a"~; Debug debug }; type debug bool; type name string; `
	for hook, want := range map[string]want{
		`func (c *CLI) AfterApply() error { c.ID += "!"; return nil }`:                     {"": "a!", "--id=x": "x!"},
		`func (c *CLI) BeforeApply() error { c.ID = "b"; return nil }`:                     {"": "maybe b", "--id=x": "maybe x"},
		`func (c *CLI) BeforeResolve(k *kong.Context) error { return lib.Load(k) }`:        {"": "?", "--id=x": "x"},
		`func (debug) BeforeApply(k *kong.Context) error { k.Bind(name("")); return nil }`: {"": "a"},
	} {
		enginetest.Check(t, hook, tagged(cli+hook), `var c CLI; kong.Parse(&c); use(c.ID)`, want)
	}
}

func TestKongFillsTheParametersOfRun(t *testing.T) {
	const cli = `type CLI struct{ ID string ~default:"a"~; Go run ~cmd:""~ }; type run struct{}; type name string; `
	for _, c := range []struct{ run, body, want string }{
		{`Run(c *CLI) error { use(c.ID)`, `kong.Parse(&c).Run()`, "a"},
		{`Run(c *CLI) error { use(c.ID)`, `k := kong.Parse(&c); c.ID = "b"; k.Run()`, "b"},
		{`Run(n name) error { use(string(n))`, `k := kong.Parse(&c); k.Run(name(c.ID))`, "a"},
		{`Run(n name) error { use(string(n))`, `kong.Parse(&c, kong.Bind(name("b"))).Run()`, "b"},
		{`Run(n name) error { use(string(n))`, `kong.Parse(&c, kong.BindToProvider(lib.Name)).Run()`, "?"},
	} {
		enginetest.Check(t, c.body, tagged(cli+`func (run) `+c.run+`; return nil }`), `var c CLI; `+c.body, want{"": c.want})
	}
}

func TestArgumentsOfKong(t *testing.T) {
	enginetest.CheckArguments(t, "flags", "type named bool", tagged(`
		var c struct {
			On named ~short:"o" negatable:"" env:"ON"~
			ID string ~short:"i" aliases:"lock" default:"a" enum:"a, b,=b"~
		}
		kong.Parse(&c)
		use(fmt.Sprint(bool(c.On)) + c.ID)`), want{
		"--on --lock b": "trueb", "--on=YES": "truea", "--no-on=no": "truea", "--no-on --on": "truea", "-oib": "trueb", "-i=b": "false=b", "ON=yes": "truea",
		"--on=t": "refused", "-o=true": "refused", "--on true": "refused", "--id --on": "refused", "--id=c": "refused", "-h": "refused", "ON= --on": "refused",
	})
}

func TestCommandsOfKong(t *testing.T) {
	cli := func(how string) string {
		return tagged(`type CLI struct { Go run ~cmd:"" aliases:"g" default:"` + how + `"~; Check struct{ Path string ~arg:""~ } ~cmd:""~ }
			type run struct{ ID string ~default:"a"~ }`)
	}
	const body = `var c CLI; switch kong.Parse(&c).Command() { case "check <path>": default: use(c.Go.ID) }`
	enginetest.CheckArguments(t, "default", cli("1"), body, want{"": "a", "g --id=x": "x", "--id=x": "refused", "check": "refused"})
	enginetest.CheckArguments(t, "withargs", cli("withargs"), body, want{"--id=x": "x", "--id=x go": "x", "--id=x check p": "refused"})
	if got := enginetest.Probe(t, cli("1"), body).Command; !slices.Equal(got, []string{"go"}) {
		t.Errorf("the site is in %q", got)
	}
}

func TestReleasesOfKong(t *testing.T) {
	main := enginetest.Main(tagged(`type run struct{ ID string ~default:"a" env:"ID"~ }
		func (r run) Run() error { _, err := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: r.ID}); return err }`),
		tagged(`var c struct{ Go run ~cmd:"" envprefix:"P_"~ }; kong.Parse(&c).Run()`))
	for release, want := range map[string]want{
		"v0.8.1":  {"ID=": "a", "ID=e P_ID=p": "e"},
		"v1.16.0": {"ID=": `""`, "ID=e P_ID=p": "e"},
		"v1.17.0": {"ID=e P_ID=p": "p"},
	} {
		site := enginetest.Site(t, "-- go.mod --\nmodule example.com/shop\ngo 1.26\nrequire github.com/alecthomas/kong "+release+"\n-- main.go --\n"+main)
		for words, pattern := range want {
			if got := enginetest.Setting(site, election.ID, enginetest.Started(site, words)); !got.Match(pattern) {
				t.Errorf("%s started with %q: got %s, want %s", release, words, got, pattern)
			}
		}
	}
}
