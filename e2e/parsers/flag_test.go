package parsers

import (
	"fmt"
	"testing"
)

func TestFlag(t *testing.T) {
	compare(t, library{
		imports:  pflagImports(),
		generate: func(r random) program { return flagProgram(r, false) },
		floors:   floors{values: 48, accepted: 42, refused: 42},
	})
}

func TestPFlag(t *testing.T) {
	compare(t, library{
		imports:  pflagImports(),
		generate: func(r random) program { return flagProgram(r, true) },
		floors:   floors{values: 55, accepted: 35, refused: 40},
	})
}

// pflagImports names pflag and the libraries that build on it.
func pflagImports() map[string]string {
	return map[string]string{
		"pflag":       "github.com/spf13/pflag",
		"cobra":       "github.com/spf13/cobra",
		"cli":         "k8s.io/component-base/cli",
		"cliflag":     "k8s.io/component-base/cli/flag",
		"globalflag":  "k8s.io/component-base/cli/globalflag",
		"baseconfig":  "k8s.io/component-base/config",
		"baseoptions": "k8s.io/component-base/config/options",
	}
}

// flagProgram writes a program that parses one set of flag or of pflag.
func flagProgram(r random, isPFlag bool) program {
	w := &flagWriter{r: r}
	options := drawOptions(r)
	set := flagSet{isPFlag: isPFlag}
	set.expr = pick(r, set.pkg(), set.pkg(), "fs", "fs", set.pkg()+".CommandLine")
	handling := "ExitOnError"
	var create, define, parse, after code
	switch {
	case set.expr == "fs":
		handling = pick(r, "ExitOnError", "ContinueOnError", "ContinueOnError", "PanicOnError")
		create.line(`fs := %s.NewFlagSet("operator", %[1]s.%s)`, set.pkg(), handling)
	case r.chance(6):
		handling = "ContinueOnError"
		create.line(pick(r, `%s.CommandLine.Init("operator", %[1]s.%s)`, `%s.CommandLine = %[1]s.NewFlagSet("operator", %[1]s.%s)`), set.pkg(), handling)
	}

	var late *option
	if r.chance(8) && len(options) > 1 {
		late = pick(r, options...)
	}
	source := w.secondSet(&define, set)
	for _, o := range options {
		if o != late {
			w.define(&define, pick(r, set, source.flagSet), set, o)
		}
	}
	w.defineBystander(&define, set)
	define.WriteString(source.merge)
	if isPFlag {
		w.configurePFlag(&define, set)
	}
	if r.chance(3) {
		w.setFromEnvironment(&define, set, options)
	}
	if o := pick(r, options...); r.chance(4) && o != late {
		parse.line("early := %s", o.value)
		o.value = "early"
	}
	if source.expr == "flag" && isPFlag && r.chance(25) {
		parse.line(pick(r, "flag.Parse()", "_ = flag.CommandLine.Parse(nil)", "_ = flag.CommandLine.Parse([]string{})"))
	}
	w.parse(&parse, set, handling)
	if late != nil {
		w.define(&after, set, set, late)
		if r.chance(30) {
			after.line("_ = %s.Parse(os.Args[1:])", set.value())
		}
	}
	w.afterParsing(&after, set, options)

	rest := parse.String() + after.String() + startManager(options)
	const local = "opts := &options{}\n_ = opts\n"
	switch form := r.IntN(4); {
	case form == 0 && set.expr != "fs":
		return w.program(fmt.Sprintf("var opts options\n\nfunc init() {\n%s%s}\n\nfunc main() {\n%s}", &create, &define, rest))
	case form == 1 && set.expr == "fs":
		return w.program(fmt.Sprintf("func (opts *options) bind(fs *%s.FlagSet) {\n%s}\n\nfunc main() {\n%s%sopts.bind(fs)\n%s}", set.pkg(), &define, local, &create, rest))
	}
	return w.program(fmt.Sprintf("func main() {\n%s%s%s%s}", local, &create, &define, rest))
}

// A mergedSet is a set whose flags the statements in merge add to the one that is parsed.
type mergedSet struct {
	flagSet
	merge string
}

