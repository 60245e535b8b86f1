package parsers

import (
	"fmt"
	"strings"
)

// A flagSet is how a program refers to one.
type flagSet struct {
	// expr is what its methods are called on: a variable, or the package for its CommandLine.
	expr    string
	isPFlag bool
}

// value returns the set as an argument for a call.
func (s flagSet) value() string {
	if s.expr == "flag" || s.expr == "pflag" {
		return s.expr + ".CommandLine"
	}
	return s.expr
}

func (s flagSet) pkg() string {
	if s.isPFlag {
		return "pflag"
	}
	return "flag"
}

// A flagWriter writes the parts of a program that flag, pflag and cobra share.
// The values of flags go to the fields of a variable opts, of type options.
type flagWriter struct {
	r random
	vocabulary
	// top holds declarations, and fields those of the type options.
	top, fields code
}

func (w *flagWriter) program(main string) program {
	return program{fmt.Sprintf("type options struct {\n%s}\n\n%s\n%s", &w.fields, main, &w.top), w.draw}
}

// declare adds a declaration, once.
func (w *flagWriter) declare(source string) {
	if !strings.Contains(w.top.String(), source) {
		w.top.line("%s\n", source)
	}
}

// perhaps puts a statement under a condition that inputs make true or false.
func (w *flagWriter) perhaps(statement string) string {
	w.variables = append(w.variables, &option{kind: stringKind, variable: "PROFILE"})
	return fmt.Sprintf("if os.Getenv(\"PROFILE\") != \"\" {\n%s\n}", statement)
}

// setting writes a statement that configures the parser, now and then under a condition.
func (w *flagWriter) setting(c *code, format string, args ...any) {
	statement := fmt.Sprintf(format, args...)
	if w.r.chance(12) {
		statement = w.perhaps(statement)
	}
	c.line("%s", statement)
}

// define writes the definition of an option in set, and sets its value.
// parsed is the set from which the program reads after parsing.
func (w *flagWriter) define(c *code, set, parsed flagSet, o *option) {
	r := w.r
	w.flags = append(w.flags, o)
	if r.chance(3) {
		w.flags = append(w.flags, &option{kind: o.kind, name: o.name})
		o.name = strings.ReplaceAll(o.name, "-", "_")
	}
	suffix, names := "", fmt.Sprintf("%q", o.name)
	if set.isPFlag && o.short != "" {
		suffix, names = "P", fmt.Sprintf("%q, %q", o.name, o.short)
	}
	o.value = "opts." + o.ident
	fieldType, fallback := o.kind.goType(), w.fallback(o)
	switch form := r.IntN(100); {
	case form < 15:
		c.line(`opts.%s = %s.%s%s(%s, %s, "")`, o.ident, set.expr, o.kind, suffix, names, fallback)
		fieldType, o.value = "*"+fieldType, "*"+o.value
	case form < 27 && (parsed.isPFlag || !set.isPFlag): // pflag's values are no flag.Getter
		c.line(`%s.%s%s(%s, %s, "")`, set.expr, o.kind, suffix, names, fallback)
		o.value = w.lookup(parsed, o)
	case form < 32:
		c.line("%s = %s", o.value, fallback)
		method := "Func"
		if o.kind == boolKind && r.chance(60) {
			method = "BoolFunc"
		}
		c.line(`%s.%s%s(%s, "", func(text string) (err error) { %s; return err })`, set.expr, method, suffix, names, o.kind.assign(o.value))
	case form < 37:
		c.line("%s = %s", o.value, fallback)
		c.line(`%s.Var%s((*%s)(&%s), %s, "")`, set.expr, suffix, w.customValue(o), o.value, names)
	case form < 40:
		c.line("%s = %s", o.value, fallback)
		c.line("%s", w.perhaps(fmt.Sprintf(`%s.%sVar%s(&%s, %s, %[4]s, "")`, set.expr, o.kind, suffix, o.value, names)))
		w.fields.line("%s %s", o.ident, fieldType)
		return
	case form < 45 && (set.expr == "flag" || set.expr == "pflag"):
		w.declare(fmt.Sprintf(`var given%s = %s.%s%s(%s, %s, "")`, o.ident, set.expr, o.kind, suffix, names, fallback))
		o.value = "*given" + o.ident
	case form < 52:
		c.line("%s = %s", o.value, fallback)
		fallback = o.value
		fallthrough
	default:
		c.line(`%s.%sVar%s(&%s, %s, %s, "")`, set.expr, o.kind, suffix, o.value, names, fallback)
		w.defineAliases(c, set, o, fallback)
	}
	w.fields.line("%s %s", o.ident, fieldType)
	w.adjust(c, set, o)
}

