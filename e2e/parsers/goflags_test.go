package parsers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestGoFlags(t *testing.T) {
	compare(t, library{
		imports:  map[string]string{"flags": "github.com/jessevdk/go-flags"},
		generate: goFlagsProgram,
		floors:   floors{values: 50, accepted: 45, refused: 60},
	})
}

// A goFlagsWriter writes a program for go-flags.
type goFlagsWriter struct {
	r random
	vocabulary
	// delimiter and envDelimiter follow a namespace.
	delimiter, envDelimiter string
	// before runs before the parser is made, setUp before it parses, and after before the manager starts.
	decls, before, setUp, after code
}

func goFlagsProgram(r random) program {
	w := &goFlagsWriter{r: r, delimiter: ".", envDelimiter: "_"}
	options := drawOptions(r)
	w.flags, w.variables = slices.Clone(options), slices.Clone(options)
	if r.chance(12) {
		w.delimiter, w.envDelimiter = "-", pick(r, "_", "__")
		w.setUp.line("parser.NamespaceDelimiter, parser.EnvNamespaceDelimiter = %q, %q", w.delimiter, w.envDelimiter)
	}
	hasCommands := r.chance(30)
	var own, grouped, added, ofCommand []*option
	for _, o := range options {
		lists := []*[]*option{&own, &own, &own, &own, &grouped, &grouped, &added}
		if hasCommands {
			lists = append(lists, &ofCommand, &ofCommand, &ofCommand, &ofCommand)
		}
		list := pick(r, lists...)
		*list = append(*list, o)
	}
	fields := w.fields("opts", own) + w.group(grouped) + w.bystanders(!hasCommands)
	w.addGroup(added)
	start := "start()\n"
	if hasCommands {
		fields, start = fields+w.subcommands(ofCommand, options), ""
	}
	w.decls.line("type options struct {\n%s}\n\nvar opts options", fields)
	var main code
	w.parse(&main)
	source := fmt.Sprintf("%s\nfunc start() {\n%s%s}\n\nfunc main() {\n%s%s%s}", &w.decls, &w.after, startManager(options), &w.before, &main, start)
	return program{source: source, draw: w.draw}
}

// fields returns those for some options in the struct that an expression names.
func (w *goFlagsWriter) fields(owner string, options []*option) string {
	var c code
	for _, o := range options {
		typ, field := o.kind.goType(), owner+"."+o.ident
		o.value = field
		tags := w.tags(o)
		switch form := w.r.IntN(100); {
		case form < 8:
			typ, o.value = "*"+typ, "chosen"+o.ident
			w.after.line("%s := %s\nif %s != nil {\n%[1]s = *%[3]s\n}", o.value, o.literal(), field)
		case form < 12 && o.kind == stringKind:
			typ, o.value = "text"+o.ident, "string("+field+")"
			w.decls.line("type %s string", typ)
		case form < 16 && o.kind == boolKind:
			typ, o.value = "truth"+o.ident, "bool("+field+")"
			w.decls.line("type %s bool\n\nfunc (t *%[1]s) UnmarshalFlag(text string) error {\n*t = text == \"true\"\nreturn nil\n}", typ)
		case form < 30 && !strings.HasPrefix(owner, "opts.Maybe"):
			w.before.line("%s = %s", field, o.kind.literal(o.kind.goodValue(w.r)))
		}
		c.line("%s %s `%s`", o.ident, typ, strings.Join(tags, " "))
	}
	return c.String()
}

func (w *goFlagsWriter) tags(o *option) []string {
	r := w.r
	var tags []string
	add := func(key, value string) { tags = append(tags, fmt.Sprintf("%s:%q", key, value)) }
	if o.short != "" {
		add("short", o.short)
	}
	if o.short == "" || r.chance(95) {
		add("long", o.name)
	}
	if r.chance(55) {
		add("env", o.variable)
	}
	if r.chance(3) {
		add("env-delim", ",")
	}
	if r.chance(3) {
		add("required", pick(r, "true", "yes", "false"))
	}
	if o.kind == boolKind {
		return tags
	}
	if r.chance(70) {
		add("default", o.fallback)
	}
	if r.chance(8) {
		add("optional", "yes")
		if r.chance(85) {
			add("optional-value", o.kind.goodValue(r))
		}
	}
	if o.kind == stringKind && r.chance(10) {
		for _, choice := range []string{o.fallback, "alpha", "beta", "true"} {
			add("choice", choice)
		}
	}
	if r.chance(5) {
		add("unquote", "false")
	}
	return tags
}

