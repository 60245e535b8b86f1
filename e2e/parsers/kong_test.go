package parsers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKong(t *testing.T) {
	compare(t, library{
		imports:  map[string]string{"kong": "github.com/alecthomas/kong"},
		generate: kongProgram,
		floors:   floors{values: 80, accepted: 60, refused: 65},
	})
}

// A kongWriter writes one program. Its structs are CLI and, if it has commands, RunCmd.
type kongWriter struct {
	random
	decls, before, after code
	// fields holds those of each struct.
	fields  map[string]*code
	options []string
	words   vocabulary
	// madeUp is the prefix of the variables that kong makes up, or "".
	madeUp string
	// inherited is the envprefix of RunCmd.
	inherited string
}

func kongProgram(r random) program {
	w := &kongWriter{random: r, fields: map[string]*code{"CLI": {}}}
	options := drawOptions(r)
	w.words = vocabulary{flags: options, variables: options}
	if w.chance(25) {
		w.options, w.madeUp = append(w.options, `kong.DefaultEnvars("shop")`), "SHOP_"
	}
	owners := []string{"CLI"}
	if w.chance(50) {
		owners = append(owners, "RunCmd")
		w.commands()
	}
	for _, o := range options {
		w.flag(pick(r, owners...), o)
	}
	w.extras(owners[len(owners)-1])
	main := w.main(len(owners) > 1, startManager(options))
	for _, owner := range owners {
		w.decls.line("type %s struct {\n%s}", owner, w.fields[owner])
	}
	return program{fmt.Sprintf("%s\nfunc main() {\n%s}", &w.decls, main), w.words.draw}
}

// tag returns a struct tag for keys and values, in either of kong's forms.
func (w *kongWriter) tag(pairs ...string) string {
	format, separator, whole := "%s:%q", " ", "`%s`"
	if w.chance(25) {
		format, separator, whole = "%s='%s'", ",", "`kong:\"%s\"`"
	}
	var items []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] == "" && pair[0] != "default" && w.chance(30) {
			items = append(items, pair[0])
		} else {
			items = append(items, fmt.Sprintf(format, pair[0], pair[1]))
		}
	}
	return fmt.Sprintf(whole, strings.Join(items, separator))
}

func (w *kongWriter) commands() {
	w.fields["RunCmd"] = &code{}
	tag := append([]string{"cmd", "", "aliases", "r"}, pick(w.random, nil, []string{"default", "1"}, []string{"default", "withargs"})...)
	if w.chance(15) {
		tag, w.inherited = append(tag, "envprefix", "RUN_"), "RUN_"
	}
	w.fields["CLI"].line("Start %sRunCmd %s", pick(w.random, "", "", "*"), w.tag(append(tag, "name", "run")...))
	w.fields["CLI"].line("Check CheckCmd %s", w.tag(append([]string{"cmd", ""}, pick(w.random, nil, nil, []string{"hidden", ""})...)...))
	w.decls.line("type CheckCmd struct{ Deep bool }\nfunc (CheckCmd) Run() error { %s; return nil }", idle)
	w.words.commands = [][]string{{"run"}, {"run"}, {"run"}, {"run"}, {"r"}, {"check"}, nil, nil}
}

func (w *kongWriter) flag(owner string, o *option) {
	holder, field, envPrefix := "cli", o.ident, ""
	if owner == "RunCmd" {
		holder, envPrefix = "cli.Start", w.inherited
	}
	into := w.fields[owner]
	var tag []string
	switch first, rest, hasParts := strings.Cut(o.name, "-"); {
	case w.chance(55) || !hasParts:
		field = strings.Replace(field, "Id", "ID", 1)
	case w.chance(30):
		field, tag = "The"+field, []string{"name", o.name}
	case w.chance(30): //nolint:gocritic // each call draws anew
		field, tag = "The"+field, []string{"prefix", first + "-", "name", rest}
	default:
		group := o.ident + "Group"
		into.line("%s %s", pick(w.random, group, group+" "+group, group+" *"+group), w.tag("embed", "", "prefix", first+"-", "envprefix", "G_"))
		into, holder, field, envPrefix = &code{}, holder+"."+group, field[len(first):], envPrefix+"G_"
		defer func() { w.decls.line("type %s struct {\n%s}", group, into) }()
	}
	o.value = holder + "." + field
	tag = slices.Concat(tag, w.defaultTag(o), w.variableTag(o, envPrefix), w.nameTags(o))
	into.line("%s %s %s", field, w.typeOf(o, holder == "cli"), w.tag(append(tag, "help", "Sets it, or not")...))
}

func (w *kongWriter) defaultTag(o *option) []string {
	switch n := w.IntN(20); {
	case n < 9 && o.kind == stringKind && w.chance(25):
		return []string{"default", o.fallback, "enum", "alpha, beta,true," + o.fallback}
	case n < 9:
		return []string{"default", o.fallback}
	case n == 9:
		return []string{"required", ""}
	case n == 10:
		w.options = append(w.options, fmt.Sprintf("kong.Vars{%q: %q}", o.ident, o.fallback))
		return []string{"default", pick(w.random, "${"+o.ident+"}", "${"+o.ident+"="+o.kind.goodValue(w.random)+"}")}
	case n == 11:
		return pick(w.random, []string{"default", "${other=" + o.fallback + "}"}, []string{"default", "${own}", "set", "own=" + o.fallback})
	}
	return nil
}

