package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// An ffTree is a root Command of ffcli or of version 4 that has been parsed.
type ffTree struct {
	root *ffCommand
	// err is the error of Parse, and ctx what Run is given.
	err, ctx interp.Value
	// known is unset if it is not known how some command reads arguments.
	known bool
	// hasOthers is set if some commands are not in view.
	hasOthers bool
}

type ffCommand struct {
	*Command
	set         *flagSet // nil if it is not known
	sources     ffSources
	description *grammar.Command
	subcommands []*ffCommand
	// isSelected is the condition that the arguments name it, if they get that far. Parse and Run agree on that.
	isSelected interp.Value
}

func (f *ff) commandMethod(call *models.Call) interp.Value {
	self := f.m.Target(call.Recv)
	method, major := call.Symbol.Short(), knowledge.FFMajor(call.Callee.Pkg)
	switch {
	case method == "GetSelected", method == "GetParent":
		return call.Nothing()
	case self == nil:
	case method == "Parse":
		return f.parseTree(self, 0, call).err
	case method == "ParseAndRun":
		return f.runTree(f.parseTree(self, 1, call), call)
	case method == "Run" && major == 1:
		return f.runTree(f.parseTree(self, 0, call), call)
	case method == "Run" && f.trees[self.Address()] != nil:
		return f.runTree(f.trees[self.Address()], call)
	}
	f.feed(f.Flags, call.Pos)
	return nil
}

// parseTree models parsing the list that is an argument of a call, at some index, for a command and those below it.
func (f *ff) parseTree(self *interp.Pointer, index int, call *models.Call) *ffTree {
	tree := &ffTree{err: call.Nothing(), known: true}
	tree.root = f.commandAt(self, nil, tree, f.sourcesIn(call, index+1), call)
	f.trees[self.Address()] = tree
	var flags []*Flag
	for _, c := range tree.root.family() {
		flags = append(flags, c.flags()...)
	}
	for _, flag := range flags {
		f.takers[flag]++
	}
	parser := f.parseArguments(tree.root.sources.dialect(), tree.known, tree.root.description, flags, call.Arg(index), call.Pos)
	parser.Err, parser.Runs = tree.err, tree.root.Command
	if tree.hasOthers {
		f.feed(slices.DeleteFunc(slices.Clone(f.Flags), func(flag *Flag) bool { return flag.IsParsed() }), call.Pos)
	}
	f.fillCommand(tree.root, parser, call.Pos)
	return tree
}

// commandAt reads a Command and those below it. In version 4, they all have the same sources.
func (f *ff) commandAt(self *interp.Pointer, parent *Command, tree *ffTree, sources ffSources, call *models.Call) *ffCommand {
	m := f.m
	name, _ := interp.Text(m.Field(self, "Name").Value)
	c := &ffCommand{Command: f.newCommand(name, call.Pos), sources: sources, isSelected: call.Nothing()}
	if parent != nil {
		parent.adopt(c.Command)
	}
	setField := "Flags"
	if sources.major < 4 {
		options, exact, _ := m.Elements(m.Field(self, "Options").Value)
		setField, c.sources = "FlagSet", f.sourcesOf(options, exact, call)
	}
	c.set = f.withParents(f.setFor(c.Command, m.Field(self, setField).Value), sources.major)
	c.flags = func() []*Flag { return f.reachedBy(c.set) }
	c.hooks = func() []hook {
		return f.hooksIn(self, func() []interp.Value { return tree.execArguments(call) }, "Exec")
	}
	c.body = func() interp.Value { return f.runHooks(c.hooks(), call.Pos) }

	d, known := f.describeSet(c.set, sources.major)
	c.description, d.Name, tree.known = d, name, tree.known && known
	// Only in version 3 does Parse itself refuse a command that has no Exec.
	if hasExec := len(c.hooks()) > 0; sources.major == 3 || sources.major == 4 && call.Symbol.Short() == "ParseAndRun" {
		d.Runnable = hasExec
	} else {
		d.Checks = !hasExec
	}
	children, exact, inView := m.Elements(m.Field(self, "Subcommands").Value)
	d.Checks, d.HasOthers = d.Checks || !exact, !inView
	for _, child := range children {
		address, isPointer := child.(*interp.Pointer)
		if !isPointer || len(c.Words()) == maxNesting {
			d.HasOthers = true
			continue
		}
		sub := f.commandAt(address, c.Command, tree, sources, call)
		c.subcommands, d.Subcommands, d.HasOthers = append(c.subcommands, sub), append(d.Subcommands, sub.description), d.HasOthers || sub.Name == ""
	}
	tree.hasOthers = tree.hasOthers || d.HasOthers
	return c
}

// setFor returns the set that a command has in a field, or nil if that is not known.
func (f *ff) setFor(c *Command, field interp.Value) *flagSet {
	if interp.NeverSet(field) {
		return f.newSet(knowledge.Flag, c)
	}
	set := f.setOf(field)
	if set != nil && set.command == nil {
		set.command = c
	} else if set != nil {
		set.isShared = true
	}
	return set
}

func (t *ffTree) execArguments(call *models.Call) []interp.Value {
	switch {
	case t.root.sources.major == 1:
		return []interp.Value{call.Nothing()}
	case t.ctx == nil: // it is run by code out of view
		return []interp.Value{call.Nothing(), call.Nothing()}
	}
	return []interp.Value{t.ctx, call.Nothing()}
}

// whichever calls do for the one of some subcommands that is selected, and otherwise if none is.
func (f *ff) whichever(subcommands []*ffCommand, pos token.Pos, do func(*ffCommand) interp.Value, otherwise func() interp.Value) interp.Value {
	if len(subcommands) == 0 {
		return otherwise()
	}
	return f.m.If(subcommands[0].isSelected, pos,
		func() interp.Value { return do(subcommands[0]) },
		func() interp.Value { return f.whichever(subcommands[1:], pos, do, otherwise) })
}

// fillCommand fills the flags of a command from its sources, and then those of the subcommand that is selected.
func (f *ff) fillCommand(c *ffCommand, parser *Parser, pos token.Pos) interp.Value {
	f.refuseIf(parser, c.description, c.sources, f.fill(c.set, c.sources, pos))
	return f.whichever(c.subcommands, pos,
		func(sub *ffCommand) interp.Value { return f.fillCommand(sub, parser, pos) },
		func() interp.Value { return interp.Zero{} })
}

// runTree runs the command that Parse has selected, unless that has failed. It returns the error.
func (f *ff) runTree(tree *ffTree, call *models.Call) interp.Value {
	m := f.m
	tree.ctx = call.Arg(0)
	if family := tree.root.family(); !slices.ContainsFunc(family, f.leads) { // the site may come after the call
		for _, c := range family {
			for _, exec := range c.hooks() {
				m.Escape(exec.fn, &interp.Escape{Own: true, Pos: call.Pos})
			}
		}
	}
	err := m.If(m.IsNil(tree.err), call.Pos,
		func() interp.Value { return f.runCommand(tree.root, call) },
		func() interp.Value { return tree.err })
	if err == nil {
		return call.Nothing()
	}
	return err
}

// runCommand runs a command, or the subcommand that is selected, if that leads to a site.
func (f *ff) runCommand(c *ffCommand, call *models.Call) interp.Value {
	if !slices.ContainsFunc(c.family(), f.leads) {
		return call.Nothing()
	}
	return f.whichever(c.subcommands, call.Pos, func(sub *ffCommand) interp.Value { return f.runCommand(sub, call) }, func() interp.Value {
		if !f.leads(c.Command) {
			return call.Nothing()
		}
		return f.run(c.Command, call.Pos)
	})
}
