package cmdline_test

import (
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

const maybe = `len(os.Environ()) > 3`

func TestKingpinStoresDefaultsWhenItParses(t *testing.T) {
	const held = `id := "held"; f := kingpin.Flag("id", ""); `
	for setUp, want := range map[string]want{
		`f.StringVar(&id); kingpin.Parse()`:                                                                 {"": "held", "--id=x": "x"},
		`f.Default().StringVar(&id); id = "later"; kingpin.Parse()`:                                         {"": "later", "--id=x": "x"},
		`f.Default("d").StringVar(&id); id = "later"; kingpin.Parse()`:                                      {"": "d"},
		`f.Default("d").StringVar(&id); early := id; kingpin.Parse(); id = early`:                           {"": "held", "--id=x": "held"},
		`f.StringVar(&id); kingpin.CommandLine.GetFlag("id").Default("d"); kingpin.Parse()`:                 {"": "d"},
		`f.StringVar(&id); if ` + maybe + ` { f.Default("d") }; kingpin.Parse()`:                            {"": "d|held"},
		`f.Envar("ID").StringVar(&id); os.Setenv("ID", "set"); kingpin.Parse()`:                             {"ID=e": "set"},
		`f.Envar("ID").NoEnvar().StringVar(&id); kingpin.Parse()`:                                           {"ID=e": "held"},
		`f.Default("d").StringVar(&id); kingpin.Flag("old", "").StringVar(&id); kingpin.Parse()`:            {"": "d", "--old=x": "x"},
		`f.StringVar(&id); lib.Adjust(f); kingpin.Parse()`:                                                  {"": "?", "--id=x": "x"},
		`f.String(); if ` + maybe + ` { kingpin.Flag("b", "").StringVar(&id) }; kingpin.Parse()`:            {"--b=x": "held|x"},
		`var set bool; f.IsSetByUser(&set).String(); kingpin.Parse(); id = fmt.Sprint(set)`:                 {"": "false", "--id=x": "true"},
		`f.Default("a").StringVar(&id); kingpin.Flag("b", "").Default("b").StringVar(&id); kingpin.Parse()`: {"": "a|b"},
	} {
		enginetest.Check(t, setUp, "", held+setUp+`; use(id)`, want)
	}
}

func TestDefaultEnvarsOfKingpin(t *testing.T) {
	const rest = `; id := app.Flag("lock.id", "").Default("d").String(); app.DefaultEnvars(); app.Parse(os.Args[1:]); use(*id)`
	enginetest.Check(t, "named", "", `app := kingpin.New("my-shop", "")`+rest, want{"": "d", "MY_SHOP_LOCK_ID=e": "e", "MY_SHOP_LOCK_ID=": "d"})
	enginetest.Check(t, "unknown name", "", `app := kingpin.New(os.Args[0], "")`+rest, want{"": "?", "--lock.id=x": "x"})
}

func TestArgumentsOfKingpin(t *testing.T) {
	enginetest.CheckArguments(t, "flags", "", `
		kingpin.HelpFlag.Short('h')
		on := kingpin.Flag("on", "").Short('o').Envar("ON").Bool()
		id := kingpin.Flag("id", "").Short('i').Default("a").Enum("a", "b", "=b")
		kingpin.Parse()
		use(fmt.Sprint(*on) + *id)`, want{
		"--on --id b": "trueb", "ON=1 --no-on": "falsea", "-oib": "trueb", "-i=b": "false=b", "ON=bad --on": "truea",
		"--on=true": "refused", "--on --no-on": "refused", "--id --on": "refused", "--id=c": "refused", "--no-id": "refused",
		"-h": "refused", "extra": "refused", "ON=yes": "refused", "@file": "maybe trueb if accepted",
	})
	enginetest.CheckArguments(t, "operands", "", `
		id := kingpin.Flag("id", "").Required().Envar("ID").String()
		kingpin.Arg("path", "").Required().String()
		kingpin.Parse()
		use(*id)`, want{"p --id=x": "x", "ID=e p": "e", "p": "refused", "ID= p": "refused", "--id=x": "refused", "--id=x p q": "refused"})
	enginetest.CheckArguments(t, "an ignored error", "", `
		id := kingpin.Flag("id", "").Default("a").String()
		kingpin.CommandLine.Parse(os.Args[1:])
		use(*id)`, want{"--id=x": "x", "--leader-elect --id=x": "maybe a if accepted"})
}

func TestOnlyTheNewPathOfKingpinTakesDays(t *testing.T) {
	const body = `d := kingpin.CommandLine.Flag("d", "").Duration(); kingpin.Parse(); use(fmt.Sprint(*d))`
	enginetest.CheckArguments(t, "new", "", body, want{"--d=1d": "24h0m0s"})
	enginetest.CheckArguments(t, "old", `import kingpin "gopkg.in/alecthomas/kingpin.v2"`, body, want{"--d=1d": "refused", "--d=1h": "1h0m0s"})
}

func TestCommandsOfKingpin(t *testing.T) {
	const commands = `
		var id string
		run := kingpin.Command("run", "").Alias("r").Default()
		run.Flag("id", "").Default("a").StringVar(&id)
		kingpin.Command("check", "").Flag("id", "").Default("b").StringVar(&id)
		`
	for name, start := range map[string]string{
		"switch": `switch kingpin.Parse() { case run.FullCommand(): use(id) }`,
		"return": `if kingpin.Parse() == "check" { return }; use(id)`,
		"action": `run.Action(func(*kingpin.ParseContext) error { use(id); return nil }); kingpin.Parse()`,
	} {
		enginetest.CheckArguments(t, name, "", commands+start, want{"": "a", "--id=x": "x", "r --id=x": "x", "--id=x check": "refused", "help": "refused"})
		if got := enginetest.Probe(t, "", commands+start).Command; !slices.Equal(got, []string{"run"}) {
			t.Errorf("%s: the site is in %q", name, got)
		}
	}
	enginetest.Check(t, "a test that is not followed", "", `
		id := kingpin.Command("run", "").Flag("id", "").Default("a").String()
		kingpin.Command("check", "")
		if lib.Is(kingpin.Parse()) { use(*id) }`, want{"": "?"})
	if got := enginetest.Probe(t, "", commands+`kingpin.Parse(); use(id)`).Command; got != nil {
		t.Errorf("a site of every command is in %q", got)
	}
}
