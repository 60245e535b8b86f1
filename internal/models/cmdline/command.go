package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/trace"
)

// A Command is a command or subcommand of any library.
type Command struct {
	Name   string
	Parent *Command
	// FirstStep and EndStep delimit the steps of its run among the machine's.
	FirstStep, EndStep int

	pos      token.Pos
	children []*Command
	// hooks returns the functions that run it, in order, or none if it cannot be run.
	hooks func() []hook
	// flags returns its own flags.
	flags func() []*Flag
	// inherited returns those that its subcommands take too. If it is nil, they take all.
	inherited func() []*Flag
	// prepare, if not nil, is called before it is run.
	prepare func()
	// body, if not nil, does all of its run in place of one Parse and the hooks. It returns the error.
	body func() interp.Value

	ran bool
	// has holds the flags that were parsed for its run, and entered is the path on which that began.
	has     map[*Flag]bool
	entered *trace.Guard
}

// A hook is a function that runs a command, or comes before or after it. An error that it returns ends the command.
type hook struct {
	fn   interp.Value
	args func() []interp.Value
}

// Within reports whether c is ancestor or one of its subcommands.
func (c *Command) Within(ancestor *Command) bool {
	return c != nil && (c == ancestor || c.Parent.Within(ancestor))
}

func (c *Command) root() *Command {
	for c.Parent != nil {
		c = c.Parent
	}
	return c
}

// Words returns the arguments that select c, which may be nil.
func (c *Command) Words() []string {
	if c == nil || c.Parent == nil {
		return nil
	}
	return append(c.Parent.Words(), c.Name)
}

// allFlags returns the flags of c, which may be nil, and those that it inherits.
func (c *Command) allFlags() []*Flag {
	if c == nil {
		return nil
	}
	flags := c.flags()
	for above := c.Parent; above != nil; above = above.Parent {
		if above.inherited != nil {
			flags = slices.Concat(above.inherited(), flags)
		} else {
			flags = slices.Concat(above.flags(), flags)
		}
	}
	return flags
}

func (c *Command) adopt(child *Command) {
	if child.Parent == nil && !c.Within(child) {
		child.Parent, c.children = c, append(c.children, child)
	}
}

func (c *Command) family() []*Command {
	all := []*Command{c}
	for _, child := range c.children {
		all = append(all, child.family()...)
	}
	return all
}

func (l *Line) newCommand(name string, pos token.Pos) *Command {
	c := &Command{Name: name, pos: pos, flags: func() []*Flag { return nil }}
	l.Commands = append(l.Commands, c)
	return c
}

// Running returns the command that is being run, or that the program has found to be selected, or nil.
func (l *Line) Running() *Command {
	if l.running != nil {
		return l.running
	}
	return l.selected()
}

// execute runs root, or any one of its subcommands, or none as after --help. It returns the error.
func (l *Line) execute(root *Command, pos token.Pos) interp.Value {
	runnable := slices.DeleteFunc(root.family(), func(c *Command) bool { return !l.leads(c) })
	err := l.m.OneOf(len(runnable)+1, pos, func(i int) interp.Value {
		if i < len(runnable) {
			return l.run(runnable[i], pos)
		}
		l.parse(append(root.allFlags(), l.loose...))
		l.assumeOthersRun(root, runnable, pos)
		return &interp.Unknown{Pos: pos}
	})
	if err == nil {
		return &interp.Unknown{Pos: pos}
	}
	return err
}

// assumeOthersRun allows for the commands that are no leads, and so are not run.
// That matters only to a site after the call that executes them.
func (l *Line) assumeOthersRun(root *Command, run []*Command, pos token.Pos) {
	if len(run) > 0 {
		return
	}
	for _, c := range root.family() {
		l.parse(c.flags())
		for _, hook := range c.hooks() {
			l.m.Escape(hook.fn, &interp.Escape{Own: true, Pos: pos})
		}
	}
}

func (l *Line) leads(c *Command) bool {
	for _, hook := range c.hooks() {
		if l.m.Leads(hook.fn) {
			return true
		}
	}
	return false
}

func (l *Line) run(c *Command, pos token.Pos) interp.Value {
	outer := l.running
	l.running, c.ran, c.FirstStep = c, true, len(l.m.Steps)
	c.has, c.entered = map[*Flag]bool{}, l.m.Path()
	if c.prepare != nil {
		c.prepare()
	}
	flags := append(c.allFlags(), l.loose...)
	for _, flag := range flags {
		c.has[flag] = true
	}
	var err interp.Value
	if c.body != nil {
		err = c.body()
	} else {
		l.parse(flags)
		err = l.runHooks(c.hooks(), pos)
	}
	l.running, c.EndStep = outer, len(l.m.Steps)
	return err
}

func (l *Line) runHooks(hooks []hook, pos token.Pos) interp.Value {
	m := l.m
	if len(hooks) == 0 {
		return interp.Zero{}
	}
	err := m.Split(hooks[0].fn, pos, func(fn interp.Value) interp.Value {
		if interp.NeverSet(fn) {
			return interp.Zero{}
		}
		result := m.Apply(fn, pos, hooks[0].args()...)
		if interp.NeverSet(result) {
			return result
		}
		if own, ok := m.Unbox(fn).(*interp.Func); ok && own.Results() >= 0 {
			if own.Results() == 0 {
				return interp.Zero{}
			}
			return m.Result(result, own.Results()-1)
		}
		return &interp.Unknown{Pos: pos}
	})
	if err == nil || len(hooks) == 1 {
		return err
	}
	return m.If(m.IsNil(err), pos, func() interp.Value { return l.runHooks(hooks[1:], pos) }, func() interp.Value { return err })
}

// RunPending runs the commands that something out of view will execute.
func (l *Line) RunPending() {
	made := len(l.Commands)
	done := map[token.Pos]bool{} // a command may make another like itself
	for i := 0; i < len(l.Commands); i++ {
		c := l.Commands[i]
		if c.ran || i >= made && done[c.pos] || !l.leads(c) {
			continue
		}
		done[c.pos] = true
		l.m.Detach(c.pos, func() { l.run(c, c.pos) })
	}
}

// hooksIn returns those of the named fields of a struct that may hold a function.
func (l *Line) hooksIn(v interp.Value, args func() []interp.Value, fields ...string) []hook {
	var hooks []hook
	for _, name := range fields {
		if field := l.m.Field(v, name); field.Pos.IsValid() && !interp.NeverSet(field.Value) {
			hooks = append(hooks, hook{field.Value, args})
		}
	}
	return hooks
}
