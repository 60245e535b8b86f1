package deploy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/recipe"
	"github.com/lelint/lelint/internal/symbolic"
)

// readArguments puts the arguments of a launch through the parsers that its program gets to.
func (d *Deployment) readArguments(l launch) {
	written := slices.Concat(d.Container.Command, d.Container.Args)
	for _, word := range l.Args {
		text := manifest.Text{Pos: d.Container.ArgsPos}
		if word.From != recipe.FromImage {
			text = written[word.From]
		}
		// A Helm value is known only for the end of a script.
		if word.IsPart && !strings.HasSuffix(strings.TrimSpace(text.Value), word.Text) {
			text = manifest.Text{Pos: text.Pos}
		}
		text.Value = word.Text
		d.words = append(d.words, text)
	}
	if d.binary = symbolic.HiddenArg; l.Binary != "" {
		d.binary = hideUnknown(l.Binary)
	}
	line := d.Program.Main.CommandLine
	line.Parsers = slices.DeleteFunc(slices.Clone(line.Parsers), func(p *grammar.Parser) bool { return d.follows(p.Route) == election.No })
	d.line = &line
	d.Reading = line.Read(d.texts(), d.Program.surelyLacks)
	d.Settle(d.Program.Main.Graph, d.Inputs)
	d.Inputs.Args = d.Values
	if l.hidesArgs {
		d.Complete, d.Verdict = false, grammar.Unsure
	}
	// An image without an entry point takes the first argument for the binary.
	isSubcommand := len(d.Words) > 0 && slices.Contains(line.Subcommands, d.Words[0])
	if d.firstMayBeBinary = l.Binary == "" && len(d.Words) > 0 && !isSubcommand; d.firstMayBeBinary {
		d.Verdict = grammar.Unsure
	}
}

// texts returns the arguments as the program gets them.
func (d *Deployment) texts() []string {
	texts := make([]string, len(d.words))
	for i, word := range d.words {
		texts[i] = hideUnknown(word.Value)
	}
	return texts
}

// hideUnknown returns an argument as the program gets it, with symbolic.HiddenArg for a name or a value that is not known.
func hideUnknown(argument string) string {
	parts := strings.SplitN(argument, "=", 2)
	for i, part := range parts {
		var known bool
		if parts[i], known = expand(part, nil); !known {
			return strings.Join(append(parts[:i], symbolic.HiddenArg), "=")
		}
	}
	return strings.Join(parts, "=")
}

// position returns that of a word of the arguments.
func (d *Deployment) position(index int) manifest.Position { return d.words[index].Pos }

// surelyLacks reports whether the program has a flag of this name only if it is in view.
// Libraries add flags of their own, but none for election without being asked.
func (p *Program) surelyLacks(name string) bool {
	_, isForElection := p.nearestFlag(name)
	return isForElection && (p.flag(name) != nil || !reach.HasString(p.Package, name) && !p.isFilledByLibrary(name))
}

// isFilledByLibrary reports whether unread code supplies the setting that a flag
// is named for. It may be a flag library that makes up names from fields.
func (p *Program) isFilledByLibrary(name string) bool {
	key, _ := election.FlagSetting(name)
	for _, site := range p.Sites {
		unread, fromFlag := false, false
		for _, origin := range site.Settings[key].Origins {
			unread = unread || origin.Kind == symbolic.Opaque
			fromFlag = fromFlag || origin.Flag != nil
		}
		if unread && !fromFlag {
			return true
		}
	}
	return false
}

// flag returns a flag of any command that has this name, or nil.
func (p *Program) flag(name string) *symbolic.Flag {
	for _, flag := range p.Main.Graph.Flags {
		if slices.Contains(flag.Names(), name) || slices.Contains(flag.Negations, name) {
			return flag
		}
	}
	return nil
}

// spell returns the argument that gives a flag a value in this container, or "".
func (d *Deployment) spell(flag *symbolic.Flag, value string) string {
	return d.line.Spell(d.Command, flag, value)
}

// placed returns an argument to add, with words such as ` before "run"` if it cannot go last. It returns "" if no place will do.
func (d *Deployment) placed(argument string) string {
	switch before, ok := d.line.Place(d.texts(), argument); {
	case !ok || argument == "":
		return ""
	case before != "":
		return fmt.Sprintf("%s before %q", argument, before)
	case d.refusesAlso(argument):
		return ""
	}
	return argument + d.whereFlagsGo()
}

// repeatedBy returns the argument that one more would repeat, if the program refuses that, or "".
func (d *Deployment) repeatedBy(argument string) string {
	for _, earlier := range d.Args {
		with := d.line.Read(slices.Insert(d.texts(), earlier.ValueIndex+1, argument), d.Program.surelyLacks)
		for _, arg := range with.Args {
			if arg.Index == earlier.ValueIndex+1 && arg.Fault == grammar.Repeated && arg.Flag == earlier.Flag {
				return d.words[earlier.Index].Value
			}
		}
	}
	return ""
}

// refusesAlso reports whether one more argument gives the parsers a reason to refuse, as a flag does that needs another.
func (d *Deployment) refusesAlso(argument string) bool {
	texts := d.texts()
	at := len(texts)
	if d.Stop != "" {
		at = slices.Index(texts, d.Stop)
	}
	if at < 0 || d.Verdict == grammar.Refused {
		return false
	}
	with := d.line.Read(slices.Insert(texts, at, argument), d.Program.surelyLacks)
	with.Settle(d.Program.Main.Graph, d.Inputs)
	return with.Verdict == grammar.Refused
}

// whereFlagsGo returns words such as ` before "--"` if a flag at the end of the arguments would be ignored.
func (d *Deployment) whereFlagsGo() string {
	if d.Stop == "" {
		return ""
	}
	for _, arg := range d.Args {
		if arg.Stray == d.Stop {
			return fmt.Sprintf(" before %q", d.words[arg.Index].Value)
		}
	}
	return fmt.Sprintf(" before %q", d.Stop)
}
