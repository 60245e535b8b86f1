package parsers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCobra(t *testing.T) {
	compare(t, library{
		imports:  pflagImports(),
		generate: cobraProgram,
		floors:   floors{values: 65, accepted: 35, refused: 30},
	})
}

// cobraProgram writes a tree of commands, of which one starts the manager.
func cobraProgram(r random) program {
	w := &flagWriter{r: r}
	options := drawOptions(r)
	// The variables of the commands from the root to that one; all but the root are named as they are used.
	path := pick(r, []string{"root"}, []string{"root"}, []string{"root", "run"}, []string{"root", "run"}, []string{"root", "start", "controller"})
	target, words := path[len(path)-1], path[1:]
	w.commands = slices.Repeat([][]string{words}, 12)
	w.commands = append(w.commands, path[1:max(1, len(path)-1)])

	var setUp, body code
	hasSibling := r.chance(50)
	owners := w.defineOnCommands(&setUp, path, hasSibling, options)
	w.configureCobra(&setUp, path, options, owners)
	if owners[options[0]] != "other.Flags()" {
		w.afterParsing(&body, flagSet{"cmd.Flags()", true}, options[:1])
	}
	body.WriteString(startManager(options))

	var commands, links code
	for i, name := range path {
		fields := w.commandFields(path[:i+1], name == target)
		switch {
		case name == target && r.chance(50):
			fields += fmt.Sprintf("Run: func(cmd *cobra.Command, args []string) {\n%s},\n", &body)
		case name == target:
			fields += fmt.Sprintf("RunE: func(cmd *cobra.Command, args []string) error {\n%sreturn nil\n},\n", &body)
		case r.chance(30):
			fields += "Run: func(*cobra.Command, []string) { " + idle + " },\n"
		}
		commands.line("var %s = &cobra.Command{\n%s}", name, fields)
		if i > 0 {
			links.line("%s.AddCommand(%s)", path[i-1], name)
		}
	}
	if hasSibling {
		name, work := "version", idle
		if r.chance(30) {
			name, work = "cleanup", startManager(slices.DeleteFunc(slices.Clone(options), func(o *option) bool { return strings.Contains(o.value, "Lookup") }))
			w.commands = append(w.commands, slices.Repeat([][]string{{name}}, 4)...)
		}
		commands.line("var other = &cobra.Command{Use: %q, Run: func(cmd *cobra.Command, _ []string) {\n%s}}", name, work)
		w.setting(&links, "root.AddCommand(other)")
		w.commands = append(w.commands, []string{name})
	}
	wiring := pick(r, links.String()+setUp.String(), setUp.String()+links.String())
	execute := w.execute(words)
	if r.chance(40) {
		return w.program(fmt.Sprintf("var opts options\n\n%s\nfunc init() {\n%s}\n\nfunc main() {\n%s}", &commands, wiring, execute))
	}
	return w.program(fmt.Sprintf("func newCommand() *cobra.Command {\nopts := &options{}\n_ = opts\n%s%sreturn root\n}\n\nfunc main() {\nroot := newCommand()\n%s}", &commands, wiring, execute))
}

