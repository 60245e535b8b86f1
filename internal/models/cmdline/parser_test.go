package cmdline_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestParsersOfFlag(t *testing.T) {
	const set = `fs := flag.NewFlagSet("", flag.ContinueOnError); id := fs.String("id", "a", ""); `
	for name, c := range map[string]struct {
		decls, body string
		want        enginetest.Want
	}{
		"the global set": {"", `id := flag.String("id", "a", ""); flag.Bool("on", false, ""); flag.Parse(); use(*id)`, enginetest.Want{
			"-id b": "b", "--on false --id=b": "a", `"" --id=b`: "a", "--id": "refused", "--leader-elect": "refused", "-h": "refused",
			"--kubeconfig x --id=b": "b if accepted", "--zap-devel false --id=b": "a if accepted", "--other false --id=b": "? if accepted",
		}},
		"an error that ends the program": {"", set + `if err := fs.Parse(os.Args[1:]); err != nil { log.Fatal(err) }; use(*id)`, enginetest.Want{
			"--id=b": "b", "--other": "refused",
		}},
		"an error that is passed up": {
			`func parse(fs *flag.FlagSet) error { if err := fs.Parse(os.Args[1:]); err != nil { return fmt.Errorf("flags: %w", err) }; return nil }`,
			set + `if parse(fs) != nil { return }; use(*id)`, enginetest.Want{"--other": "refused"},
		},
		"an error that is ignored": {"", set + `_ = fs.Parse(os.Args[1:]); use(*id)`, enginetest.Want{
			"--id=b --other": "b if accepted", "--other --id=b": "? if accepted",
		}},
		"one error that ends it": {"", set + `if fs.Parse(os.Args[1:]) == flag.ErrHelp { return }; use(*id)`, enginetest.Want{"--other": "a if accepted"}},
		"a mode": {"", set + `if os.Args[1] == "run" && fs.Parse(os.Args[2:]) == nil { use(*id) }`, enginetest.Want{
			"run --id=b": "b", "run --other": "a if accepted",
		}},
		"its own name":        {"", set + `fs.Parse(os.Args); use(*id)`, enginetest.Want{"--id=b": "a"}},
		"defined after Parse": {"", `flag.Parse(); id := flag.String("lease-id", "a", ""); use(*id)`, enginetest.Want{"": "a"}},
		"a Value that is a switch": {
			`type mode struct{}; func (mode) String() string { return "" }; func (mode) Set(string) error { return nil }; func (mode) IsBoolFlag() bool { return true }`,
			`flag.Var(mode{}, "m", ""); id := flag.String("id", "a", ""); flag.Parse(); use(*id)`, enginetest.Want{"-m -id b": "b if accepted"},
		},
		"a copy of a switch": {
			"", set + `more := flag.NewFlagSet("", 0); more.Bool("on", false, ""); more.VisitAll(func(f *flag.Flag) { fs.Var(f.Value, f.Name, "") })
			if fs.Parse(os.Args[1:]) == nil { use(*id) }`, enginetest.Want{"--on x --id=b": "? if accepted"},
		},
		"a Value that is not": {
			`type mode struct{}; func (mode) String() string { return "" }; func (mode) Set(string) error { return nil }`,
			`flag.Var(mode{}, "m", ""); id := flag.String("id", "a", ""); flag.Parse(); use(*id)`, enginetest.Want{"-m -id=b": "a if accepted"},
		},
	} {
		enginetest.CheckArguments(t, name, c.decls, c.body, c.want)
	}
}

