package cmdline_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/knowledge"
)

// urfaveAt returns the declarations of a program that is built with one release.
func urfaveAt(module, version string) string {
	return enginetest.Require(module, version) + "import cli \"" + module + "\"\n"
}

func urfave1() string { return urfaveAt(knowledge.Urfave1, "v1.22.17") }
func urfave2() string { return urfaveAt(knowledge.Urfave2, "v2.27.7") }
func urfave3() string { return urfaveAt(knowledge.Urfave3, "v3.16.0") }

// app2 returns a program of version 2 with some more fields, whose Action uses the flag id.
func app2(fields string) string {
	return `app := &cli.App{` + fields + `, Action: func(c *cli.Context) error { use(c.String("id")); return nil }}; `
}

func TestUrfaveCommandsParseTheirOwnFlags(t *testing.T) {
	enginetest.CheckArguments(t, "version 2", urfave2(), `(&cli.App{
		Flags: []cli.Flag{&cli.StringFlag{Name: "id", Aliases: []string{"i"}, Value: "a"}, &cli.BoolFlag{Name: "b"}},
		Commands: []*cli.Command{{
			Name: "run", Aliases: []string{"r"}, Flags: []cli.Flag{&cli.BoolFlag{Name: "on"}},
			Action: func(c *cli.Context) error { use(c.String("id") + fmt.Sprint(c.Bool("on"))); return nil },
		}},
	}).Run(os.Args)`, want{
		"-id x r -on": "xtrue", "-- run --on": "atrue", "run x --on": "afalse", "--help=false run": "afalse if accepted",
		"run --id=x": "refused", "--on run": "refused", "": "refused", "run help": "refused", "--id=x -i=y run": "refused", "-bi x run": "refused",
	})
	enginetest.CheckArguments(t, "a row", urfave2(),
		app2(`UseShortOptionHandling: true, Flags: []cli.Flag{&cli.StringFlag{Name: "id", Aliases: []string{"i"}}, &cli.BoolFlag{Name: "b"}}`)+`app.Run(os.Args)`,
		want{"-bi x": "x", "-ib": "-b", "-bi=x": "refused", "-bz": "refused"})
	enginetest.CheckArguments(t, "a default", urfave2(), `(&cli.App{DefaultCommand: "run", Commands: []*cli.Command{{
		Name: "run", Flags: []cli.Flag{&cli.StringFlag{Name: "id", Value: "a"}}, Action: func(c *cli.Context) error { use(c.String("id")); return nil },
	}}}).Run(os.Args)`, want{"": "a", "run --id=x": "x", "--id=x": "refused"})
}

func TestUrfave1LooksInOnePlace(t *testing.T) {
	for getter, want := range map[string]want{
		`c.GlobalString("top")`: {"--top=x run": "x", "run": "t"},
		`c.String("top")`:       {"--top=x run": `""`},
		`c.Parent().BoolT("b")`: {"run": "true", "B= run": "false", "B=maybe run": "refused"},
		`c.GlobalIsSet("top")`:  {"--top=x run": "true", "run": "false"},
		`c.GlobalInt("n")`:      {"run --n=2": "0"},
		`c.Int("n")`:            {"run x --num 2": "2", "run -- --n 2": "1", "N=3 run": "3", "N= run": "refused"},
	} {
		enginetest.CheckArguments(t, getter, urfave1(), `(&cli.App{
			Flags: []cli.Flag{cli.StringFlag{Name: "top", Value: "t"}, cli.BoolTFlag{Name: "b", EnvVar: "B"}},
			Commands: []cli.Command{{
				Name: "run", Flags: []cli.Flag{cli.IntFlag{Name: "num, n", Value: 1, EnvVar: "M, N"}},
				Action: func(c *cli.Context) { use(fmt.Sprint(`+getter+`)) },
			}},
		}).Run(os.Args)`, want)
	}
}