// defineAliases may bind more names to an option's variable.
func (w *flagWriter) defineAliases(c *code, set flagSet, o *option, fallback string) {
	if !set.isPFlag && o.short != "" && w.r.chance(40) {
		c.line(`%s.%sVar(&%s, %q, %s, "")`, set.expr, o.kind, o.value, o.short, fallback)
	} else if !set.isPFlag {
		o.short = ""
	}
	if w.r.chance(8) {
		alias := &option{kind: o.kind, name: "old-" + o.name}
		w.flags = append(w.flags, alias)
		c.line(`%s.%sVar(&%s, %q, %s, "")`, set.expr, o.kind, o.value, alias.name, pick(w.r, fallback, o.kind.literal(o.kind.goodValue(w.r))))
		if set.isPFlag && w.r.chance(60) {
			c.line(`_ = %s.MarkDeprecated(%q, "use the new one")`, set.value(), alias.name)
		}
	}
}

// adjust may change a flag after its definition.
func (w *flagWriter) adjust(c *code, set flagSet, o *option) {
	switch form := w.r.IntN(100); {
	case form < 3:
		w.setting(c, "_ = %s.Set(%q, %q)", set.expr, o.name, o.kind.goodValue(w.r))
	case form < 5:
		c.line("_ = %s.Lookup(%q).Value.Set(%q)", set.expr, o.name, o.kind.goodValue(w.r))
	case form < 7:
		c.line("%s.Lookup(%q).DefValue = %q", set.expr, o.name, o.kind.goodValue(w.r))
	case !set.isPFlag:
	case form < 12:
		w.setting(c, "%s.Lookup(%q).NoOptDefVal = %q", set.expr, o.name, pick(w.r, o.kind.goodValue(w.r), o.kind.goodValue(w.r), ""))
	case form < 15:
		c.line("_ = %s.MarkHidden(%q)", set.value(), o.name)
	case form < 16:
		c.line(`_ = %s.MarkShorthandDeprecated(%q, "spell it out")`, set.value(), o.name)
	}
}

// assign returns a statement that parses the variable text into target, and sets err.
func (k kind) assign(target string) string {
	parser := map[kind]string{boolKind: "strconv.ParseBool", intKind: "strconv.Atoi", durationKind: "time.ParseDuration"}[k]
	if parser == "" {
		return target + " = text"
	}
	return fmt.Sprintf("%s, err = %s(text)", target, parser)
}

// customValue declares a type of flag.Value for the option, and returns its name.
func (w *flagWriter) customValue(o *option) string {
	var c code
	name, underlying := "valueOf"+o.ident, o.kind.goType()
	c.line("type %s %s\n", name, underlying)
	c.line("func (v *%s) String() string { return fmt.Sprint(%s(*v)) }", name, underlying)
	c.line("func (v *%s) Type() string { return %q }", name, strings.ToLower(string(o.kind)))
	if o.kind == boolKind && w.r.chance(30) {
		c.line(`func (v *%s) Set(text string) error { *v = text == "true" || text == "on"; return nil }`, name)
	} else {
		c.line("func (v *%s) Set(text string) (err error) { %s; return err }", name, o.kind.assign("*(*"+underlying+")(v)"))
	}
	if o.kind == boolKind && w.r.chance(70) {
		c.line("func (v *%s) IsBoolFlag() bool { return %t }", name, w.r.chance(80))
	}
	w.declare(c.String())
	return name
}

// lookup returns an expression that reads an option from a set by its name.
func (w *flagWriter) lookup(set flagSet, o *option) string {
	text := fmt.Sprintf("%s.Lookup(%q).Value.String()", set.expr, o.name)
	switch {
	case o.kind == stringKind && w.r.chance(30):
		return text
	case o.kind == boolKind && w.r.chance(30):
		return "(" + text + ` == "true")`
	case set.isPFlag:
		w.declare(fmt.Sprintf("func get%s(fs *pflag.FlagSet, name string) %s {\nvalue, _ := fs.Get%[1]s(name)\nreturn value\n}", o.kind, o.kind.goType()))
		return fmt.Sprintf("get%s(%s, %q)", o.kind, set.value(), o.name)
	}
	return fmt.Sprintf("%s.Lookup(%q).Value.(flag.Getter).Get().(%s)", set.expr, o.name, o.kind.goType())
}

// fallback returns an option's default, which may come from the environment.
func (w *flagWriter) fallback(o *option) string {
	if w.r.chance(80) {
		return o.literal()
	}
	w.variables = append(w.variables, o)
	switch {
	case o.kind == boolKind && w.r.chance(40):
		return fmt.Sprintf("os.Getenv(%q) %s", o.variable, pick(w.r, `== "true"`, `!= "false"`, `!= ""`))
	case o.kind == stringKind && w.r.chance(40):
		return fmt.Sprintf("os.Getenv(%q)", o.variable)
	}
	w.declare(fmt.Sprintf(`func env%s(name string, fallback %s) %[2]s {
		text, ok := os.LookupEnv(name)
		if !ok { return fallback }
		var value %[2]s
		var err error
		%s
		if err != nil { return fallback }
		return value
	}`, o.kind, o.kind.goType(), o.kind.assign("value")))
	return fmt.Sprintf("env%s(%q, %s)", o.kind, o.variable, o.literal())
}