// namespaces may put namespaces in front of the names of some options, and returns them.
func (w *goFlagsWriter) namespaces(options []*option) (namespace, envNamespace string) {
	namespace, envNamespace = pick(w.r, "", "ha"), pick(w.r, "", "HA")
	for _, o := range options {
		if namespace != "" {
			o.name = namespace + w.delimiter + o.name
		}
		if envNamespace != "" {
			o.variable = envNamespace + w.envDelimiter + o.variable
		}
	}
	return namespace, envNamespace
}

// group returns a field that is a struct with some options.
func (w *goFlagsWriter) group(options []*option) string {
	if len(options) == 0 {
		return ""
	}
	name := pick(w.r, "Inner", "Inner", "Maybe", "inner")
	w.decls.line("type inner struct {\n%s}", w.fields("opts."+name, options))
	field := map[string]string{"Inner": "Inner inner", "Maybe": "Maybe *inner", "inner": "inner"}[name]
	if name == "inner" || w.r.chance(25) {
		return field + " `namespace:\"unused\"`\n"
	}
	namespace, envNamespace := w.namespaces(options)
	return fmt.Sprintf("%s `group:\"Inner\" namespace:%q env-namespace:%q`\n", field, namespace, envNamespace)
}

func (w *goFlagsWriter) addGroup(options []*option) {
	if len(options) == 0 {
		return
	}
	w.decls.line("var more struct {\n%s}", w.fields("more", options))
	namespace, envNamespace := w.namespaces(options)
	add := fmt.Sprintf("group, _ := parser.AddGroup(\"More\", \"\", &more)\ngroup.Namespace, group.EnvNamespace = %q, %q", namespace, envNamespace)
	if w.r.chance(6) {
		add = "if len(os.Args) > 2 {\n" + add + "\n}"
	}
	w.setUp.line("%s", add)
}

// bystanders returns fields that have no bearing on election.
func (w *goFlagsWriter) bystanders(takesOperands bool) string {
	var c code
	if w.r.chance(20) {
		c.line("Verbose []bool `short:\"v\" long:\"verbose\"`\nLabels map[string]string `long:\"label\"`\nRatio float64 `long:\"ratio\"`")
		w.extras = append(w.extras, []string{"-vv"}, []string{"--label", "a:b"}, []string{"--ratio", "-0.5"}, []string{"--verbose=x"})
	}
	if w.r.chance(6) {
		c.line("Version func() `long:\"version\"`")
		w.before.line("opts.Version = func() { os.Exit(0) }")
	}
	if w.r.chance(12) && (takesOperands || w.r.chance(20)) {
		c.line("Args struct{ %s } `positional-args:\"yes\"%s`", pick(w.r, "Name string", "Rest []string", "Count int"), pick(w.r, "", "", ` required:"yes"`))
		w.extras = append(w.extras, []string{"word"})
	}
	return c.String()
}

