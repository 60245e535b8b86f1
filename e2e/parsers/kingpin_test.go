package parsers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKingpin(t *testing.T) {
	compare(t, library{
		imports:  map[string]string{"kingpin": "github.com/alecthomas/kingpin/v2"},
		generate: kingpinProgram,
		floors:   floors{values: 70, accepted: 60, refused: 65},
	})
}

func TestOldKingpin(t *testing.T) {
	compare(t, library{
		imports:  map[string]string{"kingpin": "gopkg.in/alecthomas/kingpin.v2"},
		generate: kingpinProgram,
		floors:   floors{values: 70, accepted: 60, refused: 65},
	})
}

// A kingpinWriter writes one program.
type kingpinWriter struct {
	random
	decls, body, late code
	words             vocabulary
	// app is the expression for the application.
	app string
	// prefix is that of the variables that kingpin makes up, or "".
	prefix string
}

// unsure is a condition that lelint cannot decide. It holds for about half the inputs.
const unsure = "len(os.Environ())&1 == 0"

func kingpinProgram(r random) program {
	w := &kingpinWriter{random: r}
	options := drawOptions(r)
	w.words = vocabulary{flags: options, variables: options}
	w.application()
	owners, home := w.commands()
	for _, o := range options {
		w.flag(pick(r, owners...), o)
	}
	w.extras(owners[len(owners)-1])
	w.body.line("%s", &w.late)
	w.parse(home, startManager(options))
	return program{fmt.Sprintf("%s\nfunc main() {\n%s}", &w.decls, &w.body), w.draw}
}

// draw returns an input. Most have switches as kingpin wants them, and no flag twice.
func (w *kingpinWriter) draw(r random) input {
	in := w.words.draw(r)
	if r.chance(30) {
		return in
	}
	seen := map[string]bool{}
	args := in.args
	in.args = nil
	for _, arg := range args {
		i := slices.IndexFunc(w.words.flags, func(o *option) bool {
			return o.kind == boolKind && slices.Contains([]string{o.name, "no-" + o.name, o.name + "=true", o.name + "=false"}, strings.TrimPrefix(arg, "--"))
		})
		if i >= 0 {
			name := w.words.flags[i].name
			if seen[name] {
				continue
			}
			seen[name], arg = true, strings.NewReplacer(name+"=true", name, name+"=false", "no-"+name).Replace(arg)
		}
		in.args = append(in.args, arg)
	}
	return in
}

func (w *kingpinWriter) application() {
	w.app = "app"
	switch w.IntN(4) {
	case 0:
		w.app = "kingpin.CommandLine"
	case 1:
		w.decls.line(`var app = kingpin.New("shop", "")`)
	case 2:
		w.body.line(`app := kingpin.New("my-shop", "").Author("a").DefaultEnvars()`)
		w.prefix = "MY_SHOP_"
	default:
		w.body.line(`app := kingpin.New("shop", "")`)
		if w.chance(30) {
			w.late.line(pick(w.random, "app.DefaultEnvars()", "if "+unsure+" { app.DefaultEnvars() }"))
			w.prefix = "SHOP_"
		}
	}
	for _, setUp := range []string{`%s.HelpFlag.Short('h')`, `%s.Version("1")`, `%s.Interspersed(false)`} {
		if w.chance(20) {
			w.body.line(setUp, w.app)
		}
	}
}

// commands adds subcommands. It returns the application and those down to the one with the manager, which is home.
func (w *kingpinWriter) commands() (owners []string, home string) {
	owners = []string{w.app}
	if w.chance(50) {
		return owners, ""
	}
	var words []string
	for _, name := range pick(w.random, []string{"run"}, []string{"run"}, []string{"serve", "run"}) {
		parent := owners[len(owners)-1]
		w.body.line(`%s := %s.Command(%q, "").Alias(%q)%s`, name, parent, name, name[:1], pick(w.random, "", ".Default()"))
		if w.chance(70) {
			w.body.line(`%s.Command("check", "").Flag("deep", "").Default("true").Bool()`, parent)
			w.words.commands = append(w.words.commands, append(slices.Clone(words), "check"))
		}
		w.words.commands = append(w.words.commands, slices.Clone(words))
		owners, words = append(owners, name), append(words, name)
	}
	short := append(slices.Clone(words[:len(words)-1]), "r")
	w.words.commands = append(w.words.commands, words, words, words, words, words, short)
	w.body.line("_ = run")
	return owners, "run"
}

