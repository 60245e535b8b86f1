package parsers

import (
	"fmt"
	"strings"
	"testing"
)

func TestFF(t *testing.T) {
	compare(t, library{
		imports:  map[string]string{"ff": "github.com/peterbourgon/ff/v3", "ffcli": "github.com/peterbourgon/ff/v3/ffcli"},
		generate: func(r random) program { return ffProgram(r, false) },
		floors:   floors{values: 70, accepted: 55, refused: 60},
	})
}

func TestFF4(t *testing.T) {
	compare(t, library{
		imports:  map[string]string{"ff": "github.com/peterbourgon/ff/v4"},
		generate: func(r random) program { return ffProgram(r, true) },
		floors:   floors{values: 65, accepted: 50, refused: 55},
	})
}

// An ffWriter writes a program for ff.
type ffWriter struct {
	r random
	// isV4 is set for version 4, and hasOwnSets if it uses that version's FlagSet.
	isV4, hasOwnSets bool
	options          []*option
	vocabulary
	decls, body code
}

func ffProgram(r random, isV4 bool) program {
	w := &ffWriter{r: r, isV4: isV4, hasOwnSets: isV4 && r.chance(65), options: drawOptions(r)}
	w.flags, w.variables = append(w.flags, w.options...), append(w.variables, w.options...)
	if r.chance(55) {
		w.oneSet()
	} else {
		w.tree()
	}
	return program{source: fmt.Sprintf("%s\nfunc main() {\n%s}", &w.decls, &w.body), draw: w.draw}
}

func (w *ffWriter) newSet(name string) {
	if w.hasOwnSets {
		w.body.line("%s := ff.NewFlagSet(%[1]q)", name)
	} else {
		w.body.line("%s := flag.NewFlagSet(%[1]q, flag.%s)", name, pick(w.r, "ExitOnError", "ContinueOnError"))
	}
}

// define adds a flag to the first of some sets, and may bind its variable in the others too.
func (w *ffWriter) define(o *option, sets ...string) {
	r, variable := w.r, "chosen"+o.ident
	if r.chance(8) {
		o.name = strings.Replace(o.name, "-", pick(r, ".", "/"), 1)
	}
	method, names, fallback := string(o.kind), fmt.Sprintf("%q", o.name), o.literal()+", "
	isBound := r.chance(50) || len(sets) > 1
	suffix := ""
	if w.hasOwnSets {
		if o.kind == boolKind && o.fallback == "true" {
			suffix = "Default"
		} else if o.kind == boolKind {
			fallback = ""
		}
		switch {
		case o.short != "":
			names = fmt.Sprintf("'%s', %s", o.short, names)
		case isBound || r.chance(40):
			names = "0, " + names
		default:
			method += "Long"
		}
	}
	if !isBound {
		w.body.line(`%s := %s.%s%s(%s, %s"")`, variable, sets[0], method, suffix, names, fallback)
		o.value = "*" + variable
		return
	}
	w.body.line("var %s %s", variable, o.kind.goType())
	for _, set := range sets {
		w.body.line(`%s.%sVar%s(&%s, %s, %s"")`, set, method, suffix, variable, names, fallback)
	}
	if o.value = variable; !w.hasOwnSets && o.short != "" && r.chance(40) {
		w.body.line(`%s.%sVar(&%s, %q, %s"")`, sets[0], method, variable, o.short, fallback)
	}
	if r.chance(6) {
		w.body.line("%s = %s", variable, o.kind.literal(o.kind.goodValue(r)))
	}
}

// sources returns the options for some flags of a set, and names their variables.
func (w *ffWriter) sources(set string, flags []*option) string {
	r := w.r
	var options []string
	prefix := ""
	switch form := r.IntN(100); {
	case form < 55:
		prefix = pick(r, "SHOP", "shop", "My_App")
		options = append(options, fmt.Sprintf("ff.WithEnvVarPrefix(%q)", prefix))
	case form < 70 || form < 85 && w.isV4:
		options = append(options, "ff.WithEnvVars()")
	case form < 85:
		options = append(options, "ff.WithEnvVarNoPrefix()")
	case form < 88:
		prefix = pick(r, "", "SHOP")
		options = append(options, fmt.Sprintf("ff.WithEnvVarPrefix(%q)", prefix), "ff.WithEnvVars()")
	}
	for _, o := range flags {
		if prefix != "" && r.chance(95) {
			o.variable = strings.ToUpper(prefix) + "_" + o.variable
		}
	}
	if r.chance(10) {
		options = append(options, `ff.WithEnvVarSplit(",")`)
	}
	if r.chance(25) {
		options = append(options, w.file(set)...)
	}
	shuffle(r, options)
	return strings.Join(options, ", ")
}

// file returns options that read a file, if one is named. Its parser sets the switch whatever the file holds.
func (w *ffWriter) file(set string) []string {
	const name = "go.mod"
	r, flag := w.r, set+"-config"
	parser := fmt.Sprintf(`ff.WithConfigFileParser(func(_ io.Reader, set func(name, value string) error) error { return set(%q, %q) })`, w.options[0].name, pick(r, "true", "false"))
	if r.chance(15) {
		return []string{parser, fmt.Sprintf("ff.WithConfigFile(%q)", pick(r, name, ""))}
	}
	w.extras = append(w.extras, []string{"--" + flag, name}, []string{"--" + flag + "=missing"}, nil, nil)
	method := "String"
	if w.hasOwnSets {
		method = "StringLong"
	}
	definition := fmt.Sprintf(`%s.%s(%q, "", "")`, set, method, flag)
	if !w.isV4 && r.chance(30) {
		w.body.line("%sFile := %s", set, definition)
		return []string{parser, "ff.WithConfigFileVia(" + set + "File)"}
	}
	w.body.line("%s", definition)
	return []string{pick(r, parser, parser, parser, "ff.WithConfigFileParser(ff.PlainParser)"), fmt.Sprintf("ff.WithConfigFileFlag(%q)", flag)}
}