func (w *kongWriter) variableTag(o *option, prefix string) []string {
	name := o.variable
	switch n := w.IntN(10); {
	case n < 4:
		o.variable = prefix + name
		return []string{"env", name}
	case n == 4:
		o.variable = prefix + name
		w.words.variables = append(slices.Clone(w.words.variables), &option{kind: o.kind, variable: prefix + "OLD_" + name})
		return []string{"env", name + ",OLD_" + name}
	case n == 5 && w.madeUp != "":
		o.variable = w.madeUp + name
		return []string{"env", "-"}
	}
	o.variable = w.madeUp + name
	return nil
}

func (w *kongWriter) nameTags(o *option) (tag []string) {
	if o.short != "" {
		tag = append(tag, pick(w.random, "short", "short", "short", "aliases"), o.short)
	} else if w.chance(20) {
		tag = append(tag, "aliases", "old-"+o.name)
		w.words.flags = append(slices.Clone(w.words.flags), &option{kind: o.kind, name: "old-" + o.name})
	}
	if o.kind == boolKind && w.chance(40) {
		negation := pick(w.random, "", "", "without-"+o.name)
		tag = append(tag, "negatable", negation)
		w.words.extras = append(w.words.extras, []string{"--no-" + o.name}, []string{"--no-" + o.name + "=false"}, []string{"--without-" + o.name})
	}
	return tag
}

// typeOf returns the type of an option's field, and has o.value convert it.
func (w *kongWriter) typeOf(o *option, isAtTop bool) string {
	typ, other := o.kind.goType(), o.kind.literal(o.kind.goodValue(w.random))
	switch n := w.IntN(16); {
	case n < 2 && o.kind != durationKind:
		w.decls.line("type named%s %s", o.ident, typ)
		o.value = fmt.Sprintf("%s(%s)", typ, o.value)
		return "named" + o.ident
	case n == 2:
		w.decls.line("func or%s(p *%s) %[2]s { if p == nil { return %s }; return *p }", o.ident, typ, other)
		o.value = fmt.Sprintf("or%s(%s)", o.ident, o.value)
		return "*" + typ
	case n == 3 && isAtTop:
		w.before.line("%s = %s", o.value, other)
	case n == 4 && isAtTop:
		w.after.line("%s = %s", o.value, other)
	}
	return typ
}

func (w *kongWriter) extras(owner string) {
	fields := w.fields[owner]
	if w.chance(25) {
		fields.line("Label []string\nVerbose int %s\nVersion kong.VersionFlag\nSkipped bool `kong:\"-\"`", w.tag("type", "counter", "short", "v"))
		w.words.extras = append(w.words.extras, []string{"--label", "a", "--label=b"}, []string{"-vv"}, []string{"--skipped"})
	}
	if w.chance(15) && !strings.Contains(w.fields["CLI"].String()+"\n", "default") {
		fields.line("Path %s %s", pick(w.random, "string", "[]string"), w.tag(append([]string{"arg", ""}, pick(w.random, nil, []string{"optional", ""})...)...))
		w.words.extras = append(w.words.extras, []string{"path"}, []string{"a", "b"})
	}
	if w.chance(10) {
		w.options = append(w.options, fmt.Sprintf(`kong.Resolvers(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, f *kong.Flag) (any, error) {
			if f.Name == %q { return "true", nil }
			return nil, nil
		}))`, w.words.flags[0].name))
	}
	if w.chance(30) {
		w.options = append(w.options, `kong.Name("shop")`, "kong.ConfigureHelp(kong.HelpOptions{Compact: true})")
	}
}

func (w *kongWriter) main(hasCommands bool, start string) string {
	var c code
	c.line("var cli CLI\n%s", &w.before)
	options := strings.Join(w.options, ", ")
	if w.chance(20) {
		c.line("options := []kong.Option{%s}", options)
		options = "options..."
	}
	if w.chance(70) {
		c.line("ctx := kong.Parse(&cli, %s)", options)
	} else {
		c.line("parser := kong.Must(&cli, %s)\nctx, err := parser.Parse(os.Args[1:])", options)
		c.line(pick(w.random, "parser.FatalIfErrorf(err)", "if err != nil { os.Exit(2) }"))
	}
	if hook := pick(w.random, "", "", "AfterApply", "BeforeApply", "Validate"); hook != "" && w.after.Len() > 0 {
		w.decls.line("func (cli *CLI) %s() error {\n%sreturn nil\n}", hook, &w.after)
	} else {
		c.line("%s", &w.after)
	}
	switch {
	case !hasCommands && w.chance(60):
		c.line("_ = ctx\n%s", start)
	case !hasCommands:
		w.decls.line("func (cli *CLI) Run() error {\n%sreturn nil\n}", start)
		c.line("ctx.FatalIfErrorf(ctx.Run())")
	case w.chance(40):
		c.line("switch ctx.Command() {\ncase \"run\", \"run <path>\":\n%sdefault:\n%s\n}", start, idle)
	case w.chance(50):
		w.decls.line("func (*RunCmd) Run(cli *CLI) error {\n%sreturn nil\n}", start)
		c.line("ctx.FatalIfErrorf(ctx.Run())")
	default:
		w.decls.line("type shared struct{ cli *CLI }\nfunc (*RunCmd) Run(s *shared) error {\ncli := s.cli\n%sreturn nil\n}", start)
		c.line("if ctx.Run(&shared{&cli}) != nil { os.Exit(1) }")
	}
	return c.String()
}