func (w *kingpinWriter) flag(owner string, o *option) {
	chain := fmt.Sprintf("%s.Flag(%q, \"\")", owner, o.name)
	if owner == "kingpin.CommandLine" && w.chance(70) {
		chain = fmt.Sprintf("kingpin.Flag(%q, \"\")", o.name)
	}
	isPackageLevel := owner == "kingpin.CommandLine" && w.chance(40)
	if o.short != "" {
		chain += fmt.Sprintf(".Short('%s')", o.short)
	}
	setDefault := fmt.Sprintf(".Default(%q)", o.fallback)
	switch n := w.IntN(20); {
	case n < 11:
		chain += setDefault
	case n == 11:
		chain += ".Required()"
	case n == 12:
		w.late.line(pick(w.random, "%s", "if "+unsure+" { %s }"), fmt.Sprintf("%s.GetFlag(%q)%s", owner, o.name, setDefault))
	}
	switch n := w.IntN(10); {
	case n < 4:
		chain += fmt.Sprintf(".Envar(%q)", o.variable)
	case n == 4:
		chain += ".NoEnvar()"
		fallthrough
	default:
		o.variable = w.prefix + o.variable
	}
	method, choices := string(o.kind), ""
	if o.kind == stringKind && w.chance(20) {
		method, choices = "Enum", fmt.Sprintf(`"alpha", "beta", "true", %q`, o.fallback)
	}
	name := "opt" + o.ident
	switch o.value = "*" + name; {
	case isPackageLevel:
		w.decls.line("var %s = %s.%s(%s)", name, chain, method, choices)
	case w.chance(50):
		w.body.line("%s := %s.%s(%s)", name, chain, method, choices)
	default:
		w.boundFlag(owner, o, fmt.Sprintf("%s.%sVar(&%s, %s)", chain, method, name, choices))
	}
}

// boundFlag writes a flag for a variable that the program may store to as well.
func (w *kingpinWriter) boundFlag(owner string, o *option, definition string) {
	o.value = "opt" + o.ident
	w.body.line("var %s %s", o.value, o.kind.goType())
	if w.chance(50) {
		w.body.line("%s = %s", o.value, o.kind.literal(o.kind.goodValue(w.random)))
	}
	switch w.IntN(12) {
	case 0:
		definition = fmt.Sprintf("func() { %s }()", definition)
	case 1:
		w.late.line("%s = %s", o.value, o.kind.literal(o.kind.goodValue(w.random)))
	case 2:
		old := &option{kind: o.kind, name: "old-" + o.name}
		w.late.line(`%s.Flag(%q, "").Hidden().%sVar(&%s)`, owner, old.name, o.kind, o.value)
		w.words.flags = append(slices.Clone(w.words.flags), old)
	case 3:
		w.late.line("early%s := %s", o.ident, o.value)
		o.value = "early" + o.ident
	case 4:
		if o.field != "LeaderElection" { // no advice could turn election on
			definition = fmt.Sprintf("if %s { %s } else { %s.Flag(%q, \"\").%s() }", unsure, definition, owner, o.name, o.kind)
		}
	}
	w.body.line("%s", definition)
}

func (w *kingpinWriter) extras(owner string) {
	first := w.words.flags[0].name
	w.words.extras = [][]string{{"--no-" + first}, {"--no-" + first}}
	if w.chance(25) {
		w.body.line(`%s.Flag("label", "").Strings()`, owner)
		w.body.line(`%s.Flag("verbose", "").Short('v').Counter()`, owner)
		w.words.extras = append(w.words.extras, []string{"--label", "a", "--label=b"}, []string{"-vv"})
	}
	if w.chance(20) {
		w.body.line(`%s.Arg("path", "")%s`, owner, pick(w.random, ".String()", ".Required().String()", ".Strings()", ".Int()"))
		w.words.extras = append(w.words.extras, []string{"path"}, []string{"a", "b"})
	}
}

// parse writes the call of Parse, and has the command home start the manager.
func (w *kingpinWriter) parse(home, start string) {
	call := fmt.Sprintf("kingpin.MustParse(%s.Parse(os.Args[1:]))", w.app)
	if w.app == "kingpin.CommandLine" {
		call = "kingpin.Parse()"
	}
	if w.chance(25) {
		if home == "" {
			home = w.app
		}
		w.body.line("%s.Action(func(*kingpin.ParseContext) error {\n%sos.Exit(0)\nreturn nil\n})\n%s\n%s", home, start, call, idle)
		return
	}
	switch w.IntN(10) {
	case 0:
		w.body.line("command, _ := %s.Parse(os.Args[1:])", w.app)
		if home != "" {
			w.body.line(`if command == "" { return }`)
		}
	case 1, 2:
		w.body.line("command, err := %s.Parse(os.Args[1:])", w.app)
		w.body.line(pick(w.random, `kingpin.FatalIfError(err, "")`, "if err != nil { os.Exit(2) }"))
	default:
		w.body.line("command := %s", call)
	}
	switch {
	case home == "":
		w.body.line("_ = command\n%s", start)
	case w.chance(60):
		w.body.line("switch command {\ncase run.FullCommand():\n%s\ndefault:\n%s\n}", start, idle)
	default:
		w.body.line("if command != run.FullCommand() {\n%s\nreturn\n}\n%s", idle, start)
	}
}
