package deploy

import (
	"path"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/symbolic"
)

// A CommandLine is what a container passes to its program.
type CommandLine struct {
	Args []Arg
	// Words are the arguments that are no flags, such as a subcommand.
	Words []string
	// Complete is set if no argument is hidden in a placeholder or in the image.
	Complete bool
}

// An Arg is a flag on a command line.
type Arg struct {
	Name string
	// Value is symbolic.HiddenArg if it has a placeholder.
	Value string
	Pos   manifest.Position
	// Flag is nil if the program has none of this name.
	Flag *symbolic.Flag
	// Misplaced is set if only other subcommands have the flag.
	Misplaced bool
	// Raw is the value before any variable is put in.
	Raw string
	// Stray is a true or false that follows a bool flag as an argument of its own.
	Stray string
	// SingleDash is set for -name, and NoValue for a flag that needs a value and is last.
	SingleDash, NoValue bool
}

// commandWords returns the binary and its arguments. The binary is nil if the image chooses it.
func commandWords(container *manifest.Container) (binary *manifest.Text, args []manifest.Text) {
	words := slices.Concat(container.Command, container.Args)
	// Behind an init process, the first argument is the binary.
	if len(container.Command) > 0 || len(words) > 0 && path.IsAbs(words[0].Value) {
		return &words[0], words[1:]
	}
	return nil, words
}

func commandName(container *manifest.Container) string {
	if binary, _ := commandWords(container); binary != nil {
		return path.Base(binary.Value)
	}
	return ""
}

func parseCommandLine(container *manifest.Container, p *Program, env map[string]string) CommandLine {
	binary, rest := commandWords(container)
	line := CommandLine{Complete: binary != nil || !p.recipes().addsArguments(len(rest) > 0)}
	for len(rest) > 0 && rest[0].Value != "--" {
		word := rest[0]
		rest = rest[1:]
		name, value, hasValue := strings.Cut(word.Value, "=")
		if _, known := expand(name, nil); !known {
			line.Complete = false
			continue
		}
		if !strings.HasPrefix(name, "-") {
			if word.Value != "" {
				line.Words = append(line.Words, word.Value)
			}
			continue
		}
		arg := Arg{Name: strings.TrimLeft(name, "-"), Pos: word.Pos, SingleDash: !strings.HasPrefix(name, "--")}
		arg.Flag, arg.Name = p.flag(arg.Name)
		next := ""
		if len(rest) > 0 {
			next = rest[0].Value
		}
		switch isBool := arg.Flag != nil && arg.Flag.Type == knowledge.BoolFlag; {
		case hasValue:
		case isBool && (strings.EqualFold(next, "true") || strings.EqualFold(next, "false")):
			value, arg.Stray, rest = "true", next, rest[1:]
		case isBool:
			value = "true"
		case arg.Flag == nil && (len(rest) == 0 || strings.HasPrefix(next, "-") || slices.Contains(p.Main.Subcommands, next)):
		case len(rest) == 0:
			arg.NoValue = true
		default:
			value, rest = next, rest[1:]
		}
		var known bool
		arg.Raw = value
		if arg.Value, known = expand(value, env); !known {
			arg.Value = symbolic.HiddenArg
		}
		line.Args = append(line.Args, arg)
	}
	if line.Complete && p.hasSubcommands(line.Words) {
		for i, arg := range line.Args {
			line.Args[i].Misplaced = arg.Flag != nil && !p.accepts(line.Words, arg.Flag.Name)
		}
	}
	return line
}

// hasSubcommands reports whether each of the words names a subcommand.
func (p *Program) hasSubcommands(words []string) bool {
	for _, word := range words {
		if !slices.Contains(p.Main.Subcommands, word) {
			return false
		}
	}
	return true
}

// accepts reports whether a subcommand has a flag of this name.
func (p *Program) accepts(subcommand []string, name string) bool {
	for _, flag := range p.Main.Graph.Flags {
		if flag.Name == name && startsWith(subcommand, flag.Subcommand) {
			return true
		}
	}
	return false
}

// normalizesFlags reports whether the program imports a library that reads --a_b as --a-b.
func (p *Program) normalizesFlags() bool {
	for _, pkg := range p.Package.Closure() {
		if slices.ContainsFunc(pkg.ImportPaths(), knowledge.NormalizesFlags) {
			return true
		}
	}
	return false
}

func startsWith(words, prefix []string) bool {
	return len(words) >= len(prefix) && slices.Equal(words[:len(prefix)], prefix)
}

// flag returns the program's flag for a name on a command line, and the name as the flag has it.
func (p *Program) flag(name string) (*symbolic.Flag, string) {
	spellings := []string{name}
	if strings.Contains(name, "_") && p.normalizesFlags() {
		spellings = append(spellings, strings.ReplaceAll(name, "_", "-"))
	}
	for _, spelling := range spellings {
		for _, flag := range p.Main.Graph.Flags {
			if slices.Contains(flag.Names(), spelling) || flag.Negatable && spelling == "no-"+flag.Name {
				return flag, spelling
			}
		}
	}
	return nil, name
}