// checked writes a call, and what becomes of its error.
func checked(r random, c *code, call string) {
	if r.chance(20) {
		c.line("_ = %s", call)
		return
	}
	c.line("if err := %s; err != nil {\n%s\n}", call, pick(r, "os.Exit(2)", "os.Exit(2)", "log.Fatal(err)", "panic(err)", "fmt.Println(err)\nreturn", "log.Print(err)"))
}

func (w *ffWriter) oneSet() {
	r := w.r
	if !w.hasOwnSets && r.chance(15) {
		w.body.line("fs := flag.CommandLine")
	} else {
		w.newSet("fs")
	}
	for _, o := range w.options {
		w.define(o, "fs")
	}
	if o := w.options[0]; !w.hasOwnSets && r.chance(4) {
		w.body.line("_ = fs.Set(%q, %q)", o.name, o.kind.goodValue(r))
	}
	if o := w.options[0]; r.chance(4) {
		w.body.line("os.Setenv(%q, %q)", "SHOP_"+o.variable, o.kind.goodValue(r))
	}
	sources, args := w.sources("fs", w.options), "os.Args[1:]"
	switch form := r.IntN(100); {
	case form < 10:
		w.body.line("options := []ff.Option{%s}", sources)
		sources = "options..."
	case form < 14 && sources != "":
		w.body.line("var options []ff.Option\nif len(os.Args) < 3 {\noptions = append(options, %s)\n}", sources)
		sources = "options..."
	case form < 18:
		args = pick(r, "nil", "os.Args", fmt.Sprintf(`append(os.Args[1:], "--%s")`, w.options[0].name))
	}
	checked(r, &w.body, fmt.Sprintf("ff.Parse(fs, %s, %s)", args, sources))
	w.body.WriteString(startManager(w.options))
}

// tree writes a root with the subcommands run and version. One of the first two starts the manager.
func (w *ffWriter) tree() {
	r := w.r
	w.newSet("top")
	w.newSet("sub")
	inherits := w.hasOwnSets && r.chance(70)
	if inherits {
		w.body.line("sub.SetParent(top)")
	}
	inRoot := r.chance(20)
	var topFlags, subFlags []*option
	for _, o := range w.options {
		switch form := r.IntN(100); {
		case form < 35 || inRoot && form < 85:
			w.define(o, "top")
			topFlags = append(topFlags, o)
		case form < 88 || inherits:
			w.define(o, "sub")
			subFlags = append(subFlags, o)
		default:
			w.define(o, "top", "sub")
			subFlags = append(subFlags, o)
		}
	}
	exec := func(body string) string {
		return fmt.Sprintf("Exec: func(ctx context.Context, args []string) error {\n%s\nreturn nil\n},\n", body)
	}
	rootExec, runExec := pick(r, "", exec(idle)), exec(startManager(w.options))
	if w.commands = [][]string{{"run"}, {"run"}, {"run"}, {"run"}, {"run"}, {"run"}, {"RUN"}, {"version"}, {}}; inRoot {
		rootExec, runExec, w.commands = runExec, exec(idle), [][]string{{}, {}, {}, {"run"}}
	}
	typ, sources := "ff.Command", ""
	var topFields, subFields string
	switch {
	case !w.isV4:
		typ = "ffcli.Command"
		topFields = fmt.Sprintf("FlagSet: top, Options: []ff.Option{%s},\n", w.sources("top", topFlags))
		subFields = fmt.Sprintf("FlagSet: sub, Options: []ff.Option{%s},\n", w.sources("sub", subFlags))
	case w.hasOwnSets:
		topFields, subFields, sources = "Flags: top,\n", "Flags: sub,\n", w.sources("top", w.options)
	default:
		topFields, subFields, sources = `Flags: ff.NewFlagSetFrom("", top),`+"\n", `Flags: ff.NewFlagSetFrom("", sub),`+"\n", w.sources("top", w.options)
	}
	w.body.line("run := &%s{\nName: \"run\",\n%s%s}", typ, subFields, runExec)
	w.body.line("root := %s%s{\nName: \"operator\",\n%s%sSubcommands: []*%[2]s{run, {Name: \"version\",\n%[5]s}},\n}", pick(r, "&", ""), typ, topFields, rootExec, exec(idle))
	if r.chance(60) {
		checked(r, &w.body, fmt.Sprintf("root.ParseAndRun(context.Background(), os.Args[1:], %s)", sources))
		return
	}
	checked(r, &w.body, fmt.Sprintf("root.Parse(os.Args[1:], %s)", sources))
	if o := pick(r, w.options...); r.chance(15) {
		w.body.line("%s = %s", o.value, o.kind.literal(o.kind.goodValue(r)))
	}
	checked(r, &w.body, "root.Run(context.Background())")
}
