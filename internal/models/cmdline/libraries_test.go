package cmdline_test

import (
	"reflect"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestAFlagBeatsAVariableWhichBeatsTheDefault(t *testing.T) {
	for _, c := range []struct{ name, decls, body string }{
		{"kingpin", "", `id := kingpin.Flag("id", "").Default("a").Envar("ID").String(); kingpin.Parse(); use(*id)`},
		{"kingpin with an application", `import kingpin "gopkg.in/alecthomas/kingpin.v2"`, `
			var id string
			app := kingpin.New("", "")
			app.Flag("id", "").Envar("ID").Default("a").StringVar(&id)
			kingpin.MustParse(app.Parse(os.Args[1:]))
			use(id)`},
		{"kong", "", `var c struct { ID string "default:\"a\" env:\"ID\"" }; kong.Parse(&c); use(c.ID)`},
		{"kong with a command", `
			type run struct { Lock string "kong:\"name='id',default='a',env='ID'\"" }
			func (r *run) Run() error { use(r.Lock); return nil }`,
			`var c struct { Run run "cmd:\"\"" }; kong.Parse(&c).Run()`},
		{"urfave 1", `import cli "github.com/urfave/cli"`, `
			app := cli.NewApp()
			app.Flags = []cli.Flag{cli.StringFlag{Name: "id, i", Value: "a", EnvVar: "ID"}}
			app.Action = func(c *cli.Context) error { use(c.GlobalString("id")); return nil }
			app.Run(os.Args)`},
		{"urfave 2", "", `
			var id string
			(&cli.App{
				Flags:    []cli.Flag{&cli.StringFlag{Name: "id", Value: "a", EnvVars: []string{"ID", "OLD"}, Destination: &id}},
				Commands: []*cli.Command{{Name: "run", Action: func(*cli.Context) error { use(id); return nil }}},
			}).Run(os.Args)`},
		{"urfave 3", `import cli "github.com/urfave/cli/v3"`, `
			(&cli.Command{
				Flags:  []cli.Flag{&cli.StringFlag{Name: "id", Value: "a", Sources: cli.EnvVars("ID", "OLD")}},
				Action: func(_ context.Context, c *cli.Command) error { use(c.String("id")); return nil },
			}).Run(context.TODO(), os.Args)`},
	} {
		enginetest.Check(t, c.name, c.decls, c.body, want{"": "a", "ID=e OLD=o": "e", "ID=e --id=x": "x"})
	}
}

func TestEachLibraryDescribesItsFlags(t *testing.T) {
	for body, negatable := range map[string]bool{
		`c := &cobra.Command{}; c.Flags().BoolP("lock-on", "l", false, "help"); c.Flags().MarkHidden("lock-on"); c.MarkFlagRequired("lock-on")`: false,
		`kingpin.Flag("lock-on", "help").Short('l').Hidden().Required().Bool()`:                                                                 true,
		`_ = &cli.BoolFlag{Name: "lock-on", Aliases: []string{"l"}, Usage: "help", Hidden: true, Required: true}`:                               false,
		`type lock struct { On bool "kong:\"short='l',help='help',hidden,required,negatable\"" }
		var c struct { Lock lock "embed:\"\" prefix:\"lock-\""; Skipped bool "kong:\"-\""; private bool }
		kong.Parse(&c)`: true,
	} {
		var got []symbolic.Flag
		for _, f := range enginetest.Probe(t, "", body+`; use("")`).Entry.Graph.Flags {
			got = append(got, symbolic.Flag{Name: f.Name, Aliases: f.Names()[1:], Type: f.Type, Usage: f.Usage, Deprecated: f.Deprecated, Required: f.Required, Negations: f.Negations})
		}
		want := []symbolic.Flag{{Name: "lock-on", Aliases: []string{"l"}, Type: knowledge.BoolFlag, Usage: "help", Deprecated: true, Required: true}}
		if negatable {
			want[0].Negations = []string{"no-lock-on"}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", body, got, want)
		}
	}
}

func TestVariablesOfKong(t *testing.T) {
	enginetest.Check(t, "a prefix", `type lock struct{ ID string "default:\"a\" env:\"ID\"" }`,
		`var c struct{ L lock "embed:\"\" envprefix:\"L_\"" }; kong.Parse(&c); use(c.L.ID)`, want{"L_ID=b": "b", "ID=b": "a"})
	enginetest.Check(t, "several", "", `var c struct{ ID string "default:\"a\" env:\"A,b\"" }; kong.Parse(&c); use(c.ID)`, want{"b=b": "b", "A=x b=b": "x"})
}

func TestKingpinIgnoresAnEmptyVariable(t *testing.T) {
	enginetest.Check(t, "string", "", `id := kingpin.Flag("id", "").Default("a").Envar("ID").String(); kingpin.Parse(); use(*id)`, want{"ID=": "a"})
	enginetest.Check(t, "bool", "", `on := kingpin.Flag("on", "").Default("true").Envar("ON").Bool(); kingpin.Parse(); use(fmt.Sprint(*on))`, want{"ON=": "true", "ON=0": "false"})
}

func TestGettersOfUrfave(t *testing.T) {
	for getter, want := range map[string]want{
		`c.Duration("d")`: {"D=": "1s", "D=2s": "2s"},
		`c.String("d")`:   {"": "maybe 1s"},
		`c.String("id")`:  {"": "a", "ID=": `""`},
		`c.IsSet("id")`:   {"": "false", "ID=e": "true", "ID=": "true", "--id=x": "true"},
		`c.IsSet("d")`:    {"": "false", "D=2s": "true", "D=": "maybe false"},
	} {
		enginetest.Check(t, getter, "", `(&cli.App{
			Flags: []cli.Flag{
				&cli.DurationFlag{Name: "d", Value: time.Second, EnvVars: []string{"D"}},
				&cli.StringFlag{Name: "id", Value: "a", EnvVars: []string{"ID"}},
			},
			Action: func(c *cli.Context) error { use(fmt.Sprint(`+getter+`)); return nil },
		}).Run(os.Args)`, want)
	}
}
