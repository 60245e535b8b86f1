package deploy

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/recipe"
	"github.com/lelint/lelint/internal/symbolic"
)

// Unjudged is a container that may run a program which elects, and that the rules did not judge in full.
type Unjudged struct {
	Pos manifest.Position
	// Reason says why, and what to do about it.
	Reason string
}

func newUnjudged(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container, why string) Unjudged {
	if bundle.Variant != nil {
		why += " (with " + bundle.Variant.String() + ")"
	}
	return Unjudged{cmp.Or(container.ArgsPos, workload.Pos), fmt.Sprintf("container %q of %s was not judged: %s", container.Name.Value, describe(workload), why)}
}

// doubt returns why a container without a match may still run a program that elects, or "".
func (s *search) doubt(launches []launch) string {
	electing := filter(s.nearby, (*Program).elects)
	for _, l := range launches {
		isOwn := s.isMainImage(l)
		passesElectionFlag := slices.ContainsFunc(flagNames(l.Args), election.NamesElection)
		named := s.namedByBinary(l)
		switch {
		case s.claim == foreign || len(electing) == 0:
		case len(named) > 0:
			if slices.ContainsFunc(named, func(p *Program) bool { return p != nil && p.elects() && s.looksLikeOperator(l, p) }) {
				return unsure(s.image, electing)
			}
		case l.Stuck:
			if s.mentions(l, electing) || l.Script == "" && isOwn || len(filter(s.namedByImage(), (*Program).elects)) > 0 && l.Script == "" {
				return s.doubtInWrapper(l)
			}
		case l.hidesArgs && s.mentions(l, electing):
			return unsure(s.image, electing)
		case l.Binary != "" && !s.mayBeOwn(l):
			if s.mentions(l, electing) {
				return s.doubtInWrapper(l)
			}
			if isOwn && passesElectionFlag {
				return unsure(s.image, electing)
			}
		case isOwn, len(filter(s.namedByImage(), (*Program).elects)) > 0, s.claim == placeholder && s.looksLikeOperator(l, electing[0]), passesElectionFlag && l.image == nil:
			return unsure(s.image, electing)
		}
	}
	return ""
}

// doubtInEdition is for an image such as shop-pro, which no recipe makes and which may be built on the project's own.
func (s *search) doubtInEdition(l launch) string {
	electing := filter(s.nearby, (*Program).elects)
	namesProgram := len(s.namedByImage()) > 0 || len(s.namedByBinary(l)) > 0
	if s.claim != sibling || l.image != nil || len(electing) == 0 || namesProgram || l.Binary != "" && !s.mayBeOwn(l) {
		return ""
	}
	// The chart itself takes the container for the project's, not for one of its parts.
	if name := s.workload.Name; !s.project.isAllOf(strings.Replace(name, helm.ReleaseName, "", 1)) {
		return ""
	}
	return unsure(s.image, electing)
}

// mentions reports whether the script or the arguments of a wrapper name one of some programs.
func (s *search) mentions(l launch, programs []*Program) bool {
	text := l.Script
	for _, word := range l.Args {
		if !strings.HasPrefix(word.Text, "-") {
			text += " " + word.Text
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		if strings.Contains(text, "$"+name) || strings.Contains(text, "${"+name) {
			text += " " + l.Env[name]
		}
	}
	previous := ""
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" \t\n\"'`;&|()", c) }) {
		name, isCommand := path.Base(word), strings.HasPrefix(word, "/") || strings.HasPrefix(word, "./") || previous == "exec"
		if previous = word; !isCommand && isCommon(name) || strings.ContainsAny(word, "=$") && !isCommand {
			continue
		}
		for _, p := range s.called(name, s.nearby) {
			if slices.Contains(programs, p) {
				return true
			}
		}
		if isCommand && (name == "manager" || s.project.isIn(name) && s.project.isAllOf(name)) && len(s.called(name, s.nearby)) == 0 {
			return true
		}
	}
	return false
}

func (s *search) doubtInWrapper(l launch) string {
	return fmt.Sprintf("lelint cannot tell what %s runs; run the program directly, or end the script with one exec of it", path.Base(l.Binary))
}

func unsure(i image, programs []*Program) string {
	return fmt.Sprintf("it may run %s, but nothing says so; %s", namesOf(programs), mapItByHand(i, programs[0]))
}

func mapItByHand(i image, p *Program) string {
	if _, literal := expand(i.path, nil); !literal || i.path == "" {
		return "give the container a command, or an image that the programs setting maps to a main package"
	}
	return fmt.Sprintf("map its image to a main package, or to none, as in -programs %s=./%s", i.path, strings.TrimPrefix(p.Package.Folder, "."))
}

// namesOf lists some programs, or the first few.
func namesOf(programs []*Program) string {
	const most = 3
	var names []string
	for _, p := range programs {
		if !slices.Contains(names, p.Name()) {
			names = append(names, p.Name())
		}
	}
	if len(names) > most {
		names = append(names[:most-1], "another program that elects")
	}
	return strings.Join(names, " or ")
}

// doubt returns why the rules cannot judge a match in full, or "".
func (d *Deployment) doubt() string {
	if len(d.Sites) == 0 && !d.mayRunOthers && d.Complete || len(undefinedArg(d)) > 0 {
		return ""
	}
	hidden := slices.IndexFunc(d.texts(), func(text string) bool { return text == symbolic.HiddenArg })
	switch {
	case len(d.Sites) == 0 && !d.mayRunOthers && len(d.Command) > 0:
		return ""
	case d.hidesArgs:
		return "the image's entry script may change the arguments; end it with one exec of the program, or give the container a command"
	case !d.Complete && hidden >= 0 && d.words[hidden].Value == helm.Unknown:
		return "an overlay that does not build, or a value that is not known, may add arguments; check the final manifests with -manifests"
	case !d.Complete && hidden >= 0:
		word := strings.NewReplacer(recipe.Unknown, "…", helm.Unknown, "…").Replace(d.words[hidden].Value)
		return fmt.Sprintf("the argument %q is not known, and may be a flag; write the flags out, or check the final manifests with -manifests", word)
	case !d.Complete:
		return fmt.Sprintf("lelint cannot tell how %s reads its arguments; write each as --flag=value", d.Program.Name())
	case len(d.Sites) == 0 && len(d.Words) > 0:
		return fmt.Sprintf("lelint cannot tell whether the argument %q selects a mode of %s that elects; check its election by hand", d.Words[0], d.Program.Name())
	case len(d.Sites) == 0:
		return fmt.Sprintf("%s picks its mode from the command line, which is not known; give the container a command", d.Program.Name())
	case mistyped(d):
		return fmt.Sprintf("an election argument goes to a flag of %s that is not in view; check its spelling", d.Program.Name())
	}
	return ""
}
