package parsers

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An input is what a container gives its program.
type input struct {
	args []string
	env  map[string]string
}

func (in input) String() string {
	return fmt.Sprintf("arguments %q, environment %q", in.args, in.environ())
}

func (in input) environ() []string {
	environ := []string{}
	for _, name := range slices.Sorted(maps.Keys(in.env)) {
		environ = append(environ, name+"="+in.env[name])
	}
	return environ
}

// A vocabulary holds the names from which a program's inputs are made.
type vocabulary struct {
	// flags are passed by name or short, and variables are set by variable.
	flags, variables []*option
	// commands are the lists of words that select a subcommand. An empty one stands for the root.
	commands [][]string
	// extras are more arguments that the program may take, such as {"--no-leader-elect"} or {"--label", "a=b"}.
	extras [][]string
}

// draw returns an input. About half are spelt as most libraries want, and the rest have an oddity or two.
func (v vocabulary) draw(r random) input {
	oddities := pick(r, 0, 0, 0, 1, 1, 1, 2)
	in := input{env: map[string]string{}}
	for _, o := range v.variables {
		switch {
		case o.variable == "" || r.chance(55):
		case oddities > 0 && r.chance(30):
			in.env[o.variable] = pick(r, o.kind.oddValue(r), o.kind.oddValue(r), "")
		default:
			in.env[o.variable] = o.kind.goodValue(r)
		}
	}
	// Each group is an argument with its value.
	var groups [][]string
	for _, o := range v.flags {
		if r.chance(35) || o.field == "LeaderElection" && r.chance(50) {
			groups = append(groups, plainArgument(r, o))
		}
	}
	if len(v.extras) > 0 && r.chance(50) {
		groups = append(groups, pick(r, v.extras...))
	}
	if len(v.flags) > 0 {
		for range oddities {
			groups = append(groups, v.oddArgument(r))
		}
	}
	shuffle(r, groups)
	if len(v.commands) > 0 {
		at, scattered := 0, r.chance(30)
		for _, word := range pick(r, v.commands...) {
			if scattered {
				at += r.IntN(len(groups) - at + 1)
			}
			groups = slices.Insert(groups, at, []string{word})
			at++
		}
	}
	in.args = slices.Concat(groups...)
	return in
}

func plainArgument(r random, o *option) []string {
	name, value := "--"+o.name, o.kind.goodValue(r)
	isShort := o.short != "" && r.chance(20)
	if isShort {
		name = "-" + o.short
	}
	switch {
	case o.kind == boolKind && (isShort || r.chance(65)):
		return []string{name}
	case o.kind != boolKind && (isShort || r.chance(35)):
		return []string{name, value}
	}
	return []string{name + "=" + value}
}

// oddArgument returns words on which libraries differ, or that people get wrong.
func (v vocabulary) oddArgument(r random) []string {
	o := pick(r, v.flags[0], pick(r, v.flags...), pick(r, v.flags...))
	long, good, odd := "--"+o.name, o.kind.goodValue(r), o.kind.oddValue(r)
	valued := "=" + good
	if o.kind == boolKind && r.chance(50) {
		valued = ""
	}
	switch r.IntN(16) {
	case 0:
		return plainArgument(r, o) // often a repeat
	case 1, 2:
		return []string{long, good} // a stray word, after a bool
	case 3:
		return []string{long} // takes the next word, unless it is a bool
	case 4, 5:
		return []string{long + "=" + odd}
	case 6:
		return []string{long, odd}
	case 7:
		return pick(r, []string{"-" + o.name + valued}, []string{"-" + o.name, good})
	case 8:
		return []string{"--" + misspell(r, o.name) + valued}
	case 9:
		return []string{pick(r, "--no-", "--no-", "--no", "---") + o.name + pick(r, "", "", valued)}
	case 10, 11:
		return v.shortFlags(r)
	case 12:
		return []string{pick(r, "--", "--", "-", "", "extra", "true", "false", "a=b", "-1", "--=x", "-=")}
	case 13:
		return pick(r, []string{"--leader-elect-mode"}, []string{"--unheard-of"}, []string{"--unheard-of=1"}, []string{"--unheard-of", "word"}, []string{"-z"})
	case 14:
		return []string{pick(r, "-h", "--help", "-help", "help", "--help=false", "--version", "version", "completion")}
	}
	return []string{long + " " + good} // two words in one item of the list
}

func misspell(r random, name string) string {
	return pick(r, strings.ReplaceAll(name, "-", "_"), strings.ReplaceAll(name, "-", "_"), strings.ReplaceAll(name, "-", "."),
		strings.ReplaceAll(name, "-", ""), strings.ToUpper(name), name[:len(name)-1], name+"s")
}

// shortFlags returns one-letter flags in a row, and a value for the last in one of the ways to attach it.
func (v vocabulary) shortFlags(r random) []string {
	word := pick(r, "-", "-", "-", "-", "--")
	var last *option
	for range 1 + r.IntN(3) {
		last = pick(r, v.flags...)
		if last.short == "" {
			continue
		}
		word += last.short
	}
	value := last.kind.goodValue(r)
	return pick(r, []string{word}, []string{word, value}, []string{word + value}, []string{word + "=" + value}, []string{word + "="})
}