func TestUrfave3ByRelease(t *testing.T) {
	const body = `(&cli.Command{
		DefaultCommand: "run",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "id", Value: "a"},
			&cli.IntFlag{Name: "n", Local: true, Value: 1, Sources: cli.EnvVars("N", "M")},
		},
		Commands: []*cli.Command{{
			Name: "run", Flags: []cli.Flag{&cli.BoolWithInverseFlag{Name: "on", Value: true}},
			Action: func(_ context.Context, c *cli.Command) error { use(fmt.Sprintf("%s,%d,%t", c.String("id"), c.Int("n"), c.Bool("on"))); return nil },
		}},
	}).Run(context.TODO(), os.Args)`
	for version, want := range map[string]want{
		"v3.16.0": {
			"": "a,1,true", "run x --id=x --no-on": "x,1,false", "--n 2 --no-on": "a,2,false", "run --no-on=false": "a,1,true", "N= M=3": "a,3,true",
			"run --id=": ",1,true", "run -1 --id=x": "a,1,true", "run --n=2": "refused", "run --on --no-on": "refused", "run --on=": "refused", "N=many": "refused",
		},
		"v3.10.1": {"--on=false": "a,1,false", "run --n=2": "refused", "run --on=": "? if accepted", "N= M=3": "? if accepted"},
		"v3.3.8":  {"run": "a,1,true", "run --n=2": "a,2,true if accepted", "--on": "refused", "run --id= x": "? if accepted"},
		"v3.3.2":  {"run": "maybe a,1,false"},
	} {
		enginetest.CheckArguments(t, version, urfaveAt(knowledge.Urfave3, version), body, want)
	}
}

func TestUrfaveReadsAFlagWhenItsCommandIsEntered(t *testing.T) {
	const shared = `var id string; f := &cli.StringFlag{Name: "id", Value: "a", EnvVars: []string{"ID"}, Destination: &id}; `
	for body, want := range map[string]want{
		app2(`Flags: []cli.Flag{f}`) + `id = "lost"`:                                                            {"": "a"},
		app2(`Flags: []cli.Flag{f}`) + `f.Value, f.EnvVars[0] = "b", "NEW"`:                                     {"ID=e": "b", "NEW=n": "n"},
		app2(`Flags: []cli.Flag{f}`) + `f.Aliases = []string{"lock"}; f.Required = true`:                        {"--lock=x": "x", "ID=e": "e", "": "refused"},
		app2(`Flags: []cli.Flag{f}`) + `os.Setenv("ID", "s")`:                                                   {"ID=e": "s", "--id=x": "x"},
		app2(`Flags: []cli.Flag{f}`) + `sort.Sort(cli.FlagsByName(app.Flags))`:                                  {"--id=x": "x", "--leader-elect": "refused"},
		app2(`Name: ""`) + `if os.Getenv("HAS") != "" { app.Flags = append(app.Flags, f) }`:                     {"HAS=1": "a", "": `""`},
		app2(`Flags: []cli.Flag{f}, Before: func(*cli.Context) error { id += "!"; return nil }`):                {"--id=x": "x!"},
		app2(`Flags: []cli.Flag{f}, Before: func(c *cli.Context) error { return c.Set("id", "") }`):             {"--id=x": "?"},
		app2(`Flags: []cli.Flag{f}`) + `f.Action = func(*cli.Context, string) error { id = "act"; return nil }`: {"": "a", "ID=e": "act"},

		`app := &cli.App{Flags: []cli.Flag{f}, Action: func(*cli.Context) error { use(f.Value); return nil }}`: {"ID=e --id=x": "e"},
		`app := &cli.App{Flags: []cli.Flag{f}, Commands: []*cli.Command{
			{Name: "run", Flags: []cli.Flag{f}, Action: func(*cli.Context) error { use(id); return nil }}}}`: {"--id=x run": "a", "run --id=y": "y"},
		`id = "kept"; app := &cli.App{Commands: []*cli.Command{
			{Name: "other", Flags: []cli.Flag{f}}, {Name: "run", Action: func(*cli.Context) error { use(id); return nil }}}}`: {"run": "kept"},
	} {
		enginetest.CheckArguments(t, body, urfave2()+`import "sort"`, shared+body+"\napp.Run(os.Args)", want)
	}
}

func TestOtherSourcesOfUrfaveLeaveTheDefaultOpen(t *testing.T) {
	open := want{"": "?", "ID=e": "e", "--id=x": "x"}
	const altsrc = `import altsrc "github.com/urfave/cli/v2/altsrc"`
	enginetest.CheckArguments(t, "altsrc", urfave2()+altsrc, `flags := []cli.Flag{altsrc.NewStringFlag(&cli.StringFlag{Name: "id", EnvVars: []string{"ID"}})}; `+
		app2(`Flags: flags, Before: altsrc.InitInputSourceWithContext(flags, altsrc.NewYamlSourceFromFlagFunc("file"))`)+`app.Run(os.Args)`, open)
	enginetest.CheckArguments(t, "a file", urfave2(), app2(`Flags: []cli.Flag{&cli.StringFlag{Name: "id", EnvVars: []string{"ID"}, FilePath: "f"}}`)+`app.Run(os.Args)`, open)
	for _, sources := range []string{
		`s := cli.NewValueSourceChain(cli.EnvVar("ID"), lib.YAML("id"), cli.EnvVar("LAST"))`,
		`s := cli.EnvVars("ID"); s.Append(cli.Files("f"))`,
		`s := cli.ValueSourceChain{Chain: []cli.ValueSource{cli.EnvVar("ID"), cli.File("f")}}`,
	} {
		enginetest.CheckArguments(t, sources, urfave3(), sources+`; (&cli.Command{
			Flags:  []cli.Flag{&cli.StringFlag{Name: "id", Sources: s}},
			Action: func(_ context.Context, c *cli.Command) error { use(c.String("id")); return nil },
		}).Run(context.TODO(), os.Args)`, want{"": "?", "LAST=l": "?", "ID=e": "e", "--id=x": "x"})
	}
}

