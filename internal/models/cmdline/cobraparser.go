package cmdline

import (
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// addCobraParsers records how executing a root command reads the arguments: once for each list that SetArgs may have left.
func (c *cobra) addCobraParsers(root *cobraCommand) []*Parser {
	dialect := grammar.Cobra
	tree, known := c.describeCommand(root)
	if !known {
		dialect = grammar.Assumed
	}
	given := c.m.Peek(root.args)
	choice, isChoice := given.(*interp.Choice)
	if !isChoice {
		return []*Parser{c.addParserFor(dialect, tree, given)}
	}
	then, otherwise := c.addParserFor(dialect, tree, choice.Then), c.addParserFor(dialect, tree, choice.Else)
	switch whenBare, isTest := testsForNoArguments(choice.Cond); {
	case !isTest:
		then.When, otherwise.When = grammar.Perhaps, grammar.Perhaps
		then.Certain, otherwise.Certain = false, false
	case whenBare:
		then.When, otherwise.When = grammar.WithoutArguments, grammar.WithArguments
	default:
		then.When, otherwise.When = grammar.WithArguments, grammar.WithoutArguments
	}
	return []*Parser{then, otherwise}
}

// addParserFor records how a tree of commands reads the list that given, which may be nil, points to.
func (c *cobra) addParserFor(dialect grammar.Dialect, tree *grammar.Command, given interp.Value) *Parser {
	if list, ok := given.(*interp.Pointer); ok {
		given = c.m.Peek(list)
	}
	if interp.NeverSet(given) {
		return c.addParser(dialect, tree, c.processArgs(), 0)
	}
	words, rest := c.leadingWords(given)
	if len(words) == 0 || tree.Below(words) == nil {
		return c.addParser(dialect, tree, given, 1)
	}
	// The program names a default subcommand.
	var parser *Parser
	if rest == nil {
		parser = c.addParser(dialect, tree, c.processArgs(), 0)
	} else {
		parser = c.addParser(dialect, tree, rest, 1)
	}
	parser.Selects, parser.DropsArguments = words, rest == nil
	return parser
}

// describeCommand returns a command with all below it, and false if it is not known how one of them reads arguments.
func (c *cobra) describeCommand(cmd *cobraCommand) (*grammar.Command, bool) {
	field := func(name string) interp.Value { return c.m.Field(cmd.self, name).Value }
	d, known := c.flags.describe(c.merged(cmd), field("FParseErrWhitelist"))
	isOn := func(name string) bool {
		value, constant := interp.Constant(field(name))
		known = known && constant
		return value.True()
	}
	d.Name, d.Runnable, d.Checks = cmd.Name, len(cmd.hooks()) > 0, c.checksFlags || c.assigned["Annotations"]
	d.Traverses, d.SkipsFlags, d.Operands = isOn("TraverseChildren"), isOn("DisableFlagParsing"), operandsFor(field("Args"))
	// Only the commands that lead to a site are run, and so get to their validation.
	d.Checks = d.Checks || len(c.demands) > 0 && !c.leads(cmd.Command)
	d.Aliases, _ = c.texts(field("Aliases"))
	cmd.described = d
	d.HasOthers = len(cmd.children) > 0 && c.matchesLoosely()
	for _, child := range cmd.children {
		own := c.commandAt(c.byCommand[child].self) // which reads its name again
		sub, subKnown := c.describeCommand(own)
		_, aliasesKnown := c.texts(c.m.Field(own.self, "Aliases").Value)
		sub.MayBeAbsent = !c.m.Path().Implies(own.added) && !own.added.IsSuperseded()
		d.HasOthers = d.HasOthers || sub.MayBeAbsent
		d.Subcommands, d.HasOthers, known = append(d.Subcommands, sub), d.HasOthers || sub.Name == "" || !aliasesKnown, known && subKnown
	}
	return d, known
}

// matchesLoosely reports whether cobra may take a prefix of a subcommand's name, or another case.
func (c *cobra) matchesLoosely() bool {
	for _, name := range []string{"EnablePrefixMatching", "EnableCaseInsensitive"} {
		if on, known := interp.Constant(c.m.Peek(c.m.LibraryVariable(interp.Symbol{Pkg: knowledge.Cobra, Name: name}))); on.True() || !known {
			return true
		}
	}
	return false
}

// operandsFor says what the Args of a command let pass.
func operandsFor(validator interp.Value) grammar.Operands {
	switch symbol := interp.LibrarySymbol(validator); {
	case interp.NeverSet(validator):
		return grammar.DefaultOperands
	case symbol == interp.Symbol{Pkg: knowledge.Cobra, Name: "NoArgs"}:
		return grammar.NoOperands
	case symbol == interp.Symbol{Pkg: knowledge.Cobra, Name: "ArbitraryArgs"}:
		return grammar.AnyOperands
	}
	return grammar.CheckedOperands
}

// texts returns the known strings in a list, and whether those are surely all.
func (l *Line) texts(list interp.Value) (texts []string, known bool) {
	elements, known, _ := l.m.Elements(list)
	for _, element := range elements {
		if text, constant := interp.Text(element); constant {
			texts = append(texts, text)
		} else {
			known = false
		}
	}
	return texts, known
}
