package grammar

import (
	"cmp"
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
)

// A Reading is what a program makes of its arguments.
type Reading struct {
	// Args are the flags among them, in order.
	Args []Arg
	// Words are the subcommands, by their own names, and then the operands.
	Words []string
	// Command holds those of Words that lead to the flags.
	Command []string
	// Values holds the text that each flag is given, by ID, or symbolic.HiddenArg.
	// A refused argument is passed over, so that the others still show what was meant.
	Values map[int]string
	// Stop is the operand after which the program takes no more flags, or "".
	Stop string
	// Complete is set if no argument that may be a flag is hidden.
	Complete bool
	Verdict  Verdict

	refusals []refusal
}

// A Verdict says whether the parsers let the program start.
type Verdict string

// The verdicts. Asking for help counts as Refused.
const (
	Accepted Verdict = "accepted"
	Refused  Verdict = "refused"
	Unsure   Verdict = "unknown"
)

// An Arg is one flag on a command line.
type Arg struct {
	// Index is that of its word, and ValueIndex that of the word with its value.
	Index, ValueIndex int
	// Name is as it is spelt, without dashes.
	Name string
	// Flag is nil if none of this name is in view.
	Flag *symbolic.Flag
	// Value is the text for Flag.Parse, or symbolic.HiddenArg.
	Value string
	Fault Fault
	// Exits is set if the fault surely ends the program.
	Exits bool
	// Stray is a true or false that follows a switch, and is not its value.
	Stray string
	// Home holds the words of a command that has a Misplaced flag.
	Home []string
	// StopIndex is that of the word which ends the flags in front of an Ignored one.
	StopIndex int
}

// OwnName is the index of the name of the binary, which comes before the arguments.
const OwnName = -1

// A Fault says why an argument does not do what it looks like.
type Fault int

// The faults.
const (
	NoFault Fault = iota
	// OutOfView is no fault as such: code that was not read may have a flag of this name.
	OutOfView
	Undefined
	// Misplaced is for a flag that only another command has.
	Misplaced
	// Unparsed is for a flag that is defined in another set than the one that is parsed, or too late.
	Unparsed
	// OneDash is for a long name that is taken for a row of one-letter flags.
	OneDash
	NeedsValue
	TakesNoValue
	BadValue
	Repeated
	// Ignored is for a flag after the point where the parser stops.
	Ignored
)

// Read parses the arguments that follow the binary. Each has symbolic.HiddenArg in place of
// what is not known: its whole text, or its value after "=". lacks reports whether no
// library would define a flag of some name unasked.
func (l *CommandLine) Read(args []string, lacks func(name string) bool) Reading {
	words := make([]word, len(args))
	for i, text := range args {
		words[i] = word{i, text}
	}
	var scans []*scan
	for _, parser := range l.Parsers {
		if !parser.When.allows(args) {
			continue
		}
		if len(parser.Under) == 0 || len(scans) > 0 && HasPrefix(leading(scans).words, parser.Under) {
			scans = append(scans, l.scan(parser, words, lacks))
		}
	}
	if left := l.leftOver(); len(left) > 0 || len(scans) == 0 {
		scans = append(scans, l.scanLeftOver(left, words, lacks, len(scans) == 0))
	}
	lead := leading(scans)
	reading := Reading{Args: mergeArgs(scans), Words: lead.words, Command: lead.words[:lead.commands], Stop: lead.stop, Values: l.mergeValues(scans), Complete: true}
	for _, s := range scans {
		mayRunAnother := s.parser.When == Perhaps && !slices.Equal(s.words[:s.commands], lead.words[:lead.commands])
		reading.Complete = reading.Complete && !s.incomplete && !mayRunAnother
		reading.refusals = append(reading.refusals, s.refusals()...)
	}
	reading.Verdict = verdict(scans, reading.Complete)
	return reading
}

// HasPrefix reports whether some words select a command, or one below it.
func HasPrefix(words, command []string) bool {
	return len(words) >= len(command) && slices.Equal(words[:len(command)], command)
}

// leftOver returns the IDs of the flags that no parser has.
func (l *CommandLine) leftOver() (ids []int) {
	for _, flag := range l.Flags {
		has := func(p *Parser) bool { _, found := p.Root.home(flag.ID); return found }
		if !slices.ContainsFunc(l.Parsers, has) {
			ids = append(ids, flag.ID)
		}
	}
	return ids
}

// scanLeftOver reads the flags that something out of view may parse. Unless it is alone, it leaves the rest to the other parsers.
func (l *CommandLine) scanLeftOver(ids []int, words []word, lacks func(string) bool, alone bool) *scan {
	s := l.scan(&Parser{Dialect: Assumed, Root: &Command{Flags: ids, Open: true}}, words, lacks)
	if !alone {
		s.args = slices.DeleteFunc(s.args, func(arg given) bool { return len(arg.flags) == 0 })
		s.unsure, s.isAside = len(s.args) > 0, true
		s.refused, s.incomplete, s.hidden = false, false, nil
	}
	return s
}

// leading returns the scan that makes sense of the most words.
func leading(scans []*scan) *scan {
	lead := scans[0]
	for _, s := range scans[1:] {
		if !s.isAside && s.understood() > lead.understood() {
			lead = s
		}
	}
	return lead
}

// mergeArgs keeps, for each word, the reading of it that matters most.
func mergeArgs(scans []*scan) (merged []Arg) {
	weight := func(arg Arg) int {
		switch {
		case arg.Exits:
			return 3
		case arg.Fault == NoFault:
			return 2
		case arg.Fault == OutOfView:
			return 1
		}
		return 0
	}
	for _, s := range scans {
		earlier := len(merged)
		for _, arg := range s.args {
			switch i := slices.IndexFunc(merged[:earlier], func(other Arg) bool { return other.Index == arg.Index }); {
			case i < 0:
				merged = append(merged, arg.Arg)
			case weight(arg.Arg) > weight(merged[i]):
				merged[i] = arg.Arg
			}
		}
	}
	slices.SortStableFunc(merged, func(a, b Arg) int { return cmp.Compare(a.Index, b.Index) })
	return merged
}

// mergeValues returns what each flag gets from all the parsers that have it.
func (l *CommandLine) mergeValues(scans []*scan) map[int]string {
	merged := map[int]string{}
	values := make([]map[int]string, len(scans))
	for i, s := range scans {
		values[i] = s.values()
		for id, value := range values[i] {
			merged[id] = value
		}
	}
	for id, value := range merged {
		agree, certain := true, true
		for i, s := range scans {
			if s.has[id] {
				own, isGiven := values[i][id]
				agree, certain = agree && isGiven && own == value, certain && s.parser.Certain
			}
		}
		if !agree && !certain {
			merged[id] = symbolic.HiddenArg
		}
	}
	for _, s := range scans {
		for _, id := range s.hidden {
			if _, isGiven := merged[id]; !isGiven || s.has[id] {
				merged[id] = symbolic.HiddenArg
			}
		}
	}
	return merged
}

func verdict(scans []*scan, complete bool) Verdict {
	verdict := Accepted
	for _, s := range scans {
		if s.refused && s.ends() && complete {
			return Refused
		}
		if s.refused || s.unsure || !complete {
			verdict = Unsure
		}
	}
	return verdict
}