// subcommands writes the commands run and version, and returns any fields for them.
func (w *goFlagsWriter) subcommands(own, all []*option) string {
	r := w.r
	isTagged := r.chance(50)
	owner := "run"
	if isTagged {
		owner = "opts.Run"
	}
	fields := w.fields(owner, own)
	if o := all[0]; !slices.Contains(own, o) && r.chance(10) {
		fields += fmt.Sprintf("Hides bool `long:%q`\n", o.name)
	}
	w.decls.line("type runCommand struct {\n%s}\n\nfunc (*runCommand) Execute([]string) error {\nstart()\nreturn nil\n}", fields)
	w.decls.line("type versionCommand struct{}\n\nfunc (versionCommand) Execute([]string) error {\n%s\nreturn nil\n}", idle)
	w.commands = [][]string{{"run"}, {"run"}, {"run"}, {"run"}, {"run"}, {"run"}, {"r"}, {"version"}, {}}
	if r.chance(15) {
		w.setUp.line("parser.SubcommandsOptional = true")
	}
	if r.chance(15) {
		w.setUp.line("parser.CommandHandler = func(command flags.Commander, args []string) error {\nif command == nil {\n%s\nreturn nil\n}\nreturn command.Execute(args)\n}", idle)
	}
	if isTagged {
		return fmt.Sprintf("Run runCommand `command:\"run\"%s`\nAbout versionCommand `command:\"version\"`\n", pick(r, "", ` alias:"r"`, ` alias:"r" pass-after-non-option:"yes"`))
	}
	w.decls.line("var run runCommand")
	w.setUp.line("command, _ := parser.AddCommand(\"run\", \"\", \"\", &run)\ncommand.Aliases = []string{%q}", pick(r, "r", "serve"))
	w.setUp.line(`parser.AddCommand("version", "", "", &versionCommand{})`)
	return ""
}

// parse writes the making of the parser, its call, and what becomes of its error.
func (w *goFlagsWriter) parse(c *code) {
	r := w.r
	call := pick(r, "flags.Parse(&opts)", "flags.ParseArgs(&opts, os.Args[1:])", "flags.ParseArgs(&opts, os.Args)")
	if w.setUp.Len() > 0 || r.chance(60) {
		settings := pick(r, "flags.Default", "flags.Default", "flags.Default", "flags.None", "flags.HelpFlag", "flags.Default&^flags.PrintErrors")
		for _, setting := range []string{"IgnoreUnknown", "PassAfterNonOption", "AllowBoolValues", "AllowBoolValues"} {
			if r.chance(15) {
				settings += "|flags." + setting
			}
		}
		c.line("parser := flags.NewParser(&opts, %s)\n%s", settings, &w.setUp)
		w.meddle(c)
		call = pick(r, "parser.Parse()", "parser.Parse()", "parser.ParseArgs(os.Args[1:])")
	}
	switch {
	case strings.Contains(w.setUp.String(), "SubcommandsOptional"):
		c.line("if _, err := %s; err == nil && parser.Active == nil {\n%s\n}", call, idle)
	case r.chance(15):
		c.line("%s", call)
	default:
		c.line("if _, err := %s; err != nil {\n%s\n}", call, pick(r, "os.Exit(1)", "log.Fatal(err)", "return", "if flags.WroteHelp(err) {\nos.Exit(0)\n}\nos.Exit(1)",
			"if e, ok := err.(*flags.Error); ok && e.Type == flags.ErrHelp {\nos.Exit(0)\n} else {\nos.Exit(1)\n}", "if flags.WroteHelp(err) {\nreturn\n}"))
	}
}

// meddle may change flags in ways that their tags do not show.
func (w *goFlagsWriter) meddle(c *code) {
	r := w.r
	o := pick(r, w.flags...)
	switch form := r.IntN(100); {
	case form < 4:
		c.line("_ = flags.NewIniParser(parser).Parse(strings.NewReader(%q))", o.ident+" = "+o.kind.goodValue(r))
	case form < 7:
		c.line("if option := parser.FindOptionByLongName(%q); option != nil {\noption.Default = []string{%q}\n}", o.name, o.kind.goodValue(r))
	case form < 9:
		c.line("parser.UnknownOptionHandler = func(_ string, _ flags.SplitArgument, args []string) ([]string, error) { return args, nil }")
	case form < 13:
		c.line("parser.Options |= flags.IgnoreUnknown")
	case form < 17 && len(w.commands) == 0:
		c.line(pick(r, "parser.Parse()", "parser.ParseArgs(nil)", "flags.NewParser(&opts, flags.IgnoreUnknown).Parse()", fmt.Sprintf(`parser.ParseArgs([]string{"--%s"})`, w.flags[0].name)))
	}
}
