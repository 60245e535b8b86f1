package cmdline_test

import (
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestGoFlagsFields(t *testing.T) {
	const parse = `if _, err := flags.Parse(&o); err != nil { os.Exit(1) }; `
	for name, c := range map[string]struct {
		fields, before, value string
		want                  want
	}{
		"a string": {`ID string ~short:"i" long:"id" env:"ID" default:"a"~; V []bool ~short:"v"~`, `o.ID = "b"; `, "o.ID", want{
			"": "a", "ID=e": "e", "ID=": `""`, "ID=e --id x": "x", "-ix": "x", "-vi x": "x", `word --id="x"`: "x", "-- --id=x": "a",
			"-vix": "refused", "--id -v": "refused", "--v": "refused", "--help": "refused",
		}},
		"no default": {`ID string ~long:"id"~`, `o.ID = "b"; `, "o.ID", want{"": "b", "--id=x": "x"}},
		"a bool":     {`ID string ~long:"id"~; On bool ~long:"on" env:"ON"~`, "", "o.ID", want{"--on --id=x": "x", "--on=true": "refused", "ON=yes": "refused", "-on": "refused"}},
		"choices":    {`ID string ~long:"id" env:"ID" choice:"a" choice:"b"~`, "", "o.ID", want{"--id=b": "b", "--id=c": "refused", "ID=c": "refused", "ID=c --id=a": "a"}},
		"optional":   {`ID string ~long:"id" optional:"yes" optional-value:"b" default:"a"~`, "", "o.ID", want{"--id x": "b", "--id=x": "x"}},
		"required":   {`ID string ~long:"id" env:"ID" required:"yes"~`, "", "o.ID", want{"": "refused", "ID=e": "e", "--id=x": "x"}},
		"a pointer":  {`ID *string ~long:"id" env:"ID"~`, "", `func() string { if o.ID == nil { return "nil" }; return *o.ID }()`, want{"": "nil", "ID=e": "e", "--id=x": "x"}},
		"a group": {`G *struct{ ID string ~long:"id" env:"ID"~ } ~group:"g" namespace:"lock" env-namespace:"LOCK"~`, "", "o.G.ID", want{
			"--lock.id=x": "x", "LOCK_ID=e": "e", "ID=e": `""`, "--id=x": "refused",
		}},
		"no group":      {`G struct{ ID string ~long:"id"~ } ~namespace:"lock"~`, "", "o.G.ID", want{"--id=x": "x"}},
		"an operand":    {`A struct{ ID string } ~positional-args:"yes"~`, "", "o.A.ID", want{"x": "?"}},
		"a callback":    {`ID string ~long:"id"~; F func(string) ~long:"f"~`, `o.F = func(s string) { o.ID = s }; `, "o.ID", want{"--id=x --f=y": "? if accepted"}},
		"a bad default": {`ID string ~long:"id" default:"a"~; On bool ~long:"on" default:"true"~`, "", "o.ID", want{"": "? if accepted"}},
		"a library's":   {`ID string ~long:"id" default:"a"~; lib.Options`, "", "o.ID", want{"--leader-elect": "a if accepted"}},
	} {
		enginetest.CheckArguments(t, name, "", tagged(`var o struct{ `+c.fields+` }; `+c.before+parse+`use(`+c.value+`)`), c.want)
	}
}

func TestGoFlagsBools(t *testing.T) {
	enginetest.CheckArguments(t, "with values", "", tagged(`var o struct{ On bool ~long:"on" env:"ON"~ }
		if _, err := flags.NewParser(&o, flags.AllowBoolValues).Parse(); err != nil { return }
		id := "off"; if o.On { id = "on" }; use(id)`),
		want{"": "off", "ON=": "on", "ON=0": "off", "--on false": "on", "ON=1 --on=false": "off"})
}

func TestGoFlagsParsers(t *testing.T) {
	const decls = `type options struct{ ID string ~long:"id" env:"ID" default:"a"~ }; var o options; var p = flags.NewParser(&o, flags.Default)
		func parse() { if _, err := p.Parse(); err != nil { os.Exit(1) } }`
	for name, c := range map[string]struct {
		body string
		want want
	}{
		"unknown flags":            {`p.Options |= flags.IgnoreUnknown; parse()`, want{"--other --id=x": "x"}},
		"an operand ends them":     {`p.Options |= flags.PassAfterNonOption; parse()`, want{"word --id=x": "a"}},
		"an error that is ignored": {`p.Parse()`, want{"": "a", "--other": `maybe "" if accepted`}},
		"its own name":             {`p.ParseArgs(os.Args)`, want{"--id=x": "x"}},
		"a file before":            {`flags.NewIniParser(p).ParseFile("f"); parse()`, want{"ID=e": "?", "--id=x": "x"}},
		"a file after":             {`parse(); flags.NewIniParser(p).ParseFile("f")`, want{"--id=x": "?"}},
		"a file for the struct":    {`flags.IniParse("f", &o); parse()`, want{"": "a"}},
		"an edited option":         {`p.FindOptionByLongName("id").Default = []string{"b"}; parse()`, want{"": "? if accepted"}},
		"a library has it":         {`lib.Extend(p); parse()`, want{"": "? if accepted"}},
		"a library parses":         {`lib.Parse(p)`, want{"": "? if accepted"}},
		"made-up arguments":        {`p.ParseArgs(append(os.Args[1:], "--id=b"))`, want{"--id=x": "? if accepted"}},
		"a file that a flag names": {
			`var more struct{ File func(string) error ~long:"file"~ }; more.File = func(name string) error { return flags.NewIniParser(p).ParseFile(name) }
			p.AddGroup("", "", &more); parse()`,
			want{"--id=x --file=f": "? if accepted"},
		},
		"a handler": {
			`p.UnknownOptionHandler = func(string, flags.SplitArgument, []string) ([]string, error) { return nil, nil }; parse()`,
			want{"--id=x": "x", "--other --id=x": "? if accepted"},
		},
	} {
		enginetest.CheckArguments(t, name, tagged(decls), tagged(c.body)+"; use(o.ID)", c.want)
	}
}

func TestGoFlagsCommands(t *testing.T) {
	const decls = `type run struct{ ID string ~long:"id" default:"a"~ }; func (r *run) Execute([]string) error { use(r.ID); return nil }`
	common := want{"run --id=x --debug": "x", "--debug r": "a", "--id=x run": "refused", "": "refused", "walk run": "refused"}
	for name, body := range map[string]string{
		"by a tag": `var o struct{ Debug bool ~long:"debug"~; Run run ~command:"run" alias:"r"~ }; flags.Parse(&o)`,
		"added": `var o struct{ Debug bool ~long:"debug"~ }; p := flags.NewParser(&o, flags.Default)
			c, _ := p.AddCommand("run", "", "", &run{}); c.Aliases = []string{"r"}; p.Parse()`,
	} {
		enginetest.CheckArguments(t, name, tagged(decls), tagged(body), common)
	}
}

func TestGoFlagsReleases(t *testing.T) {
	main := enginetest.Main("", tagged(`var o struct{ G struct{ ID string ~long:"id" env:"ID"~ } ~group:"g" env-namespace:"G"~ }
		flags.Parse(&o); ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: o.G.ID})`))
	for release, want := range map[string]string{"v1.4.0": "plain", "v1.5.0": "prefixed"} {
		site := enginetest.Site(t, "-- go.mod --\nmodule example.com/shop\nrequire github.com/jessevdk/go-flags "+release+"\n-- main.go --\n"+main)
		if got := enginetest.Setting(site, election.ID, enginetest.Started(site, "ID=plain G_ID=prefixed")); !got.Match(want) {
			t.Errorf("%s: got %s, want %s", release, got, want)
		}
	}
}