// defineOnCommands spreads the options over the commands' sets, and returns the set of each.
func (w *flagWriter) defineOnCommands(c *code, path []string, hasSibling bool, options []*option) map[*option]string {
	r, target := w.r, path[len(path)-1]
	owners := map[*option]string{}
	hasGoFlags := false
	for _, o := range options {
		set := flagSet{target + ".Flags()", true}
		switch form := r.IntN(100); {
		case form < 30:
			set.expr = pick(r, path...) + ".PersistentFlags()"
		case form < 33:
			set.expr = pick(r, path...) + ".Flags()"
		case form < 38:
			set.expr = "pflag"
		case form < 44:
			set, hasGoFlags = flagSet{"flag", false}, true
		case form < 46 && hasSibling:
			set.expr = "other.Flags()"
		}
		owners[o] = set.expr
		parsed := flagSet{"cmd.Flags()", true}
		if r.chance(10) {
			parsed.expr = pick(r, "cmd.PersistentFlags()", "cmd.Root().Flags()", "cmd.Root().PersistentFlags()", "cmd.InheritedFlags()", "cmd.LocalFlags()")
		}
		w.define(c, set, parsed, o)
		if isForeign := strings.HasSuffix(set.expr, ".Flags()") && set.expr != target+".Flags()"; (isForeign || parsed.expr != "cmd.Flags()") && strings.Contains(o.value, "Lookup") {
			o.value = o.literal() // Lookup could return nil
		}
	}
	w.defineBystander(c, flagSet{pick(r, target+".Flags()", "root.PersistentFlags()"), true})
	if hasGoFlags {
		c.line("%s.AddGoFlagSet(flag.CommandLine)", pick(r, "pflag.CommandLine", "root.PersistentFlags()", target+".Flags()"))
	}
	// Another command's flag of the same name.
	if o := options[0]; owners[o] == target+".Flags()" && r.chance(15) {
		if hasSibling {
			c.line(`other.Flags().String(%q, "", "")`, o.name)
		} else if target != "root" {
			c.line(`root.PersistentFlags().Bool(%q, true, "")`, o.name)
		}
	}
	return owners
}

// configureCobra may change the grammar, or demand flags.
func (w *flagWriter) configureCobra(c *code, path []string, options []*option, owners map[*option]string) {
	r, target := w.r, path[len(path)-1]
	if r.chance(10) {
		w.setting(c, "%s(%s)", pick(r, "root.SetGlobalNormalizationFunc", "root.SetGlobalNormalizationFunc", target+".Flags().SetNormalizeFunc", "root.PersistentFlags().SetNormalizeFunc"), w.normalizer())
	}
	if r.chance(6) {
		w.setting(c, "%s.Flags().SetInterspersed(false)", pick(r, path...))
	}
	if r.chance(3) {
		c.line("%s.Flags().ParseErrorsAllowlist.UnknownFlags = true", target) // cobra overwrites it
	}
	if r.chance(3) {
		c.line("%s.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return %s })", pick(r, path...), pick(r, "err", "nil"))
	}
	if r.chance(3) && target != "root" {
		c.line("cobra.%s = true", pick(r, "EnablePrefixMatching", "EnableCaseInsensitive"))
		w.commands = append(w.commands, append(slices.Clone(path[1:len(path)-1]), target[:2]), append(slices.Clone(path[1:len(path)-1]), strings.ToUpper(target)))
	}
	if o := pick(r, options...); r.chance(12) {
		owner, set, _ := strings.Cut(owners[o], ".")
		switch set {
		case "Flags()":
			w.setting(c, pick(r, "_ = %s.MarkFlagRequired(%q)", "_ = cobra.MarkFlagRequired(%s.Flags(), %q)"), owner, o.name)
		case "PersistentFlags()":
			c.line("_ = %s.%s(%q)", owner, pick(r, "MarkPersistentFlagRequired", "MarkPersistentFlagRequired", "MarkFlagRequired"), o.name)
		}
	}
	if r.chance(3) {
		w.setting(c, "%s.%s", pick(r, path...), pick(r, "FParseErrWhitelist.UnknownFlags = true", "TraverseChildren = true", "Args = cobra.NoArgs", "CompletionOptions.DisableDefaultCmd = true"))
	}
	if r.chance(4) {
		var bind code
		w.setFromEnvironment(&bind, flagSet{target + ".Flags()", true}, options)
		c.line("cobra.OnInitialize(func() {\n%s})", &bind)
	}
	if a, b := options[0], options[len(options)-1]; a != b && owners[a] == target+".Flags()" && owners[b] == owners[a] && r.chance(15) {
		w.setting(c, "%s.MarkFlags%s(%q, %q)", target, pick(r, "MutuallyExclusive", "RequiredTogether", "OneRequired"), a.name, b.name)
	}
}

