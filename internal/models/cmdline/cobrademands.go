package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// The methods of cobra that make a group of flags.
const (
	exclusiveGroup = "MarkFlagsMutuallyExclusive"
	jointGroup     = "MarkFlagsRequiredTogether"
	neededGroup    = "MarkFlagsOneRequired"
)

// A demand says which of some flags must be given, in any command that has them all. A required flag is a neededGroup of one.
type demand struct {
	group string
	flags []*Flag
	path  *trace.Guard
}

// requireOf models the methods that mark a flag of a command, which may be nil, as required. Each looks in one set only.
func (c *cobra) requireOf(cmd *cobraCommand, call *models.Call) {
	switch {
	case cmd == nil:
		c.require(nil, call.Arg(0))
	case call.Symbol.Short() == "MarkFlagRequired":
		c.require(cmd.set, call.Arg(0))
	default:
		c.require(cmd.persistent, call.Arg(0))
	}
}

func (c *cobra) require(set *flagSet, name interp.Value) {
	flag := c.named(name, set)
	if flag == nil || !slices.Contains(set.allFlags(), flag) {
		c.checksFlags = true
	} else {
		c.demands = append(c.demands, demand{neededGroup, []*Flag{flag}, c.m.Path()})
	}
	if flag != nil && !set.mayLack(flag, c.m.Path()) {
		flag.Required = true
	}
}

func (c *cobra) addGroup(cmd *cobraCommand, call *models.Call) {
	if cmd == nil || call.Spread {
		c.checksFlags = true
		return
	}
	c.mergeInto(cmd)
	d := demand{group: call.Symbol.Short(), path: c.m.Path()}
	for _, arg := range call.Args {
		name, _ := interp.Text(arg)
		flag := lastNamed(cmd.set.allFlags(), name)
		if flag == nil {
			c.checksFlags = true
			return
		}
		d.flags = append(d.flags, flag)
	}
	c.demands = append(c.demands, d)
}

// validation returns the hook in which cobra checks the demands. It comes after
// the program's own hooks, which may have set the flags.
func (c *cobra) validation(cmd *cobraCommand) []hook {
	if len(c.demands) == 0 {
		return nil
	}
	validate := interp.Native(func(call *interp.Call) interp.Value {
		if c.running != cmd.Command || len(c.parsers) == 0 {
			return interp.Zero{}
		}
		for _, d := range c.demands {
			c.noteRefusal(cmd, d, call.Pos)
		}
		return interp.Zero{}
	})
	return []hook{{validate, func() []interp.Value { return nil }}}
}

func (c *cobra) noteRefusal(cmd *cobraCommand, d demand, pos token.Pos) {
	m, has := c.m, cmd.set.allFlags()
	var some, several, all interp.Value = interp.Bool(false), interp.Bool(false), interp.Bool(true)
	for _, flag := range d.flags {
		// cobra goes by names, so a nearer flag of the same name may count.
		if !slices.Contains(has, flag) {
			cmd.described.Checks = cmd.described.Checks || len(d.flags) > 1 && lastNamed(has, flag.Name) != nil
			return
		}
		given := c.given(flag, pos)
		some, several, all = m.Or(some, given), m.Or(several, m.And(some, given)), m.And(all, given)
	}
	refused := several
	switch d.group {
	case neededGroup:
		refused = m.Not(some)
	case jointGroup:
		refused = m.And(some, m.Not(all))
	}
	c.parsers[0].Refusals = append(c.parsers[0].Refusals, Refusal{cmd.described, m.And(refused, c.cameBy(d.path, pos))})
}

// cameBy returns the condition that the program has taken an earlier path on its way to the current point.
func (c *cobra) cameBy(path *trace.Guard, pos token.Pos) interp.Value {
	m := c.m
	var all interp.Value = interp.Bool(true)
	switch {
	case m.Path().Implies(path):
		return all
	case path.IsSuperseded():
		return &interp.Unknown{Pos: pos}
	}
	turns := m.Path().Turns()
	for g := path; g != nil; g = g.Parent {
		switch holds, shared := turns[g.Branch]; {
		case shared && holds == g.Holds:
		case g.Holds:
			all = m.And(m.Cond(g), all)
		default:
			all = m.And(m.Not(m.Cond(g)), all)
		}
	}
	return all
}
