package cmdline

import (
	"go/token"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// This file says what a flag's variable holds. Flags that share one form a
// chain of inputs, each the fallback of the one that was defined after it.

func (f *Flag) intern(input interp.Input) *interp.Input {
	input.Kind, input.Flag, input.Pos = symbolic.FromFlag, f.ID, f.At
	if f.inputs == nil {
		f.inputs = map[interp.Input]*interp.Input{}
	}
	if f.inputs[input] == nil {
		f.inputs[input] = &input
	}
	return f.inputs[input]
}

// input returns the flag's value once it has been parsed.
func (f *Flag) input(fallback interp.Value) *interp.Input {
	return f.intern(interp.Input{Fallback: fallback})
}

// bind makes the variable that pointer points to hold the flag.
func (l *Line) bind(flag *Flag, pointer, fallback interp.Value) {
	m := l.m
	flag.address, flag.target = pointer, m.Target(pointer)
	// A default that is taken from the variable itself is that of the flags already bound to it.
	for early, ok := fallback.(*interp.Input); ok && early.Unparsed; early, ok = fallback.(*interp.Input) {
		fallback = early.Fallback
	}
	if flag.Required { // the library checks that the environment gives a value
		m.Tested = append(m.Tested, fallback)
	}
	if flag.target == nil {
		m.Store(pointer, flag.input(fallback), flag.At)
		return
	}
	held := m.Peek(flag.target)
	if earlier, _ := l.link(held, flag.target); earlier != nil {
		flag.Shares, fallback = earlier.ID, l.withDefault(held, flag.target, fallback)
	}
	m.Store(pointer, flag.intern(interp.Input{Fallback: fallback, Unparsed: true}), flag.At)
	if address := flag.target.Address(); !l.watched[address] {
		l.watched[address] = true
		flag.target.Watch(func(v interp.Value, at token.Pos) interp.Value { return l.read(v, flag.target, at) })
	}
}

// link returns v as the input of a flag that is bound to p, or nil.
func (l *Line) link(v interp.Value, p *interp.Pointer) (*Flag, *interp.Input) {
	input, ok := v.(*interp.Input)
	if !ok || input.Kind != symbolic.FromFlag || input.ReadEarly.IsValid() {
		return nil, nil
	}
	if flag := l.Flags[input.Flag-1]; flag.target != nil && flag.target.Address() == p.Address() {
		return flag, input
	}
	return nil, nil
}

// withDefault returns the flags that share a variable, with another default.
// Storing that overwrites what has been parsed already, so those flags drop out.
func (l *Line) withDefault(v interp.Value, p *interp.Pointer, fallback interp.Value) interp.Value {
	flag, input := l.link(v, p)
	if flag == nil {
		return fallback
	}
	rest := l.withDefault(input.Fallback, p, fallback)
	if !input.Unparsed {
		return rest
	}
	return flag.intern(interp.Input{Fallback: rest, Unparsed: true})
}

// read returns what the program gets from a flag's variable that holds v.
func (l *Line) read(v interp.Value, p *interp.Pointer, at token.Pos) interp.Value {
	return l.m.Each(v, func(alternative interp.Value) interp.Value {
		flag, input := l.link(alternative, p)
		if flag == nil {
			return alternative
		}
		got := interp.Input{Fallback: l.read(input.Fallback, p, at)}
		switch {
		case !input.Unparsed:
		case l.isForOtherCommand(flag):
			flag.Observed = flag.Observed || l.running.Within(flag.owner()) // it is wired, though this command lacks it
			return got.Fallback
		case l.m.Thread().Kind != trace.MainThread && l.m.Thread().Kind != trace.Detached:
			// A goroutine or callback is run where it starts, which may be long before it reads.
		case flag.live:
			if !flag.firstLiveRead.IsValid() {
				flag.firstLiveRead = at
			}
			got.Unparsed, got.ReadEarly, got.MaybeParsed = true, flag.firstLiveRead, true
		default:
			got.Unparsed, got.ReadEarly = true, at
		}
		return flag.intern(got)
	})
}

func (l *Line) isForOtherCommand(flag *Flag) bool {
	return l.running != nil && flag.owner() != nil && !flag.set.isShared && !flag.set.escaped &&
		!l.running.has[flag] && flag.owner().Within(l.running.root())
}

// newVariable binds the flag to a variable of its own, and returns that.
func (l *Line) newVariable(flag *Flag, fallback interp.Value) interp.Value {
	pointer := l.m.PointerTo(interp.Zero{})
	l.bind(flag, pointer, fallback)
	return pointer
}

// parse models parsing the command line into some flags.
func (l *Line) parse(flags []*Flag) {
	l.parses++
	for _, flag := range flags {
		if flag.parsedBy == 0 {
			flag.parsedBy = l.parses
		}
		if flag.target == nil || flag.Path.IsSuperseded() {
			continue
		}
		overwrites := false
		parsed := l.m.Each(l.m.Peek(flag.target), func(held interp.Value) interp.Value {
			if marked := l.markParsed(held, flag); marked != nil {
				return marked
			}
			overwrites = true
			return flag.input(held)
		})
		if overwrites {
			l.m.Store(flag.target, parsed, token.NoPos)
		} else {
			l.m.Amend(flag.target, parsed)
		}
		if anyChanged(flag.variables) { // the library reads them only now
			l.feed([]*Flag{flag}, flag.At)
		}
	}
	if l.argsRewritten || l.argsMadeUp {
		l.feed(flags, token.NoPos)
	}
}

func anyChanged(variables []func() bool) bool {
	for _, changed := range variables {
		if changed() {
			return true
		}
	}
	return false
}

// markParsed returns a chain of flags with one of them parsed, or nil if that is not in it.
func (l *Line) markParsed(chain interp.Value, wanted *Flag) interp.Value {
	flag, input := l.link(chain, wanted.target)
	if flag == nil {
		return nil
	}
	if flag == wanted {
		return flag.input(input.Fallback)
	}
	if rest := l.markParsed(input.Fallback, wanted); rest != nil {
		return flag.intern(interp.Input{Fallback: rest, Unparsed: input.Unparsed})
	}
	return nil
}

// A Reading says what an early read of a flag's variable has really got.
type Reading int

// The readings.
const (
	// GotDefault is for a flag that is parsed later, on another path, or never.
	GotDefault Reading = iota
	// GotFlag is for one that is left to code out of view to parse.
	GotFlag
	// GotEither is for any other.
	GotEither
)

// Resolve says, once the run is over, what an early read has got. wholeProgram is set if the run was that of func main.
func (l *Line) Resolve(read *interp.Input, wholeProgram bool) Reading {
	switch flag := l.Flags[read.Flag-1]; {
	case (flag.parsedBy > 0 || wholeProgram && flag.set != nil) && !read.MaybeParsed:
		return GotDefault
	case flag.parsedBy == 0 && (flag.live || !wholeProgram || l.m.Skips > 0):
		return GotFlag
	}
	return GotEither
}
