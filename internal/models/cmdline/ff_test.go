package cmdline_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

const (
	ff1 = `import ff "github.com/peterbourgon/ff"` + "\n"
	ff2 = `import ff "github.com/peterbourgon/ff/v2"` + "\n"
	ff4 = `import ff "github.com/peterbourgon/ff/v4"` + "\n"
)

func TestFFParse(t *testing.T) {
	const set = `fs := flag.NewFlagSet("", flag.ContinueOnError); id := fs.String("lock.id", "a", ""); fs.Bool("debug", false, ""); `
	parse := func(options string) string {
		return `if ff.Parse(fs, os.Args[1:], ` + options + `) != nil { os.Exit(2) }`
	}
	const file = `ff.WithEnvVarPrefix("S"), ff.WithConfigFileFlag("config"), ff.WithConfigFileParser(ff.PlainParser)`
	const config = `fs.String("config", "", ""); `
	for name, c := range map[string]struct {
		decls, body string
		want        want
	}{
		"no variables": {"", parse(""), want{"LOCK_ID=e": "a", "-lock.id x": "x", "--other": "refused"}},
		"a prefix": {"", parse(`ff.WithEnvVarPrefix("shop")`), want{
			"": "a", "LOCK_ID=e": "a", "SHOP_LOCK_ID=e,f": "e,f", "SHOP_LOCK_ID=": "a", "SHOP_LOCK_ID=e --lock.id=x": "x",
			"SHOP_DEBUG=yes": "refused", "SHOP_DEBUG=yes --debug": "a", "--debug false --lock.id=x": "a",
		}},
		"no prefix":            {"", parse(`ff.WithEnvVarNoPrefix()`), want{"LOCK_ID=e": "e"}},
		"both":                 {"", parse(`ff.WithEnvVarNoPrefix(), ff.WithEnvVarPrefix("S")`), want{"LOCK_ID=e": "? if accepted", "--lock.id=x": "x if accepted"}},
		"an unknown prefix":    {"", parse(`ff.WithEnvVarPrefix(lib.Prefix())`), want{"": "? if accepted"}},
		"an unknown option":    {"", parse(`lib.Option()`), want{"": "? if accepted"}},
		"a conditional option": {"", `var o []ff.Option; if lib.On() { o = append(o, ff.WithEnvVars()) }; ` + parse(`o...`), want{"LOCK_ID=e": "maybe a|e if accepted"}},
		"a library's call":     {"", `lib.Parse(fs, ff.WithEnvVars())`, want{"LOCK_ID=e": "maybe e if accepted"}},
		"a separator":          {"", parse(`ff.WithEnvVars(), ff.WithEnvVarSplit(",")`), want{"LOCK_ID=e": "e", "LOCK_ID=e,f": "maybe f"}},
		"a stored value":       {"", `*id = "b"; ` + parse(`ff.WithEnvVars()`), want{"": "b", "LOCK_ID=e": "e"}},
		"Set counts as given":  {"", `fs.Set("lock.id", "b"); ` + parse(`ff.WithEnvVars()`), want{"": "b", "LOCK_ID=e": "maybe b"}},
		"two names": {"", `fs.StringVar(id, "n", "a", ""); ` + parse(`ff.WithEnvVars()`), want{
			"LOCK_ID=e": "e", "LOCK_ID=e N=f": "f", "-n x": "x", "LOCK_ID=e --lock.id=x": "x", "LOCK_ID=e -n x": "maybe e",
		}},
		"a file": {"", config + parse(file), want{
			"": "a", "--config=f": "? if accepted", "S_CONFIG=f": "? if accepted", "S_LOCK_ID=e --config=f": "e if accepted", "--config=f --lock.id=x": "x if accepted",
		}},
		"a file by a pointer":   {"", parse(`ff.WithConfigFileVia(fs.String("config", "", "")), ff.WithConfigFileParser(ff.PlainParser)`), want{"": "a", "--config=f": "? if accepted"}},
		"a file with no parser": {"", parse(`ff.WithConfigFile("f")`), want{"": "a"}},
		"an error that is ignored": {"", `ff.Parse(fs, os.Args[1:], ff.WithEnvVars())`, want{
			"LOCK_ID=e": "e", "LOCK_ID=e --other": "maybe a if accepted", "LOCK_ID=e DEBUG=yes": "maybe a if accepted",
		}},
		"no arguments":   {"", `ff.Parse(fs, nil, ff.WithEnvVars())`, want{"LOCK_ID=e --lock.id=x": "e if accepted"}},
		"version 1":      {ff1, config + parse(file), want{"S_LOCK_ID=e": "e", "S_LOCK_ID=e,f": "maybe f", "S_LOCK_ID=e --config=f": "? if accepted"}},
		"version 2":      {ff2, parse(`ff.WithEnvVarNoPrefix(), ff.WithEnvVarIgnoreCommas(true)`), want{"LOCK_ID=e,f": "e,f"}},
		"version 4":      {ff4, parse(`ff.WithEnvVars()`), want{"LOCK_ID=e": "e", "LOCK_ID=": "?", "-debug false -lock.id= x": "x", "-H": "refused"}},
		"4, on any list": {ff4, `ff.Parse(fs, lib.Filter(os.Args))`, want{"--debug false --lock.id=x": "maybe x if accepted"}},
	} {
		enginetest.CheckArguments(t, name, c.decls, set+c.body+"; use(*id)", c.want)
	}
}