// secondSet may create another set for flags to be defined in. Otherwise it returns the first.
func (w *flagWriter) secondSet(c *code, set flagSet) mergedSet {
	switch form := w.r.IntN(100); {
	case !set.isPFlag && form < 8:
		c.line(`more := flag.NewFlagSet("more", flag.ExitOnError)`)
		return mergedSet{flagSet{"more", false}, fmt.Sprintf("more.VisitAll(func(f *flag.Flag) { %s.Var(f.Value, f.Name, f.Usage) })\n", set.expr)}
	case !set.isPFlag && form < 11:
		c.line(`more := pflag.NewFlagSet("more", pflag.ExitOnError)`)
		return mergedSet{flagSet{"more", true}, fmt.Sprintf("more.CopyToGoFlagSet(%s)\n", set.value())}
	case !set.isPFlag:
	case form < 3:
		return mergedSet{flagSet: flagSet{"flag", false}} // and not merged
	case form < 20:
		return mergedSet{flagSet{"flag", false}, set.value() + ".AddGoFlagSet(flag.CommandLine)\n"}
	case form < 26:
		c.line(`more := flag.NewFlagSet("more", flag.ExitOnError)`)
		return mergedSet{flagSet{"more", false}, fmt.Sprintf(pick(w.r, "%s.AddGoFlagSet(more)\n", "more.VisitAll(func(f *flag.Flag) { %s.AddGoFlag(f) })\n"), set.value())}
	case form < 40:
		c.line(`more := pflag.NewFlagSet("more", pflag.ExitOnError)`)
		return mergedSet{flagSet{"more", true}, fmt.Sprintf(pick(w.r, "%s.AddFlagSet(more)\n", "%s.AddFlagSet(more)\n", "more.VisitAll(func(f *pflag.Flag) { %s.AddFlag(f) })\n"), set.value())}
	}
	return mergedSet{flagSet: set}
}

// configurePFlag may change the grammar of a set.
func (w *flagWriter) configurePFlag(c *code, set flagSet) {
	if w.r.chance(15) {
		w.setting(c, "%s.SetNormalizeFunc(%s)", set.value(), w.normalizer())
	}
	if w.r.chance(12) {
		w.setting(c, "%s.SetInterspersed(%t)", set.expr, w.r.chance(15))
	}
	if w.r.chance(15) {
		w.setting(c, "%s.%s", set.value(), pick(w.r,
			"ParseErrorsWhitelist.UnknownFlags = true",
			"ParseErrorsAllowlist.UnknownFlags = true",
			"ParseErrorsAllowlist = pflag.ParseErrorsAllowlist{UnknownFlags: true}",
			"ParseErrorsAllowlist.UnknownFlags = false",
			"ParseErrorsAllowlist.UnknownFlagsHandling = pflag.PassUnknownFlagToArgs"))
	}
	if w.r.chance(10) {
		c.line("%s.SortFlags = false", set.value())
	}
}

// parse writes the call of Parse, and what becomes of its error.
func (w *flagWriter) parse(c *code, set flagSet, handling string) {
	r, args := w.r, "os.Args[1:]"
	if r.chance(6) {
		c.line("%s.Usage = func() { fmt.Println(\"usage\"); %s }", set.expr, pick(r, "", "os.Exit(2)"))
	}
	switch form := r.IntN(100); {
	case form < 2:
		return
	case form < 4:
		args = pick(r, "os.Args", "nil", fmt.Sprintf(`[]string{"--%s"}`, w.flags[0].name), fmt.Sprintf(`append(os.Args[1:], "--%s")`, w.flags[0].name))
	case form < 8:
		// A subcommand that the program picks out itself.
		c.line("if len(os.Args) < 2 || os.Args[1] != \"run\" {\n%s\nreturn\n}", idle)
		args, w.commands = "os.Args[2:]", [][]string{{"run"}}
	case form < 12 && set.expr == "fs":
		// The same, after flags of its own.
		c.line("flag.Bool(\"debug\", false, \"\")\nflag.Parse()\nif flag.Arg(0) != \"run\" {\n%s\nreturn\n}", idle)
		args, w.commands = "flag.Args()[1:]", [][]string{{"run"}, {"run"}, {"--debug", "run"}}
	case form < 14:
		c.line("%s", pick(r, w.perhaps(set.value()+".Parse(os.Args[1:])"), fmt.Sprintf("if !%s.Parsed() { %s.Parse(os.Args[1:]) }", set.expr, set.value())))
		return
	case form < 15 && set.isPFlag:
		c.line("%s.ParseAll(os.Args[1:], func(f *pflag.Flag, text string) error { return %[1]s.Set(f.Name, text) })", set.value())
		return
	case form < 16:
		c.line(`os.Args = append(os.Args, "--%s")`, w.flags[0].name)
	}
	call := fmt.Sprintf("%s.Parse(%s)", set.value(), args)
	switch {
	case set.expr == set.pkg() && args == "os.Args[1:]" && r.chance(85):
		c.line("%s.Parse()", set.expr)
	case handling != "ContinueOnError" && r.chance(60) || r.chance(30):
		c.line(pick(r, "%s", "_ = %s"), call)
	default:
		c.line("if err := %s; err != nil {\n%s\n}", call, pick(r, "os.Exit(2)", "log.Fatal(err)", "panic(err)", "fmt.Println(err)\nreturn", "log.Print(err)",
			"if errors.Is(err, "+set.pkg()+".ErrHelp) { os.Exit(0) }\nos.Exit(2)", "if err == "+set.pkg()+".ErrHelp { return }"))
	}
}
