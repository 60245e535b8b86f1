package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
)

// This file has what kingpin and kong have in common. Their Parse returns with a
// subcommand selected, and the program may then test which one that is:
//
//	switch kingpin.Parse() {
//	case serve.FullCommand(): // a site here belongs to serve
//
// They also store defaults only when they parse.

// token returns the value that stands for a command in a selection.
func (l *Line) token(c *Command) interp.Value {
	return interp.Int(int64(slices.Index(l.Commands, c)+1), c.pos)
}

// commandFor returns the command that a token stands for, or nil.
func (l *Line) commandFor(v interp.Value) *Command {
	if index, known := interp.Constant(v); known && index.Int > 0 {
		return l.Commands[index.Int-1]
	}
	return nil
}

// selectOne calls enter for any one of some commands. It returns the selection, and the error from enter.
func (l *Line) selectOne(commands []*Command, pos token.Pos, enter func(*Command) interp.Value) (selection, err interp.Value) {
	m := l.m
	chosen := m.PointerTo(interp.Zero{})
	err = m.OneOf(len(commands), pos, func(i int) interp.Value {
		m.Store(chosen, l.token(commands[i]), token.NoPos)
		return enter(commands[i])
	})
	if err == nil {
		err = &interp.Unknown{Pos: pos}
	}
	l.selection = m.Choose(m.IsNil(err), m.Load(chosen, pos), interp.Zero{})
	return l.selection, err
}

// selected returns the subcommand that the current path shows to be selected, if it has none below it.
func (l *Line) selected() *Command {
	if l.selection == nil {
		return nil
	}
	c := l.commandFor(l.m.Each(l.selection, func(v interp.Value) interp.Value { return v }))
	if c == nil || c.Parent == nil || len(c.children) > 0 {
		return nil
	}
	return c
}

// exitOnError ends the process where err is not nil.
func (l *Line) exitOnError(err interp.Value, pos token.Pos, name string) {
	l.m.If(l.m.IsNil(err), pos, nil, func() interp.Value {
		l.m.Exit(pos, name)
		return nil
	})
}

// unparsedValue returns what a variable really holds, without the flags that are yet to be parsed into it.
func (l *Line) unparsedValue(p *interp.Pointer) interp.Value {
	return l.m.Each(l.m.Peek(p), func(held interp.Value) interp.Value {
		if flag, input := l.link(held, p); flag != nil && input.Unparsed && flag.before != nil {
			return flag.before
		}
		return held
	})
}

// BeforeParse returns what a read of a flag's variable gets if nothing has been parsed into it.
func (l *Line) BeforeParse(read *interp.Input) interp.Value {
	if before := l.Flags[read.Flag-1].before; before != nil {
		return before
	}
	return read.Fallback
}

// refuses returns the condition that a flag does not take some text from a variable or a default.
func (l *Line) refuses(flag *Flag, text interp.Value) interp.Value {
	m := l.m
	switch {
	case len(flag.Choices) > 0:
		var isChoice interp.Value = interp.Bool(false)
		for _, choice := range flag.Choices {
			isChoice = m.Or(isChoice, m.Equal(text, interp.String(choice, flag.At)))
		}
		return m.Not(isChoice)
	case flag.Decoder.Name != "":
		return m.Compute(symbolic.Operator{Name: symbolic.Refuses, Type: flag.Decoder.Type}, flag.At, interp.String(flag.Decoder.Name, flag.At), text)
	}
	return &interp.Unknown{Pos: flag.At}
}

// mayBeParsedBy allows for code that is not read adding to some flags, or parsing them.
func (l *Line) mayBeParsedBy(how *interp.Escape, flags []*Flag) {
	if !l.mayDefineFlags(how) {
		return
	}
	l.MayHaveDefined(how)
	for _, flag := range flags {
		flag.live = true
	}
}

// plain returns v where it can be an Input's fallback.
func (l *Line) plain(v interp.Value, pos token.Pos) interp.Value {
	return l.m.Each(v, func(alternative interp.Value) interp.Value {
		switch alternative.(type) {
		case *interp.Slice, *interp.Map, *interp.Pointer, *interp.Struct:
			return &interp.Unknown{Pos: pos}
		}
		return alternative
	})
}

func isFalse(cond interp.Value) bool {
	value, known := interp.Constant(cond)
	return known && !value.True()
}

// countOperand adds an operand to a command. One that is checked may be refused, or be supplied in another way.
func countOperand(c *grammar.Command, isRequired, isList, isChecked bool) {
	if isChecked {
		c.Operands = grammar.CheckedOperands
	} else if isRequired {
		c.MinOperands++
	}
	if isList || c.MaxOperands == grammar.Unlimited {
		c.MaxOperands = grammar.Unlimited
	} else {
		c.MaxOperands++
	}
}
