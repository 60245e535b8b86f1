package parsers

import (
	"fmt"
	"slices"
	"strings"
)

// This file has what the generators share that write a struct for a library to fill.

// giveUp ends a program whose environment is refused. Its arguments are not to blame, and nor is election off.
const giveUp = idle + "; os.Exit(0)"

// A settingsStruct is the type config that a program fills, with some of its options in a nested struct.
type settingsStruct struct {
	options []*option
	// holder is the field that holds the nested struct: "Election Inner", "Election *Inner", "Inner" or "Election struct".
	holder       string
	nested       map[*option]bool
	outer, inner code
	// before and after hold the statements around the call of the library.
	before, after code
}

func drawStruct(r random) *settingsStruct {
	s := &settingsStruct{options: drawOptions(r), nested: map[*option]bool{}}
	s.holder = pick(r, "Election Inner", "Election Inner", "Election *Inner", "Inner", "Election struct")
	nests := r.chance(50)
	for _, o := range s.options {
		s.nested[o] = nests && r.chance(70)
		if o.ident == "LeaderElectionId" {
			o.ident = pick(r, "LeaderElectionID", "HALockID", "Lock2Name", "Lock_Name")
		}
	}
	shuffle(r, s.options)
	if s.holder == "Election *Inner" {
		s.before.line("c.Election = &Inner{}")
	}
	return s
}

// add declares the field of an option, which may be a pointer, have a type of its own, or hold something already.
func (s *settingsStruct) add(r random, o *option, tag string) {
	fields, path := &s.outer, "c."+o.ident
	if s.nested[o] {
		fields, path = &s.inner, "c."+strings.Fields(s.holder)[0]+"."+o.ident
	}
	typ, held := o.kind.goType(), o.kind.literal(o.kind.goodValue(r))
	o.value = path
	switch {
	case r.chance(12):
		if r.chance(25) {
			s.before.line("held%s := %s\n%s = &held%[1]s", o.ident, held, path)
		}
		typ, o.value = "*"+typ, "read"+o.ident
		s.after.line("%s := %s\nif %s != nil { %[1]s = *%[3]s }", o.value, o.literal(), path)
	case o.kind == boolKind && r.chance(8):
		typ, o.value = pick(r, "toggle", "lenient"), "bool("+path+")"
	case r.chance(20):
		s.before.line("%s = %s", path, held)
	}
	fields.line("%s %s `%s`", o.ident, typ, tag)
}

const ownTypes = `
type toggle bool

type lenient bool

func (l *lenient) UnmarshalText(text []byte) error {
	*l = string(text) != "false"
	return nil
}
`

// program returns the whole program. call fills c, and gives an error.
func (s *settingsStruct) program(r random, holderTag, call string, names func(*option) []string) program {
	var c code
	holder := s.holder
	if holder == "Election struct" {
		holder += " {\n" + s.inner.String() + "}"
	}
	c.line("%s\ntype Inner struct {\n%s}", ownTypes, &s.inner)
	c.line("type config struct {\n%s `%s`\n%s}", holder, holderTag, &s.outer)
	c.line("func load() (*config, error) {\nvar c config\n%serr := %s\nreturn &c, err\n}", &s.before, call)
	c.line("func main() {\nc, err := load()")
	c.line("if err != nil { %s }", pick(r, giveUp, giveUp, giveUp, "log.Print(err)"))
	c.line("%s%s}", &s.after, startManager(s.options))
	return program{c.String(), vocabulary{variables: variablesNamed(s.options, names)}.draw}
}

// variablesNamed returns a variable for each name that a library might give an option.
func variablesNamed(options []*option, names func(*option) []string) (variables []*option) {
	for _, o := range options {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names(o)))) {
			variables = append(variables, &option{kind: o.kind, variable: name})
		}
	}
	return variables
}

// namesOfField returns what libraries make of the name of an option's field.
func namesOfField(o *option) []string {
	split := map[string][]string{
		"LeaderElectionID": {"LEADER_ELECTION_I_D"},
		"HALockID":         {"HA_LOCK_ID", "H_A_LOCK_I_D"},
		"Lock2Name":        {"LOCK2_NAME", "LOCK_2_NAME"},
		"Lock_Name":        {"LOCK__NAME"},
	}
	return append(split[o.ident], o.variable, strings.ToUpper(o.ident))
}

func withPrefixes(names []string, prefixes ...string) (all []string) {
	for _, prefix := range prefixes {
		for _, name := range names {
			all = append(all, prefix+name)
		}
	}
	return all
}

// sometimes returns text percent times in a hundred, and otherwise "".
func sometimes(r random, percent int, format string, args ...any) string {
	if r.chance(percent) {
		return fmt.Sprintf(format, args...)
	}
	return ""
}