// commandFields returns the fields, but for Run, of the command at the end of a path.
func (w *flagWriter) commandFields(path []string, isTarget bool) string {
	var c code
	r, name := w.r, path[len(path)-1]
	c.line("Use: %q,", name+pick(r, "", "", " [flags]"))
	if name == "root" {
		if r.chance(15) {
			c.line("TraverseChildren: true,")
		}
		if r.chance(15) {
			c.line(`Version: "v1",`)
			w.extras = append(w.extras, []string{"--version=false"}, []string{"-v"}, nil, nil)
		}
	} else if isTarget && r.chance(25) {
		c.line(`Aliases: []string{"serve", "up"},`)
		w.commands = append(w.commands, slices.Repeat([][]string{append(slices.Clone(path[1:len(path)-1]), "serve")}, 4)...)
	}
	if r.chance(20) {
		c.line("Args: %s,", pick(r, "cobra.NoArgs", "cobra.NoArgs", "cobra.NoArgs", "cobra.ArbitraryArgs", "cobra.ExactArgs(0)", "cobra.MaximumNArgs(1)",
			"cobra.MinimumNArgs(1)", "cobra.RangeArgs(0, 1)", "cobra.MatchAll(cobra.NoArgs)", "cobra.OnlyValidArgs,\nValidArgs: []string{\"extra\"}",
			"func(_ *cobra.Command, args []string) error {\nfor _, arg := range args { if len(arg) > 0 { return errors.New(\"takes no arguments\") } }\nreturn nil\n}"))
		w.extras = append(w.extras, []string{"extra"}, nil)
	}
	if r.chance(4) {
		c.line("DisableFlagParsing: true,")
	}
	if r.chance(8) {
		c.line("FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},")
	}
	if r.chance(15) {
		c.line(pick(r, "SilenceUsage: true,", "Hidden: true,", `Deprecated: "soon gone",`, `Short: "Runs it",`))
	}
	if r.chance(8) {
		statement := pick(r, `log.Print("starting")`, "_ = flag.CommandLine.Parse(nil)", "_ = cmd.ParseFlags(args)", "_ = cmd.Flags().Parse(args)", fmt.Sprintf(`_ = cmd.Flags().Set(%q, "true")`, w.flags[0].name))
		c.line("%s: func(cmd *cobra.Command, args []string) { %s },", pick(r, "PreRun", "PersistentPreRun"), statement)
	}
	return c.String()
}

// execute returns the statements that run the root. words select the command that starts the manager.
func (w *flagWriter) execute(words []string) string {
	var c code
	switch form := w.r.IntN(100); {
	case form < 5:
		c.line("root.SetArgs(os.Args[1:])")
	case form < 7:
		c.line("root.SetArgs(%#v)", append(slices.Clone(words), "--"+w.flags[0].name))
	case form < 17 && len(words) > 0:
		// A default subcommand.
		withWords := fmt.Sprintf("append(%#v, os.Args[1:]...)", words)
		c.line(pick(w.r, "root.SetArgs(%s)", "if len(os.Args) == 1 { root.SetArgs(%s) }", "if len(os.Args[1:]) > 0 { root.SetArgs(%s) }",
			"if len(os.Args) < 2 || strings.HasPrefix(os.Args[1], \"-\") { root.SetArgs(%s) }", "if cmd, _, err := root.Find(os.Args[1:]); err == nil && cmd == root { root.SetArgs(%s) }",
			"os.Args = append(os.Args[:1:1], %s...)"), withWords)
		w.commands = append(w.commands, make([][]string, 12)...)
	case form < 20 && len(words) > 0:
		c.line(pick(w.r, "if len(os.Args) < 2 { root.SetArgs(%#v) }", "root.SetArgs(%#v)"), words)
		w.commands = append(w.commands, make([][]string, 12)...)
	case form < 22:
		c.line(pick(w.r, "pflag.Parse()", "flag.Parse()", "_ = root.ParseFlags(os.Args[1:])"))
	}
	call := pick(w.r, "root.Execute()", "root.Execute()", "root.ExecuteContext(context.Background())")
	c.line(pick(w.r, "if err := %s; err != nil { os.Exit(1) }", "if err := %s; err != nil { os.Exit(1) }", "cobra.CheckErr(%s)", "_ = %s"), call)
	return c.String()
}
