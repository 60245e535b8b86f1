package cmdline

import (
	"go/token"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A FrameworkCommand is a cobra command that a framework makes. From then on it
// is like one of the program's own, which may change its flags, wrap its RunE or adopt it.
type FrameworkCommand struct {
	line *Line
	cmd  *cobraCommand
	pos  token.Pos
}

// NewFrameworkCommand returns a command that takes no operands, and whose RunE calls run, which reaches a site.
func (l *Line) NewFrameworkCommand(use interp.Value, pos token.Pos, run func()) FrameworkCommand {
	c := l.newFrameworkCommand("RunE", pos, run)
	l.m.Store(l.m.FieldAddress(c.cmd.self, "Use"), use, pos)
	l.m.Store(l.m.FieldAddress(c.cmd.self, "Args"), interp.Native(func(*interp.Call) interp.Value { return nil }), pos)
	l.cobra.commandAt(c.cmd.self)
	return c
}

// NewUnnamedCommand returns a command that the program is to name, and whose Run calls run, which holds an election.
func (l *Line) NewUnnamedCommand(pos token.Pos, run func()) FrameworkCommand {
	return l.newFrameworkCommand("Run", pos, run)
}

func (l *Line) newFrameworkCommand(field string, pos token.Pos, run func()) FrameworkCommand {
	m := l.m
	runE := interp.Native(func(*interp.Call) interp.Value {
		run()
		return &interp.Unknown{Pos: pos}
	})
	runE.Leads = true
	self := m.PointerTo(interp.Zero{})
	m.Store(m.FieldAddress(self, field), runE, pos)
	cmd := l.cobra.commandAt(self)
	cmd.pos, cmd.set.isOpen = pos, true // the framework has many flags that have nothing to do with election
	return FrameworkCommand{l, cmd, pos}
}

// Command returns the command as a site refers to it.
func (c FrameworkCommand) Command() *Command { return c.cmd.Command }

// Pointer returns the *cobra.Command.
func (c FrameworkCommand) Pointer() interp.Value { return c.cmd.self }

// Flags returns the command's *pflag.FlagSet.
func (c FrameworkCommand) Flags() interp.Value { return c.cmd.set.object }

// StringFlag defines a flag that is empty by default, and returns the address of its variable.
func (c FrameworkCommand) StringFlag(name string) interp.Value {
	data := symbolic.Flag{Name: name, Type: knowledge.StringFlag, Library: knowledge.PFlag, Bundled: true}
	return c.line.newVariable(c.line.define(data, c.cmd.set, c.pos), interp.String("", c.pos))
}

// IsGiven returns the condition that one of its flags is on the command line.
func (c FrameworkCommand) IsGiven(name string) interp.Value {
	return c.line.given(c.line.named(interp.String(name, c.pos), c.cmd.set), c.pos)
}

// AddNamedSets adds the flags of one of component-base's NamedFlagSets.
func (c FrameworkCommand) AddNamedSets(named interp.Value) {
	l := c.line
	inView := l.m.ForEach(l.m.Field(named, "FlagSets").Value, c.pos, func(set interp.Value) { l.cobra.flags.add(c.cmd.set, set) })
	if !inView {
		l.MayHaveParsed(true)
	}
}