func TestParsersOfPFlag(t *testing.T) {
	const id = `id := pflag.StringP("leader-id", "i", "a", ""); `
	const goID = `id := flag.String("leader-election-id", "a", ""); `
	for name, c := range map[string]struct {
		body string
		want enginetest.Want
	}{
		"letters": {id + `pflag.BoolP("quiet", "q", false, ""); pflag.CountP("loud", "l", ""); pflag.Parse(); use(*id)`, enginetest.Want{
			"-qib": "b", "-q -i b": "b", "x --leader-id=b": "b", "-leader-id=b": "refused", "-ll -i=b": "b if accepted",
		}},
		"NoOptDefVal":      {id + `pflag.Lookup("leader-id").NoOptDefVal = "c"; pflag.Parse(); use(*id)`, enginetest.Want{"--leader-id": "c", "--leader-id b": "c", "-i=b": "b"}},
		"not interspersed": {id + `pflag.SetInterspersed(false); pflag.Parse(); use(*id)`, enginetest.Want{"x -ib": "a"}},
		"unknown flags": {
			`fs := pflag.NewFlagSet("", pflag.ExitOnError); fs.ParseErrorsAllowlist.UnknownFlags = true; id := fs.String("id", "a", ""); fs.Parse(os.Args[1:]); use(*id)`,
			enginetest.Want{"--other x --id=b": "b"},
		},
		"a normalizer":            {id + `pflag.CommandLine.SetNormalizeFunc(cliflag.WordSepNormalizeFunc); pflag.Parse(); use(*id)`, enginetest.Want{"--leader_id=b": "b"}},
		"an unknown normalizer":   {id + `pflag.CommandLine.SetNormalizeFunc(lib.Normalize); pflag.Parse(); use(*id)`, enginetest.Want{"--old=b": "? if accepted", "-ib": "b"}},
		"Go flags":                {goID + `pflag.CommandLine.AddGoFlagSet(flag.CommandLine); pflag.Parse(); use(*id)`, enginetest.Want{"--leader-election-id b": "b", "-leader-election-id=b": "refused"}},
		"Go flags that come late": {`pflag.CommandLine.AddGoFlagSet(flag.CommandLine); ` + goID + `pflag.Parse(); use(*id)`, enginetest.Want{"--leader-election-id=b": "refused", "": "a"}},
		"Go flags, by a library":  {goID + `lib.Setup(); pflag.Parse(); use(*id)`, enginetest.Want{"--leader-election-id=b": "maybe b if accepted"}},
		"InitFlags":               {goID + `cliflag.InitFlags(); use(*id)`, enginetest.Want{"--leader_election_id=b": "b"}},
		"NoOptDefVal, perhaps":    {id + `if lib.Open() { pflag.Lookup("leader-id").NoOptDefVal = "c" }; pflag.Parse(); use(*id)`, enginetest.Want{"--leader-id b": "? if accepted"}},
		"ParseAll":                {id + `pflag.ParseAll(func(*pflag.Flag, string) error { return nil }); use(*id)`, enginetest.Want{"-ib": "? if accepted"}},
		"CopyToGoFlagSet":         {id + `pflag.CommandLine.CopyToGoFlagSet(flag.CommandLine); flag.Parse(); use(*id)`, enginetest.Want{"-leader-id b": "b"}},
		"Set of a flag that may be missing": {
			`id := "a"; if lib.Open() { pflag.StringVar(&id, "id", id, "") }; pflag.Parse(); pflag.Set("id", "c"); use(id)`, enginetest.Want{"": "a|c"},
		},
		"unknown rules, and an error that is ignored": {
			`fs := pflag.NewFlagSet("", pflag.ContinueOnError); id := fs.String("id", "a", ""); fs.SetInterspersed(lib.Open()); fs.Parse(os.Args[1:]); use(*id)`,
			enginetest.Want{"--other --id=b": "? if accepted"},
		},
		"a bool as text": {`pflag.Bool("on", false, ""); pflag.Parse(); use(pflag.Lookup("on").Value.String())`, enginetest.Want{"--on": "true", "": "false"}},
		"Changed, after an error": {
			`fs := pflag.NewFlagSet("", pflag.ContinueOnError); fs.Bool("on", false, ""); fs.Parse(os.Args[1:]); use(strconv.FormatBool(fs.Changed("on")))`,
			enginetest.Want{"--other --on": "maybe false if accepted"},
		},
		"renamed by another set": {
			`fs := pflag.NewFlagSet("", 0); fs.SetNormalizeFunc(cliflag.WordSepNormalizeFunc); id := fs.String("leader_elect", "a", "")
			pflag.CommandLine.AddFlagSet(fs); pflag.Parse(); use(*id)`, enginetest.Want{"--leader-elect=b": "b if accepted"},
		},
		"renamed by hand": {id + `pflag.Lookup("leader-id").Name = "leader-elect"; pflag.Parse(); use(*id)`, enginetest.Want{"--leader-elect=b": "a if accepted"}},
		"NamedFlagSets in order": {
			`var sets cliflag.NamedFlagSets; id := sets.FlagSet("one").String("id", "a", ""); sets.FlagSet("two").Int("n", 0, "")
			for _, name := range sets.Order { pflag.CommandLine.AddFlagSet(sets.FlagSets[name]) }; pflag.Parse(); use(*id)`, enginetest.Want{"--id b --n 1": "b"},
		},
		"NamedFlagSets": {
			`var sets cliflag.NamedFlagSets; sets.FlagSet("one").Bool("on", false, ""); id := sets.FlagSet("one").String("id", "a", ""); sets.FlagSet("two").Int("n", 0, "")
			for _, fs := range sets.FlagSets { pflag.CommandLine.AddFlagSet(fs) }; pflag.Parse(); use(*id)`, enginetest.Want{"--on --id b --n 1": "b if accepted", "--n x": "refused"},
		},
	} {
		enginetest.CheckArguments(t, name, "", c.body, c.want)
	}
}

