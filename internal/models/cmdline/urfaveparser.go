package cmdline

import (
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// An urfaveDescription pairs a command with what package grammar is told of it.
type urfaveDescription struct {
	*urfaveCommand
	data *grammar.Command
}

// An urfaveDescriber describes one tree of commands.
type urfaveDescriber struct {
	*urfave
	all []urfaveDescription
	// isUnsure is set if it is not known how one of them reads arguments.
	isUnsure bool
}

// addUrfaveParser records how running a root command reads the arguments.
func (u *urfave) addUrfaveParser(root *urfaveCommand, args interp.Value) (*Parser, []urfaveDescription) {
	d := &urfaveDescriber{urfave: u}
	tree, dialect := d.describe(root), grammar.Urfave
	if d.isUnsure && len(root.unread) == 0 { // it may pass over any argument
		for _, c := range root.tree() {
			c.isFed = true
		}
	}
	switch release := root.release; {
	case d.isUnsure, release.isV3() && release.Before(knowledge.Urfave3HasParser):
		dialect = grammar.Assumed
	case release.isV3():
		dialect = grammar.Urfave3
	}
	parser := u.addParser(dialect, tree, args, 0)
	parser.Release = root.release.Version
	return parser, d.all
}

func (d *urfaveDescriber) isOn(c *urfaveCommand, field string) bool {
	value, known := interp.Constant(d.m.Field(c.self, field).Value)
	d.isUnsure = d.isUnsure || !known
	return value.True()
}

func (d *urfaveDescriber) describe(c *urfaveCommand) *grammar.Command {
	m, release := d.m, c.release
	data := &grammar.Command{
		Name: c.Name, Open: c.takesExternal, HasOthers: c.hasOthers, Checks: c.checks || !isConstant(c.present),
		SkipsFlags: d.isOn(c, "SkipFlagParsing"), StopsAtOperand: d.has(c.self, "StopOnNthArg"), JoinsLetters: d.joinsLetters(c),
	}
	d.all, d.isUnsure = append(d.all, urfaveDescription{c, data}), d.isUnsure || c.isFed
	action := m.Field(c.self, "Action").Value
	data.Runnable = !interp.NeverSet(action) || d.leads(c.Command)
	mayLackAction := !interp.NeverSet(action) && slices.ContainsFunc(interp.Alternatives(action), interp.NeverSet)
	data.Checks = data.Checks || mayLackAction || !isConstant(m.Field(c.self, "UseShortOptionHandling").Value)

	isLeafOfV1 := release.isV1() && c.parent != nil && len(c.subcommands) == 0 && !c.hasOthers
	data.Reorders = isLeafOfV1 && !d.isOn(c, "SkipArgReorder")
	d.isUnsure = d.isUnsure || release.isV1() && data.SkipsFlags && !isLeafOfV1
	hidesHelp := func(c *urfaveCommand) bool { return d.has(c.self, "HideHelp", "HideHelpCommand") }
	data.HasHelpCommand = !isLeafOfV1 && !slices.ContainsFunc(c.lineage(), hidesHelp)

	d.describeFlags(c, data)
	for _, sub := range c.subcommands {
		below := d.describe(sub)
		aliases, known := d.texts(m.Field(sub.self, "Aliases").Value)
		if d.has(sub.self, "ShortName") {
			short, shortKnown := interp.Text(m.Field(sub.self, "ShortName").Value)
			aliases, known = append(aliases, short), known && shortKnown
		}
		if below.Aliases = aliases; sub.Name == "" {
			d.missed(sub.self)
		}
		data.Subcommands, data.HasOthers = append(data.Subcommands, below), data.HasOthers || sub.Name == "" || !known
	}
	if d.has(c.self, "DefaultCommand") {
		data.Default, _ = interp.Text(m.Field(c.self, "DefaultCommand").Value)
		isDefault := func(sub *grammar.Command) bool {
			return sub.Name == data.Default || slices.Contains(sub.Aliases, data.Default)
		}
		d.isUnsure = d.isUnsure || data.Default == "" || !slices.ContainsFunc(data.Subcommands, isDefault)
	}
	return data
}

// joinsLetters reports whether a command may take -ab for -a -b.
func (d *urfaveDescriber) joinsLetters(c *urfaveCommand) bool {
	deciding := c.lineage()
	switch root := deciding[len(deciding)-1]; {
	case c.release.isV1() && len(c.subcommands) > 0:
		deciding = []*urfaveCommand{root}
	case !c.release.isV3():
		deciding = []*urfaveCommand{c, root}
	}
	return slices.ContainsFunc(deciding, func(c *urfaveCommand) bool { return d.has(c.self, "UseShortOptionHandling") })
}

// describeFlags lists a command's own flags and, for version 3, those above it whose names it does not have.
func (d *urfaveDescriber) describeFlags(c *urfaveCommand, data *grammar.Command) {
	var nearer []string
	add := func(flag *Flag, isSure bool) {
		if slices.ContainsFunc(flag.Names(), func(name string) bool { return slices.Contains(nearer, name) }) {
			return
		}
		if data.Flags = append(data.Flags, flag.ID); !isSure {
			data.Doubtful = append(data.Doubtful, flag.ID)
		}
	}
	for _, from := range c.lineage() {
		start := len(data.Flags)
		for _, use := range from.uses {
			isLocal, known := interp.Constant(use.isLocal)
			if from == c || !isLocal.True() || !c.release.AtLeast(knowledge.Urfave3KeepsFlagsLocal) {
				add(use.Flag, isConstant(use.present) && (from == c || known && !isLocal.True()))
			}
		}
		for _, flag := range from.external {
			add(flag, from == c && d.m.Path().Implies(flag.Path) && d.isOn(c, "AllowExtFlags"))
		}
		if data.Open = data.Open || from.takesExternal; !c.release.isV3() {
			return
		}
		for _, id := range data.Flags[start:] {
			if !slices.Contains(data.Doubtful, id) {
				nearer = append(nearer, d.Flags[id-1].Names()...)
			}
		}
	}
}

// refusals returns the conditions under which commands refuse their variables, or lack a required flag.
// defaults are as they were when Run was called, which is over now.
func (u *urfave) refusals(described []urfaveDescription, defaults map[*urfaveUse]urfaveDefault) (all []Refusal) {
	m := u.m
	for _, c := range described {
		for _, use := range c.uses {
			d, open := defaults[use], &interp.Unknown{Pos: use.At}
			isGiven := u.given(use.Flag, use.At)
			cond := u.isMalformed(use.urfaveFlag, d)
			if c.release.isV3() { // it reads the sources of a flag that is not given in front of the subcommand
				cond = m.And(cond, m.Or(m.Not(isGiven), m.And(interp.Bool(len(c.subcommands) > 0), open)))
			}
			isRequired := m.Field(use.element, "Required").Value
			// Version 1 passes over a flag that has only a letter, and version 3 over those of a command that parses none.
			if c.release.isV1() && len(use.Name) == 1 || c.release.isV3() && c.data.SkipsFlags {
				isRequired = m.And(isRequired, open)
			}
			cond = m.Or(cond, m.And(isRequired, m.Not(m.Or(isGiven, d.isSet))))
			if c.parent != nil && !c.release.isV3() && anyChanged(d.variables) { // a Before may have done so
				cond = open
			}
			cond = m.And(use.present, cond)
			if holds, known := interp.Constant(cond); !known || holds.True() {
				all = append(all, Refusal{c.data, cond})
			}
		}
	}
	return all
}
