package grammar

import (
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

// A descent is the scan of a library that reads from left to right, and enters each subcommand as it meets its name.
type descent struct {
	*scan
	// at is the command that has been entered last.
	at *Command
	// operands counts those that it has been given.
	operands int
	// onlyOperands is set after "--".
	onlyOperands bool
}

func newDescent(s *scan) *descent {
	s.enter(s.parser.Root)
	s.checksFirst = true
	return &descent{scan: s, at: s.parser.Root}
}

func (d *descent) descend(sub *Command) {
	d.selected(sub)
	d.enter(sub)
	d.at, d.operands = sub, 0
}

// isBuiltIn reports whether a flag, with its dashes, is one of the library's own that end the program.
func (d *descent) isBuiltIn(spelt string) bool { return slices.Contains(d.parser.Root.BuiltIn, spelt) }

// isRepeat reports whether a flag that may be given only once has been already.
func (d *descent) isRepeat(arg given) bool {
	if d.parser.Dialect != Kingpin || len(arg.flags) == 0 || arg.flags[0].Type == knowledge.OtherFlag { // which may be a list
		return false
	}
	return slices.ContainsFunc(d.args, func(earlier given) bool { return slices.Contains(earlier.flags, arg.flags[0]) })
}

// fail is that of a scan, but names the fault that would be left if this one were mended.
func (d *descent) fail(arg given, fault Fault) {
	if d.isRepeat(arg) {
		fault = Repeated
	} else if fault == OneDash && arg.hasValue && d.parser.Dialect == Kingpin && len(arg.flags[0].Negations) > 0 {
		arg.Value, fault = meant(arg.Value, true), TakesNoValue
	}
	d.scan.fail(arg, fault)
}

// takeOperand deals with a word that selects no subcommand in view.
func (d *descent) takeOperand(w word) {
	d.operand(w)
	switch d.operands++; {
	case w.isHidden():
		d.lose()
	case d.operands <= d.at.MaxOperands:
	case d.at.HasOthers || d.Opaque && !w.isTruth():
		d.lose()
	case d.Opaque:
		d.doubt()
	case len(d.at.Subcommands) > 0 && !w.isTruth():
		d.refuse()
		d.lost = true // the flags are for a command that this program lacks
	default:
		d.refuse()
	}
}

// finish checks that nothing is missing.
func (d *descent) finish() {
	switch c := d.at; {
	case !c.Runnable && d.Opaque:
		d.doubt()
	case !c.Runnable, d.operands < c.MinOperands:
		d.refuse()
	case c.Operands == CheckedOperands:
		d.doubt()
	}
	// These libraries store nothing, not even a default, before they have read all the words.
	if d.lost {
		d.hideAll()
	}
}

func (d *descent) hideAll() { d.hidden = append(d.hidden, allFlags(d.parser.Root)...) }

// unlistedLetter deals with a word whose first letter is no flag that the command is seen to have.
func (d *descent) unlistedLetter(c *Command, w word, letter given, rest []word) []word {
	if w.text == "-"+letter.Name {
		return d.unlisted(c, letter, rest)
	}
	whole := split(w, w.text[1:])
	if whole.flags = d.long(c, whole.Name); len(whole.flags) > 0 && !c.Open {
		d.fail(whole, OneDash)
		return rest
	}
	return d.wordAsRow(c, whole, letter.Name, rest)
}

// failsAsLetters notes a long name that lacks a dash, if its letters come to one that no flag has.
func (d *descent) failsAsLetters(c *Command, w word) bool {
	whole := split(w, w.text[1:])
	if whole.flags = d.long(c, whole.Name); len(whole.flags) == 0 {
		return false
	}
	for _, letter := range whole.Name {
		flags := d.short(c, string(letter))
		if len(flags) == 0 {
			d.fail(whole, OneDash)
			return true
		}
		if _, isSwitch := flags[0].Bare(); !isSwitch {
			break
		}
	}
	return false
}