func TestPFlagAsksAValueWhetherItIsASwitch(t *testing.T) {
	source := enginetest.Main(`type mode struct{}; func (mode) String() string { return "" }; func (mode) Type() string { return "" }
		func (mode) Set(string) error { return nil }; func (mode) IsBoolFlag() bool { return true }`,
		`pflag.Var(mode{}, "m", ""); pflag.Parse(); ctrl.NewManager(nil, ctrl.Options{})`)
	for version, want := range map[string]symbolic.FlagArity{
		"v1.0.10": symbolic.ArityOfType, "v1.1.0": symbolic.Switch, "v1.0.11-0.20260101000000-0123456789ab": symbolic.UnknownArity,
	} {
		site := enginetest.Site(t, "-- go.mod --\nmodule example.com/m\nrequire github.com/spf13/pflag "+version+"\n-- main.go --\n"+source)
		if got := site.Entry.CommandLine.Flags[0].Arity; got != want {
			t.Errorf("%s: got arity %d, want %d", version, got, want)
		}
	}
}

func TestParsersOfCobra(t *testing.T) {
	const commands = `var id string; root := &cobra.Command{Use: "shop"}
		sub := &cobra.Command{Use: "run", Aliases: []string{"r"}, Run: func(*cobra.Command, []string) { use(id) }}; root.AddCommand(sub); `
	const two = `sub.Flags().StringVar(&id, "id", "a", ""); sub.Flags().Bool("on", false, ""); `
	for name, c := range map[string]struct {
		body string
		want enginetest.Want
	}{
		"persistent": {`root.PersistentFlags().StringVar(&id, "leader-elect", "a", "")`, enginetest.Want{
			"run --leader-elect b": "b", "--leader-elect run r": "run", "": "refused", "walk": "refused", "run --help": "refused",
		}},
		"the parent's own": {`root.Flags().StringVar(&id, "leader-elect", "a", "")`, enginetest.Want{"run --leader-elect=b": "refused", "run": "a"}},
		"traversed": {`root.TraverseChildren = true; root.Flags().StringVar(&id, "leader-elect", "a", "")`, enginetest.Want{
			"--leader-elect b run": "b", "run --leader-elect=b": "refused",
		}},
		"a switch in front":      {`sub.Flags().Bool("leader-elect", false, "")`, enginetest.Want{"--leader-elect run": "refused", "--leader-elect=true run": `""`}},
		"hidden by a nearer one": {`root.PersistentFlags().StringVar(&id, "id", "a", ""); sub.Flags().String("id", "", "")`, enginetest.Want{"run --id=b": "a"}},
		"no operands":            {`sub.Args = cobra.NoArgs`, enginetest.Want{"run x": "refused", "run": `""`}},
		"SetArgs":                {`sub.Flags().StringVar(&id, "id", "a", ""); root.SetArgs(append([]string{"run"}, os.Args[1:]...))`, enginetest.Want{"--id=b": "b", "run --id=b": "b"}},
		"SetArgs, if there are none": {`sub.Flags().StringVar(&id, "leader-elect", "a", ""); if len(os.Args) < 2 { root.SetArgs([]string{"run"}) }`, enginetest.Want{
			"": "a", "run --leader-elect=b": "b", "--leader-elect=b": "refused",
		}},
		"SetArgs, perhaps": {`sub.Flags().StringVar(&id, "id", "a", ""); if lib.Open() { root.SetArgs(append([]string{"run"}, os.Args[1:]...)) }`, enginetest.Want{
			"run --id=b": "b", "--id=b": "maybe b if accepted",
		}},
		"SetArgs with a flag":       {`sub.Flags().StringVar(&id, "id", "a", ""); root.SetArgs([]string{"run", "--id=c"})`, enginetest.Want{"run --id=b": "? if accepted"}},
		"required":                  {`sub.Flags().StringVar(&id, "id", "a", ""); sub.MarkFlagRequired("id")`, enginetest.Want{"run": "refused", "run --id=b": "b"}},
		"required by the function":  {`sub.Flags().StringVar(&id, "id", "a", ""); cobra.MarkFlagRequired(sub.Flags(), "id")`, enginetest.Want{"run": "refused"}},
		"required in the wrong set": {`sub.PersistentFlags().StringVar(&id, "id", "a", ""); sub.MarkFlagRequired("id")`, enginetest.Want{"run": "a if accepted"}},
		"required, and set by a hook": {
			`sub.Flags().StringVar(&id, "id", "a", ""); sub.MarkFlagRequired("id"); sub.PreRun = func(*cobra.Command, []string) { sub.Flags().Set("id", "c") }`,
			enginetest.Want{"run": "c"},
		},
		"exclusive": {two + `sub.MarkFlagsMutuallyExclusive("id", "on")`, enginetest.Want{"run --id=b --on": "refused", "run --id=b": "b", "run": "a"}},
		"together":  {two + `sub.MarkFlagsRequiredTogether("id", "on")`, enginetest.Want{"run --id=b --on": "b", "run --id=b": "refused", "run": "a"}},
		"one of":    {two + `sub.MarkFlagsOneRequired("id", "on")`, enginetest.Want{"run --on": "a", "run": "refused"}},
		"together, if a variable is set": {
			two + `if os.Getenv("STRICT") != "" { sub.MarkFlagsRequiredTogether("id", "on") }`,
			enginetest.Want{"STRICT=1 run --id=b": "refused", "STRICT=1 run --id=b --on": "b", "run --id=b": "b"},
		},
		"together, perhaps": {two + `if lib.Open() { sub.MarkFlagsRequiredTogether("id", "on") }`, enginetest.Want{"run --id=b": "b if accepted", "run": "a"}},
		"its own flag for help": {
			two + `sub.Flags().BoolP("help", "u", false, "")`, enginetest.Want{"run --help": "refused", "run -u": "refused", "run --help --help=false": "a"},
		},
		"its own flag for the version": {two + `sub.Version = "v1"; sub.Flags().Bool("version", false, "")`, enginetest.Want{"run --version": "a if accepted", "run": "a"}},
		"asked of another set": {
			`root.PersistentFlags().String("id", "a", ""); sub.PreRun = func(*cobra.Command, []string) { id, _ = sub.PersistentFlags().GetString("id") }`,
			enginetest.Want{"run --id=b": `maybe ""`},
		},
		"asked of the inherited flags": {
			`root.PersistentFlags().String("id", "a", ""); sub.PreRun = func(*cobra.Command, []string) { id, _ = sub.InheritedFlags().GetString("id") }`,
			enginetest.Want{"run --id=b": "b"},
		},
		"asked of the local flags": {
			`root.PersistentFlags().String("id", "a", ""); sub.PreRun = func(*cobra.Command, []string) { id, _ = sub.LocalFlags().GetString("id") }`,
			enginetest.Want{"run --id=b": `""|b`},
		},
		"ParseFlags that is turned off": {
			two + `sub.DisableFlagParsing = true; sub.PreRun = func(c *cobra.Command, args []string) { c.ParseFlags(args) }`,
			enginetest.Want{"run --id=b": "a if accepted"},
		},
		"a subcommand that may be absent": {
			`if lib.Open() { root.AddCommand(&cobra.Command{Use: "walk"}) }`, enginetest.Want{"walk": `"" if accepted`, "run": `""`},
		},
		"asked of the root": {
			`root.PersistentFlags().String("id", "a", ""); sub.PreRun = func(*cobra.Command, []string) { id, _ = root.Flags().GetString("id") }`,
			enginetest.Want{"run --id=b": "b"},
		},
	} {
		enginetest.CheckArguments(t, name, "", commands+c.body+"; root.Execute()", c.want)
	}
}
