package cmdline

import (
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// addCobraParser records how executing a root command reads the arguments.
func (c *cobra) addCobraParser(root *cobraCommand) *Parser {
	dialect := grammar.Cobra
	tree, known := c.describeCommand(root)
	if !known {
		dialect = grammar.Assumed
	}
	if given := c.m.Peek(root.args); !interp.NeverSet(given) {
		return c.addParser(dialect, tree, given, 1)
	}
	return c.addParser(dialect, tree, c.processArgs(), 0)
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
	d.Name, d.Runnable, d.Checks = cmd.Name, len(cmd.hooks()) > 0, c.checksFlags
	d.Traverses, d.SkipsFlags, d.Operands = isOn("TraverseChildren"), isOn("DisableFlagParsing"), operandsFor(field("Args"))
	d.Aliases, _ = c.texts(field("Aliases"))
	d.HasOthers = len(cmd.children) > 0 && c.matchesLoosely()
	for _, child := range cmd.children {
		own := c.commandAt(c.byCommand[child].self) // which reads its name again
		sub, subKnown := c.describeCommand(own)
		_, aliasesKnown := c.texts(c.m.Field(own.self, "Aliases").Value)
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
