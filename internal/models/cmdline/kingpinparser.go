package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// parseArguments models Parse of an application. first is as for addParser. It returns the command and the error.
func (k *kingpin) parseArguments(app *application, args interp.Value, first int, pos token.Pos) (command, err interp.Value) {
	m := k.m
	parser := k.addKingpinParser(app, args, first)
	app.isParsed, app.isFed = true, k.mayHoldOwnFlags(args)
	refusal := &interp.Unknown{Pos: pos}
	var leaves []*Command
	for _, c := range app.top.leaves() {
		leaves = append(leaves, c.Command)
		c.body = func() interp.Value { return k.enter(c, refusal, pos) }
	}
	selection, err := k.selectOne(leaves, pos, func(c *Command) interp.Value { return k.run(c, pos) })
	k.parsedInView = slices.Concat(k.parsedInView, app.top.flags(), k.loose)
	parser.Runs, parser.Err = app.top.Command, err
	return m.Each(selection, func(v interp.Value) interp.Value {
		// A command that is out of view has a name of its own.
		if app.isHandedOn || k.Opaque && leaves[0].Parent == nil {
			return &interp.Unknown{Pos: pos}
		}
		return fullCommand(k.commandFor(v), pos)
	}), err
}

// leaves returns the commands that can be selected: those without subcommands.
func (c *kingpinCommand) leaves() (leaves []*kingpinCommand) {
	for _, sub := range c.subcommands {
		if isInUse(sub.path) {
			leaves = append(leaves, sub.leaves()...)
		}
	}
	if len(leaves) == 0 {
		return []*kingpinCommand{c}
	}
	return leaves
}

// lineage returns the commands from the top down to c.
func (c *kingpinCommand) lineage() []*kingpinCommand {
	if c == nil {
		return nil
	}
	return append(c.parent.lineage(), c)
}

// enter fills the variables of a command and of those above it, and runs their actions unless refusal is an error.
func (k *kingpin) enter(c *kingpinCommand, refusal interp.Value, pos token.Pos) interp.Value {
	m := k.m
	k.unbindAll(c)
	supplied := map[interp.Address]bool{}
	k.forEachFlag(c, pos, func(option *clause) { k.applyDefault(option, supplied) })
	k.forEachFlag(c, pos, func(option *clause) { k.parse([]*Flag{option.flag}) })
	k.parse(k.loose)
	if c.app.isFed {
		k.feed(c.allFlags(), pos)
	}
	for _, above := range c.lineage() {
		for _, operand := range above.operands {
			if operand.address != nil {
				m.Store(operand.address, &interp.Unknown{Pos: operand.object.Pos}, token.NoPos)
			}
		}
	}
	for _, callback := range c.app.callbacks {
		m.Escape(callback, &interp.Escape{Own: true, Pos: pos, Thread: trace.Thread{Synchronous: true}})
	}
	actions := k.actionsOf(c)
	if len(actions) == 0 {
		return refusal
	}
	return m.If(m.IsNil(refusal), pos, func() interp.Value { return k.runHooks(actions, pos) }, func() interp.Value { return refusal })
}

// unbindAll takes an application's flags out of their variables, for the selected command to bind its own again.
//
// The others get not even their defaults. They become unknown and not zero, or else a program
// that tests the command in a way that is not followed would seem to run with zeros.
func (k *kingpin) unbindAll(selected *kingpinCommand) {
	inUse := map[interp.Address]bool{}
	for _, flag := range selected.allFlags() {
		if flag.target != nil {
			inUse[flag.target.Address()] = true
		}
	}
	for _, c := range selected.app.top.family() {
		for _, flag := range c.flags() {
			switch {
			case flag.target == nil || flag.before == nil:
			case inUse[flag.target.Address()]:
				k.m.Amend(flag.target, k.unparsedValue(flag.target))
			default:
				k.m.Amend(flag.target, &interp.Unknown{Pos: flag.At})
			}
		}
	}
}

// forEachFlag calls do for each flag that a command takes, on the paths that have defined it.
func (k *kingpin) forEachFlag(c *kingpinCommand, pos token.Pos, do func(*clause)) {
	for _, above := range c.lineage() {
		for _, option := range above.options {
			if isInUse(option.flag.Path) {
				k.m.If(k.m.Load(option.isTyped, pos), pos, func() interp.Value { do(option); return nil }, nil)
			}
		}
	}
}