// defineBystander may define a flag of a less usual type, which nothing reads.
func (w *flagWriter) defineBystander(c *code, set flagSet) {
	type bystander struct {
		call string
		uses [][]string
	}
	choices := []bystander{
		{`Float64("qps", 20, "")`, [][]string{{"--qps=1.5"}, {"--qps", "50"}, {"--qps=fast"}}},
		{`Uint("port", 9443, "")`, [][]string{{"--port=80"}, {"--port", "443"}, {"--port=-1"}}},
		{`Int64("burst", 30, "")`, [][]string{{"--burst=80"}, {"--burst", "-4"}, {"--burst=1.0"}}},
	}
	if set.isPFlag {
		choices = append(choices,
			bystander{`CountP("verbose", "V", "")`, [][]string{{"-VV"}, {"--verbose"}, {"--verbose=3"}, {"--verbose", "3"}, {"-V=x"}}},
			bystander{`StringSlice("watch", nil, "")`, [][]string{{"--watch=a,b"}, {"--watch", "a", "--watch", "b"}, {`--watch=a"b`}}},
			bystander{`StringArray("label", nil, "")`, [][]string{{"--label=a,b"}, {"--label", "--leader-elect"}}},
			bystander{`StringToString("tags", nil, "")`, [][]string{{"--tags=a=b"}, {"--tags", "a=b,c=d"}, {"--tags=a"}}},
			bystander{`Int32("shards", 1, "")`, [][]string{{"--shards=3"}, {"--shards", "3000000000"}}},
			bystander{`BoolSlice("gates", nil, "")`, [][]string{{"--gates=true,false"}, {"--gates", "true"}, {"--gates"}}},
		)
	}
	choices = append(choices, bystander{pick(w.r, `Bool("help", false, "")`, `Bool("h", false, "")`, `Bool("version", false, "")`), [][]string{{"--help"}, {"-h"}, {"--version"}}})
	if w.r.chance(35) {
		b := pick(w.r, choices...)
		c.line("%s.%s", set.expr, b.call)
		w.extras = append(w.extras, b.uses...)
	}
}

// afterParsing may change an option once the arguments are in.
func (w *flagWriter) afterParsing(c *code, set flagSet, options []*option) {
	o := pick(w.r, options[0], pick(w.r, options...))
	isStored := strings.Contains(o.value, "opts.") || strings.HasPrefix(o.value, "*given")
	changed := fmt.Sprintf("%s.Changed(%q)", set.value(), o.name)
	switch form := w.r.IntN(100); {
	case form < 3:
		c.line("_ = %s.Set(%q, %q)", set.expr, o.name, o.kind.goodValue(w.r))
	case form < 6:
		w.variables = append(w.variables, o)
		c.line("if text := os.Getenv(%q); text != \"\" { _ = %s.Set(%q, text) }", o.variable, set.expr, o.name)
	case form < 9:
		w.setFromEnvironment(c, set, options)
	case form < 18 && isStored:
		if !set.isPFlag || w.r.chance(25) {
			c.line("given := false\n%s.Visit(func(f *%s.Flag) { if f.Name == %q { given = true } })", set.expr, set.pkg(), o.name)
			changed = "given"
		} else if w.r.chance(30) {
			changed = fmt.Sprintf("(%s.Lookup(%q) != nil && %[1]s.Lookup(%[2]q).Changed)", set.expr, o.name)
		}
		c.line("if !%s { %s = %s }", changed, o.value, o.kind.literal(o.kind.goodValue(w.r)))
	case form < 21 && isStored:
		c.line("if %s.NArg() > 0 { %s = %s }", set.expr, o.value, o.kind.literal(o.kind.goodValue(w.r)))
	case form < 25:
		c.line("if %s.NArg() > 0 {\n%s\nos.Exit(2)\n}", set.expr, idle)
	case form < 30:
		c.line("%s.VisitAll(func(f *%s.Flag) { log.Printf(\"%%s=%%s\", f.Name, f.Value) })", set.expr, set.pkg())
	}
}

// setFromEnvironment gives each flag the value of the variable that is named for it.
func (w *flagWriter) setFromEnvironment(c *code, set flagSet, options []*option) {
	w.variables = append(w.variables, options...)
	c.line(`%s.VisitAll(func(f *%s.Flag) {
		if text, ok := os.LookupEnv(strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))); ok { _ = %s }
	})`, set.expr, set.pkg(), pick(w.r, "f.Value.Set(text)", set.expr+".Set(f.Name, text)"))
}

// normalizer returns a function for SetNormalizeFunc.
func (w *flagWriter) normalizer() string {
	w.extras = append(w.extras, []string{"--elect"}, []string{"--" + strings.ReplaceAll(w.flags[0].name, "-", "_")})
	if w.r.chance(40) {
		return "cliflag.WordSepNormalizeFunc"
	}
	w.declare("func normalize(_ *pflag.FlagSet, name string) pflag.NormalizedName {\n" + pick(w.r,
		`return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))`,
		`return pflag.NormalizedName(strings.Replace(name, "_", "-", -1))`,
		`return pflag.NormalizedName(strings.ReplaceAll(name, "-", "_"))`,
		`return pflag.NormalizedName(strings.ToLower(name))`,
		"if name == \"elect\" { name = \""+w.flags[0].name+"\" }\nreturn pflag.NormalizedName(name)",
	) + "\n}")
	return "normalize"
}