func TestTheAltsrcOfUrfave1MayOverrideAnArgument(t *testing.T) {
	enginetest.Check(t, "an alias", urfave1()+`import altsrc "github.com/urfave/cli/altsrc"`, `(&cli.App{
		Flags:  []cli.Flag{altsrc.NewStringFlag(cli.StringFlag{Name: "id, i"})},
		Action: func(c *cli.Context) { use(c.String("id")) },
	}).Run(os.Args)`, want{"--id=x": "?"})
}

func TestAFlagThatACommandLacksLeavesItsVariableAlone(t *testing.T) {
	enginetest.Check(t, "under a condition", urfave2(), `id := "kept"
		f := &cli.StringFlag{Name: "id", Value: "a", Destination: &id}
		app := &cli.App{Action: func(*cli.Context) error { use(id); return nil }}
		if os.Getenv("HAS") != "" { app.Flags = append(app.Flags, f) }
		app.Run(os.Args)`, want{"--id=x": "kept", "HAS=1": "a", "HAS=1 --id=x": "x"})
}

func TestAFlagThatIsAddedUnderAConditionLeavesTheOthersCertain(t *testing.T) {
	enginetest.CheckArguments(t, "twice", urfave2(), `var id string
		flags := []cli.Flag{&cli.StringFlag{Name: "id", Value: "a", Destination: &id}}
		if os.Getenv("B") != "" { flags = append(flags, &cli.BoolFlag{Name: "b"}) }
		if os.Getenv("C") != "" { flags = append(flags, &cli.BoolFlag{Name: "c"}) }
		(&cli.App{Flags: flags, Action: func(*cli.Context) error { use(id); return nil }}).Run(os.Args)`,
		want{"": "a", "--id=x": "x", "B=1 --id=x": "x", "C=1": "a", "B=1 -b": "a if accepted"})
}

func TestUrfave3ChecksNoFlagsThatItSkips(t *testing.T) {
	enginetest.CheckArguments(t, "a required one", urfave3(), `(&cli.Command{
		SkipFlagParsing: true, Flags: []cli.Flag{&cli.BoolFlag{Name: "on", Required: true}},
		Action: func(context.Context, *cli.Command) error { use("a"); return nil },
	}).Run(context.TODO(), os.Args)`, want{"--other": "a if accepted"})
}

func TestUrfaveFlagsOutOfView(t *testing.T) {
	const own = `&cli.StringFlag{Name: "id", Value: "a"}`
	enginetest.CheckArguments(t, "a library's", urfave2(), app2(`Flags: append(lib.Flags(), `+own+`)`)+`app.Run(os.Args)`,
		want{"": "a", "--id=x --leader-elect": "x if accepted"})
	enginetest.CheckArguments(t, "of an own type", urfave2()+`type custom struct{ *cli.StringFlag }`, app2(`Flags: []cli.Flag{custom{`+own+`}}`)+`app.Run(os.Args)`,
		want{"": "?"})
	enginetest.CheckArguments(t, "of package flag", urfave2(), `flag.String("id", "a", ""); `+app2(`AllowExtFlags: true`)+`app.Run(os.Args)`,
		want{"": "a", "--id=x": "x"})
	enginetest.CheckArguments(t, "made-up arguments", urfave2(), app2(`Flags: []cli.Flag{`+own+`}`)+`app.Run([]string{"shop", "--id=b"})`,
		want{"": "? if accepted"})
}

func TestASiteAfterUrfaveHasRun(t *testing.T) {
	enginetest.CheckArguments(t, "help goes on", urfave2(), `var id string
		app := &cli.App{Flags: []cli.Flag{&cli.StringFlag{Name: "id", Value: "a", Destination: &id}}, Action: func(*cli.Context) error { return nil }}
		if app.Run(os.Args) != nil { os.Exit(1) }
		use(id)`, want{"": "a", "--id=x": "x", "--help": "a if accepted"})
}