func TestFFCommands(t *testing.T) {
	const sets = `var id string; top := flag.NewFlagSet("", flag.ExitOnError); top.Bool("debug", false, "")
		sub := flag.NewFlagSet("", flag.ExitOnError); sub.StringVar(&id, "id", "a", ""); `
	const tree = `other := flag.NewFlagSet("", flag.ExitOnError); other.StringVar(&id, "id", "a", "")
		root := &ffcli.Command{FlagSet: top, Subcommands: []*ffcli.Command{
		{Name: "other", FlagSet: other, Options: []ff.Option{ff.WithEnvVarPrefix("OTHER")}, Exec: func(context.Context, []string) error { return nil }},
		{Name: "run", FlagSet: sub, Options: []ff.Option{ff.WithEnvVarPrefix("RUN")}, Exec: func(context.Context, []string) error { use(id); return nil }},
	}}; `
	for name, c := range map[string]struct {
		decls, body string
		want        want
	}{
		"ParseAndRun": {"", tree + `root.ParseAndRun(context.Background(), os.Args[1:])`, want{
			"--debug RUN --id=x": "x", "-- run": "a", "RUN_ID=e run": "e", "OTHER_ID=e run": "a", "": "refused", "--id=x run": "refused", "run --debug": "refused", "--debug true run": "refused",
		}},
		"run by a library":   {"", tree + `lib.Run(root)`, want{"RUN_ID=e run": "maybe e if accepted"}},
		"a store before Run": {"", tree + `root.Parse(os.Args[1:]); id = "b"; root.Run(context.Background())`, want{"run --id=x": "b"}},
		"version 1": {
			ff1 + `import ffcli "github.com/peterbourgon/ff/ffcli"`,
			`root := &ffcli.Command{FlagSet: sub, Options: []ff.Option{ff.WithEnvVarNoPrefix()}, Exec: func([]string) error { use(id); return nil }}; root.Run(os.Args[1:])`,
			want{"ID=e": "e", "--id=x": "x"},
		},
	} {
		enginetest.CheckArguments(t, name, c.decls, sets+c.body, c.want)
	}
}

func TestFFOwnSets(t *testing.T) {
	const sets = `top := ff.NewFlagSet("top"); top.BoolShort('v', ""); top.BoolLong("debug", ""); id := top.String('i', "id", "a", ""); `
	for name, c := range map[string]struct {
		body string
		want want
	}{
		"letters": {`if top.Parse(os.Args[1:]) == nil { use(*id) }`, want{"-vix": "x", "-i=x": "=x", "- --id x": "x", "--v": "refused", "-v true --id=x": "a"}},
		"a parent": {
			`run := &ff.Command{Name: "run", Flags: ff.NewFlagSet("run").SetParent(top), Exec: func(context.Context, []string) error { use(*id); return nil }}
			root := &ff.Command{Name: "shop", Flags: top, Subcommands: []*ff.Command{run}}; root.ParseAndRun(context.Background(), os.Args[1:], ff.WithEnvVarPrefix("S"))`,
			want{"S_ID=e run": "e", "S_ID=e run --id=x": "x", "--id=x run": "x", "S_I=e run": "?", "S_DEBUG=yes run --debug": "a if accepted", "": "refused"},
		},
		"a struct": {
			"var c struct{ Lock string `ff:\"long=lock\"` }; top.AddStruct(&c); c.Lock = *id; ff.Parse(top, os.Args[1:]); use(c.Lock)",
			want{"--lock=x": "? if accepted"},
		},
	} {
		enginetest.CheckArguments(t, name, ff4, sets+c.body, c.want)
	}
}
