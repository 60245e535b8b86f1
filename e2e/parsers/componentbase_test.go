package parsers

import (
	"fmt"
	"slices"
	"testing"
)

func TestComponentBase(t *testing.T) {
	compare(t, library{
		imports:  pflagImports(),
		generate: componentBaseProgram,
		floors:   floors{values: 75, accepted: 15, refused: 40},
	})
}

// componentBaseProgram writes a command in the style of kube-controller-manager, with its flags in NamedFlagSets.
func componentBaseProgram(r random) program {
	w := &flagWriter{r: r}
	options := drawOptions(r)
	usesCobra := r.chance(80)
	parsed := flagSet{"pflag.CommandLine", true}
	if usesCobra {
		parsed.expr = "cmd.Flags()"
	}

	var define code
	define.line(pick(r, "var sets cliflag.NamedFlagSets", "sets := cliflag.NamedFlagSets{}", "sets := cliflag.NamedFlagSets{}",
		"sets := cliflag.NamedFlagSets{NormalizeNameFunc: cliflag.WordSepNormalizeFunc}"))
	define.line(`generic := sets.FlagSet("generic")`)
	define.line(`generic.Bool("profiling", true, "")`)
	own := options
	if r.chance(40) {
		own = slices.DeleteFunc(options, func(o *option) bool { return o.field != "" })
		options = append(w.bindLeaderElection(&define), own...)
	}
	for _, o := range own {
		w.define(&define, flagSet{pick(r, "generic", `sets.FlagSet("election")`, `sets.FlagSet("misc")`), true}, parsed, o)
	}
	w.defineBystander(&define, flagSet{"generic", true})
	if r.chance(20) {
		define.line(`generic.Var(cliflag.NewMapStringBool(&map[string]bool{}), "feature-gates", "")`)
		w.extras = append(w.extras, []string{"--feature-gates=A=true"}, []string{"--feature-gates", "A=true,B=false"}, []string{"--feature-gates=A"})
	}

	merge := pick(r,
		"for _, set := range sets.FlagSets { fs.AddFlagSet(set) }\n",
		"for _, set := range sets.FlagSets { fs.AddFlagSet(set) }\n",
		"for _, name := range sets.Order { fs.AddFlagSet(sets.FlagSet(name)) }\n",
		"for _, name := range sets.Order { fs.AddFlagSet(sets.FlagSets[name]) }\n")
	main := fmt.Sprintf("func (opts *options) flags() cliflag.NamedFlagSets {\n%sreturn sets\n}\n\nfunc main() {\nopts := &options{}\n", &define)
	if r.chance(20) {
		main += "pflag.CommandLine.SetNormalizeFunc(cliflag.WordSepNormalizeFunc)\n"
	}
	main += "sets := opts.flags()\n"
	if !usesCobra {
		return w.program(main + "fs := pflag.CommandLine\n" + merge + pick(r, "pflag.Parse()\n", "cliflag.InitFlags()\n") + startManager(options) + "}")
	}
	return w.program(main + w.componentCommand(merge, options) + "}")
}

// bindLeaderElection has component-base define its own flags for election, and returns them.
func (w *flagWriter) bindLeaderElection(c *code) []*option {
	w.fields.line("election baseconfig.LeaderElectionConfiguration")
	c.line(`opts.election = baseconfig.LeaderElectionConfiguration{LeaderElect: %t, ResourceName: "lock"}`, w.r.chance(50))
	c.line("opts.election.LeaseDuration.Duration = 30 * time.Second")
	c.line("baseoptions.BindLeaderElectionFlags(&opts.election, %s)", pick(w.r, "generic", `sets.FlagSet("leader election")`))
	options := []*option{
		{kind: boolKind, name: "leader-elect", field: "LeaderElection", value: "opts.election.LeaderElect"},
		{kind: stringKind, name: "leader-elect-resource-name", field: "LeaderElectionID", value: "opts.election.ResourceName"},
		{kind: stringKind, name: "leader-elect-resource-namespace", field: "LeaderElectionNamespace", value: "opts.election.ResourceNamespace"},
		{kind: durationKind, name: "leader-elect-lease-duration", field: "LeaseDuration", value: "opts.election.LeaseDuration.Duration"},
	}
	w.flags = append(w.flags, options...)
	return options
}

// componentCommand returns the statements that make a command of the sets, and run it.
func (w *flagWriter) componentCommand(merge string, options []*option) string {
	var c code
	r := w.r
	c.line("root := &cobra.Command{\nUse: \"manager\",")
	if r.chance(30) {
		c.line("Args: cobra.NoArgs,")
	}
	c.line("RunE: func(cmd *cobra.Command, _ []string) error {\n%s%sreturn nil\n},\n}", pick(r, "", "cliflag.PrintFlags(cmd.Flags())\n"), startManager(options))
	if r.chance(40) {
		c.line(`globalflag.AddGlobalFlags(sets.FlagSet("global"), root.Name())`)
	}
	w.extras = append(w.extras, []string{"--v=2"}, []string{"-v", "4"}, []string{"--v", "2"}, []string{"--profiling=false"})
	c.line("fs := root.%s\n%s", pick(r, "Flags()", "Flags()", "PersistentFlags()"), merge)
	if r.chance(40) {
		c.line("cliflag.SetUsageAndHelpFunc(root, sets, 80)")
	}
	if r.chance(15) {
		c.line("root.SetGlobalNormalizationFunc(cliflag.%s)", pick(r, "WordSepNormalizeFunc", "WarnWordSepNormalizeFunc"))
	}
	c.line(pick(r, "os.Exit(cli.Run(root))", "os.Exit(cli.Run(root))", "if err := cli.RunNoErrOutput(root); err != nil { os.Exit(1) }", "if err := root.Execute(); err != nil { os.Exit(1) }"))
	return c.String()
}
