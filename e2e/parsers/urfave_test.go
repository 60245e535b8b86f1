package parsers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestUrfave1(t *testing.T) { compare(t, urfave(1, "github.com/urfave/cli")) }
func TestUrfave2(t *testing.T) { compare(t, urfave(2, "github.com/urfave/cli/v2")) }
func TestUrfave3(t *testing.T) { compare(t, urfave(3, "github.com/urfave/cli/v3")) }

func urfave(major int, path string) library {
	return library{
		imports:  map[string]string{"cli": path, "altsrc": path + "/altsrc", "sort": "sort"},
		generate: func(r random) program { return (&urfaveProgram{r: r, major: major}).generate() },
		floors:   floors{values: 75, accepted: 45, refused: 45},
	}
}

// An urfaveProgram is a root, perhaps a chain of subcommands, and a manager that the last one starts.
type urfaveProgram struct {
	r     random
	major int
	// chain holds the root first.
	chain []*urfaveCommand
	words vocabulary
	// setUp comes at the start of func main, and decls in front of it.
	setUp, decls code
}

type urfaveCommand struct {
	name  string
	flags []string
	// fields are more elements of its literal, and before the statements of its Before.
	fields, before code
	// conditional are flags that it gets under a condition.
	conditional []string
	usesAltsrc  bool
}

func (p *urfaveProgram) generate() program {
	r := p.r
	for _, name := range []string{"", "run", "manager"}[:pick(r, 1, 1, 2, 2, 2, 3)] {
		p.chain = append(p.chain, &urfaveCommand{name: name})
	}
	options := drawOptions(r)
	p.words.flags, p.words.variables = options, slices.Clone(options)
	p.decls.line("var cfg struct {")
	for _, o := range options {
		p.decls.line("%s %s", o.ident, o.kind.goType())
	}
	p.decls.line("}")
	for _, o := range options {
		p.addFlag(o)
	}
	p.addOtherFlags()
	p.chooseCommands()

	root := p.command(0, "{\n"+startManager(options)+"return nil\n}")
	p.decls.line("func main() {\n%s", &p.setUp)
	switch {
	case p.major == 3:
		p.decls.line("app := &cli.Command{\n%s}", root)
	case r.chance(50):
		p.decls.line("app := &cli.App{\n%s}", root)
	default:
		p.decls.line("declared := cli.App{\n%s}\napp := cli.NewApp()", root)
		for _, field := range []string{"Flags", "Commands", "Action", "Before", "After", "UseShortOptionHandling", "HideHelp"} {
			p.decls.line("app.%s = declared.%[1]s", field)
		}
	}
	if r.chance(15) {
		p.decls.line("sort.Sort(cli.FlagsByName(app.Flags))")
	}
	run := "app.Run(os.Args)"
	if p.major == 3 {
		run = "app.Run(context.Background(), os.Args)"
	}
	p.decls.line(pick(r, "if err := %s; err != nil { log.Fatal(err) }\n}", "_ = %s\n}"), run)
	return program{source: p.decls.String(), draw: p.words.draw}
}

// parameters returns those of a hook, in which c gives the flags.
func (p *urfaveProgram) parameters() string {
	if p.major == 3 {
		return "ctx context.Context, c *cli.Command"
	}
	return "c *cli.Context"
}

func (p *urfaveProgram) chooseCommands() {
	var words []string
	for _, c := range p.chain[1:] {
		words = append(words, c.name)
	}
	if len(words) > 0 {
		alias := append([]string{"r"}, words[1:]...)
		p.words.commands = [][]string{words, words, words, words, words, alias, words[:len(words)-1], {"check"}}
	}
	if len(words) > 0 && p.major > 1 && p.r.chance(25) {
		p.chain[0].fields.line(`DefaultCommand: "run",`)
		p.words.commands = append(p.words.commands, words[1:], words[1:], words[1:])
	}
}

// command returns the elements of the literal of a command in the chain.
func (p *urfaveProgram) command(depth int, body string) string {
	r, c := p.r, p.chain[depth]
	fields, flags := &c.fields, fmt.Sprintf("flags%d", depth)
	p.setUp.line("%s := []cli.Flag{\n%s}", flags, strings.Join(append(c.flags, ""), ",\n"))
	for _, flag := range c.conditional {
		p.setUp.line("if os.Getenv(\"PLAIN\") == \"\" { %s = append(%[1]s, %s) }", flags, flag)
	}
	fields.line("Flags: %s,", flags)
	if c.usesAltsrc {
		c.before.line("if err := altsrc.InitInputSourceWithContext(%s, load)(c); err != nil { return err }", flags)
	}
	switch {
	case c.before.Len() == 0:
	case p.major == 3:
		fields.line("Before: func(%s) (context.Context, error) {\n%sreturn %s, nil\n},", p.parameters(), &c.before, pick(r, "ctx", "nil"))
	default:
		fields.line("Before: func(%s) error {\n%sreturn nil\n},", p.parameters(), &c.before)
	}
	if depth > 0 {
		fields.line("Name: %q, Aliases: []string{%q},", c.name, c.name[:1])
	} else if r.chance(30) {
		fields.line(`Version: "1.0",`)
	}
	for _, setting := range []struct {
		name    string
		percent int
		has     bool
	}{{"UseShortOptionHandling", 30, true}, {"HideHelp", 8, true}, {"SkipArgReorder", 15, p.major == 1 && depth > 0}, {"SkipFlagParsing", 3, depth > 0}} {
		if setting.has && r.chance(setting.percent) {
			fields.line("%s: true,", setting.name)
		}
	}
	idles := fmt.Sprintf("Action: func(%s) error { %s; return nil },", p.parameters(), idle)
	if depth == len(p.chain)-1 {
		fields.line("Action: func(%s) error %s,", p.parameters(), body)
		return fields.String()
	}
	if r.chance(30) {
		fields.line("%s", idles)
	}
	list, element := "Subcommands", "*cli.Command"
	if depth == 0 || p.major == 3 {
		list = "Commands"
	}
	if p.major == 1 {
		element = "cli.Command"
	}
	fields.line("%s: []%s{{\n%s}, {Name: \"check\", %s}},", list, element, p.command(depth+1, body), idles)
	return fields.String()
}

// addOtherFlags gives the root flags of kinds whose values are not modelled.
func (p *urfaveProgram) addOtherFlags() {
	root := p.chain[0]
	if p.r.chance(25) {
		root.flags = append(root.flags, `&cli.StringSliceFlag{Name: "label"}`, `&cli.Float64Flag{Name: "qps", Value: 5}`)
		p.words.extras = append(p.words.extras, []string{"--label", "a=b"}, []string{"--qps=2.5"}, []string{"--qps=fast"})
	}
	if p.major > 1 && p.r.chance(10) {
		p.setUp.line(`flag.Bool("trace", false, "")`)
		root.fields.line("AllowExtFlags: true,")
		p.words.extras = append(p.words.extras, []string{"--trace"})
	}
	if slices.ContainsFunc(p.chain, func(c *urfaveCommand) bool { return c.usesAltsrc }) {
		const settings = `{"leader-elect": true, "leader-election": true, "leader-election-id": "filed", "leader-elect-release": true}`
		p.decls.line("func load(*cli.Context) (altsrc.InputSourceContext, error) { return altsrc.NewJSONSource([]byte(%q)) }", settings)
	}
}
