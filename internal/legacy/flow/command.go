package flow

import (
	"go/token"
	"slices"
)

// A Command is a command or subcommand of cobra, urfave/cli or kong.
type Command struct {
	Name   string
	Parent *Command

	pos      token.Pos
	children []*Command
	// hooks returns the functions that run it, in order.
	hooks func() []Value
	// args returns what a hook is given.
	args func(hook Value) []Value

	value   Value // a cobra command, or its address once that is taken
	set     *Unknown
	context Value
	ran     bool
}

// Within reports whether c is ancestor or one of its subcommands.
func (c *Command) Within(ancestor *Command) bool {
	return c != nil && (c == ancestor || c.Parent.Within(ancestor))
}

// Words returns the arguments that select c.
func (c *Command) Words() []string {
	if c == nil || c.Parent == nil {
		return nil
	}
	return append(c.Parent.Words(), c.Name)
}

func (c *Command) adopt(child *Command) {
	if child != nil && child.Parent == nil && !c.Within(child) {
		child.Parent = c
		c.children = append(c.children, child)
	}
}

func (c *Command) family() []*Command {
	all := []*Command{c}
	for _, child := range c.children {
		all = append(all, child.family()...)
	}
	return all
}

// Subcommands returns the first word of each subcommand that the run met.
func (m *Machine) Subcommands() []string {
	var names []string
	for _, c := range m.cli.commands {
		if c.Parent != nil {
			names = append(names, c.Name)
		}
	}
	return names
}

func (m *Machine) newCommand(name string, pos token.Pos) *Command {
	c := &Command{Name: name, pos: pos}
	m.cli.commands = append(m.cli.commands, c)
	return c
}

// execute parses the command line and runs root or any one of its subcommands.
func (m *Machine) execute(root *Command, ctx Value, pos token.Pos) Value {
	m.parse()
	if root == nil {
		return &Unknown{Pos: pos}
	}
	if ctx != nil || root.context == nil {
		root.context = ctx
	}
	if root.context == nil {
		root.context = NewContext(&Event{}, pos)
	}
	var run func(rest []*Command)
	run = func(rest []*Command) {
		if len(rest) > 0 {
			m.fork(&Unknown{Pos: pos}, &branch{pos: pos, incidental: true}, func() { m.runCommand(rest[0], pos) }, func() { run(rest[1:]) })
		}
	}
	run(slices.DeleteFunc(root.family(), func(c *Command) bool { return !m.worthRunning(c) }))
	return &Unknown{Pos: pos}
}

func (m *Machine) worthRunning(c *Command) bool {
	return c.hooks != nil && slices.ContainsFunc(c.hooks(), func(hook Value) bool {
		return slices.ContainsFunc(Alternatives(hook), m.leadsOn)
	})
}

// leadsOn reports whether v is a function that matters, or a closure over one.
func (m *Machine) leadsOn(v Value) bool {
	matters := func(v Value) bool {
		fn, ok := v.(*Func)
		if !ok || fn.native != nil {
			return false
		}
		node, _, _ := fn.syntax()
		return m.client.Matters(fn.file, node)
	}
	if fn, ok := v.(*Func); ok {
		for b := fn.scope; b != nil; b = b.outer {
			if matters(b.cell.value) {
				return true
			}
		}
	}
	return matters(v)
}

func (m *Machine) runCommand(c *Command, pos token.Pos) {
	outer := m.thread.command
	m.thread.command, c.ran = c, true
	for _, hook := range slices.Concat(m.cli.onStart, c.hooks(), m.cli.onFinish) {
		if !m.thread.stopped {
			m.callValue(hook, pos, c.args(hook)...)
		}
	}
	m.thread.command = outer
}

// runPendingCommands runs the commands that something out of view will execute.
func (m *Machine) runPendingCommands() {
	done := map[token.Pos]bool{} // a command may make another like itself
	for i := 0; i < len(m.cli.commands); i++ {
		if c := m.cli.commands[i]; !c.ran && !done[c.pos] && m.worthRunning(c) {
			done[c.pos] = true
			m.parse()
			mark := len(m.trail)
			m.spawn(&Thread{Kind: Detached}, func() { m.runCommand(c, c.pos) })
			m.undo(mark)
		}
	}
}

// inherited returns the functions in the named fields of the nearest of c and its ancestors that has any.
func (m *Machine) inherited(c *Command, fields ...string) []Value {
	for ; c != nil; c = c.Parent {
		if hooks := m.functionsIn(c.value, fields...); len(hooks) > 0 {
			return hooks
		}
	}
	return nil
}

// functionsIn returns those of the named fields of a struct that hold a function.
func (m *Machine) functionsIn(v Value, fields ...string) []Value {
	var functions []Value
	for _, name := range fields {
		if fn := m.Field(v, name); fn.Pos.IsValid() && !NeverSet(fn.Value) {
			functions = append(functions, fn.Value)
		}
	}
	return functions
}