// applyDefault binds a flag again, by what is known of it now. supplied holds the variables that a flag has given a default.
func (k *kingpin) applyDefault(c *clause, supplied map[interp.Address]bool) {
	m, flag := k.m, c.flag
	if c.setByUser != nil {
		m.Store(c.setByUser, k.given(flag, flag.At), token.NoPos)
	}
	if flag.target == nil || flag.before == nil {
		return
	}
	held := k.plain(k.belowFlags(m.Peek(flag.target), flag.target), flag.At)
	fallback := c.early
	if !c.isCurrent(held) {
		fallback = k.fallbackOf(c, held, models.Reading{Pos: c.variablePos, Unlisted: true})
	}
	if !interp.NeverSet(m.Load(c.fallback, flag.At)) || !interp.NeverSet(k.variableOf(c)) {
		if supplied[flag.target.Address()] { // they are applied in the order of a map
			fallback = m.Choose(&interp.Unknown{Pos: flag.At}, fallback, held)
		}
		supplied[flag.target.Address()] = true
	}
	shares := flag.Shares
	k.bind(flag, flag.address, fallback)
	flag.Shares = shares
}

// belowFlags returns the default of the unparsed flags in a variable, or else what it holds.
func (k *kingpin) belowFlags(v interp.Value, p *interp.Pointer) interp.Value {
	return k.m.Each(v, func(held interp.Value) interp.Value {
		if flag, input := k.Line.link(held, p); flag != nil && input.Unparsed {
			return k.belowFlags(input.Fallback, p)
		}
		return held
	})
}

// actionsOf returns what selecting a command runs.
func (k *kingpin) actionsOf(c *kingpinCommand) (hooks []hook) {
	if len(c.children) > 0 && c.leaves()[0] != c {
		return nil
	}
	var preActions, actions []*interp.Pointer
	for _, above := range c.lineage() {
		preActions, actions = append(preActions, above.preActions...), append(actions, above.actions...)
	}
	for _, action := range append(preActions, actions...) {
		if fn := k.m.Load(action, c.pos); !interp.NeverSet(fn) {
			hooks = append(hooks, hook{fn, func() []interp.Value { return []interp.Value{&interp.Unknown{Pos: c.pos}} }})
		}
	}
	return hooks
}

// addKingpinParser records how an application reads its arguments.
func (k *kingpin) addKingpinParser(app *application, args interp.Value, first int) *Parser {
	var refusals []Refusal
	root := k.describe(app.top, &grammar.Command{Flags: idsOf(k.loose), Doubtful: idsOf(k.loose)}, &refusals)
	root.BuiltIn, root.StopsAtOperand = slices.Clone(app.builtIn), app.stopsAtOperand
	root.Checks = root.Checks || len(app.callbacks) > 0
	dialect, path := grammar.Kingpin, k.m.Path()
	if app.isVague || slices.ContainsFunc(app.configured, func(g *trace.Guard) bool { return isInUse(g) && !path.Implies(g) }) {
		dialect = grammar.Assumed
	}
	parser := k.addParser(dialect, root, args, first)
	parser.Refusals = refusals
	return parser
}

// describe returns a command with all below it. It inherits the flags of above.
func (k *kingpin) describe(c *kingpinCommand, above *grammar.Command, refusals *[]Refusal) *grammar.Command {
	path := k.m.Path()
	d := &grammar.Command{
		Name: c.Name, Aliases: slices.Clone(c.aliases), Flags: slices.Clone(above.Flags), Doubtful: slices.Clone(above.Doubtful),
		Open: above.Open || c.set.isOpen, Checks: len(c.preActions) > 0 || !path.Implies(c.path),
	}
	for _, option := range c.options {
		flag := option.flag
		if !isInUse(flag.Path) {
			continue
		}
		if d.Flags = append(d.Flags, flag.ID); !path.Implies(flag.Path) {
			d.Doubtful = append(d.Doubtful, flag.ID)
		}
		if cond := k.refusalOf(option); !isFalse(cond) {
			*refusals = append(*refusals, Refusal{d, cond})
		}
	}
	for _, operand := range c.operands {
		countOperand(d, operand.isRequired, operand.isList, operand.isChecked)
	}
	for _, sub := range c.subcommands {
		if !isInUse(sub.path) {
			continue
		}
		below := k.describe(sub, d, refusals)
		d.Subcommands, d.HasOthers, d.Checks = append(d.Subcommands, below), d.HasOthers || sub.Name == "", d.Checks || !path.Implies(sub.path)
		if sub.isDefault {
			d.Default = below.Name
		}
	}
	d.Runnable = len(d.Subcommands) == 0 || !slices.ContainsFunc(c.subcommands, func(sub *kingpinCommand) bool { return path.Implies(sub.path) })
	return d
}
