package deploy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/recipe"
)

// This file says which programs each kind of evidence points to.

// programsOf returns the programs that the strongest evidence on a launch points to.
func (s *search) programsOf(l launch) []*Program {
	if l.Stuck {
		return nil
	}
	if named := s.namedByBinary(l); len(named) > 0 {
		// A nil one is built from the repository, but is not in view.
		return filter(named, func(p *Program) bool { return p != nil && s.admits(l, p) })
	}
	if l.Binary != "" && !s.mayBeOwn(l) {
		return s.byFlags(l)
	}
	// The project's main image may hold several programs, so there the name of the binary says more.
	byImage, byCommon := s.namedByImage(), s.namedByCommonBinary(l)
	if s.claim == own && s.project.isAllOf(s.image.name) && len(byCommon) > 0 || len(byImage) == 0 {
		byImage = byCommon
	}
	if len(byImage) > 0 {
		return filter(byImage, func(p *Program) bool { return overlap(l, p).isPlausible() && s.looksLikeOperator(l, p) })
	}
	if named := s.byFlags(l); len(named) > 0 {
		return named
	}
	return s.byElimination(l)
}

// admits reports whether the image and the flags agree with a program that the binary is named for.
func (s *search) admits(l launch, p *Program) bool {
	switch name := path.Base(l.Binary); {
	case s.claim == own && (s.isPublished || !isCommon(name)):
		return true
	case !s.looksLikeOperator(l, p):
		return false
	case s.claim == foreign && isCommon(name):
		return false
	}
	return overlap(l, p).isPlausible()
}

// called returns those of some programs that go by a name: that of a recipe's binary, of their folder, or PROJECT-FOLDER.
func (s *search) called(name string, among []*Program) []*Program {
	if built := filter(among, func(p *Program) bool { return slices.Contains(s.builtAs[name], p) }); len(built) > 0 {
		return built
	}
	words := squeezed(wordsOf(name))
	byFolder := func(isIt func(folder string) bool) []*Program {
		return filter(among, func(p *Program) bool { return words != "" && slices.ContainsFunc(p.folderNames(), isIt) })
	}
	if named := byFolder(func(folder string) bool { return strings.EqualFold(folder, name) }); len(named) > 0 {
		return named
	}
	if !s.project.isIn(name) {
		return nil
	}
	rest := squeezed(s.project.rest(name))
	return byFolder(func(folder string) bool {
		return squeezed(wordsOf(folder)) == words || rest != "" && squeezed(s.project.rest(folder)) == rest
	})
}

// namedByBinary returns the programs that the image builds the binary from, or else that a name of its own points to.
func (s *search) namedByBinary(l launch) []*Program {
	if l.Binary == "" || l.Stuck {
		return nil
	}
	names := []string{path.Base(l.Binary)}
	if l.image != nil {
		binary := l.image.Binary(l.Binary)
		// One Dockerfile may build any program, by an argument that is not in view.
		if p := s.byFolder[binary.Package]; binary.Package != "" && (p == nil || s.isPublished || slices.Contains(s.nearby, p)) {
			return []*Program{p}
		}
		names = []string{binary.Name, names[0]}
	}
	for _, name := range slices.DeleteFunc(names, isCommon) {
		for _, among := range [][]*Program{s.nearby, s.Programs} {
			if named := s.called(name, among); len(named) > 0 {
				return named
			}
		}
		if named := filter(s.nearby, func(p *Program) bool { return p.answersTo(name) }); len(named) > 0 {
			return named
		}
	}
	return nil
}

// answersTo reports whether the program gets to an election under a name, and not under any other.
func (p *Program) answersTo(name string) bool {
	for _, site := range p.Sites {
		inputs := election.Unconfigured()
		_, must := site.Route.Follows(p.Main.Graph, []string{name}, inputs)
		if otherwise, _ := site.Route.Follows(p.Main.Graph, []string{"?"}, inputs); must && !otherwise {
			return true
		}
	}
	return false
}

// mayBeOwn reports whether a binary that is named for no program could still be one.
func (s *search) mayBeOwn(l launch) bool {
	name := path.Base(l.Binary)
	if isGeneric(name) || isCommon(name) && len(s.called(name, s.nearby)) > 0 || s.project.isIn(name) && s.project.isAllOf(name) {
		return true
	}
	return l.image != nil && l.image.Binary(l.Binary).Added && l.image.runsByDefault(l.Binary)
}

// namedByCommonBinary returns the programs near the manifest that a binary such as /manager may be.
func (s *search) namedByCommonBinary(l launch) []*Program {
	if l.Binary == "" || s.claim != own && s.claim != placeholder {
		return nil
	}
	name := path.Base(l.Binary)
	if l.image != nil {
		if named := s.called(l.image.Binary(l.Binary).Name, s.nearby); len(named) > 0 {
			return named
		}
	}
	return s.called(name, s.nearby)
}

// namedByImage returns the programs that the image is named for. For a placeholder, the container or the workload may be.
func (s *search) namedByImage() []*Program {
	if s.claim == placeholder {
		for _, name := range []string{s.container.Name.Value, s.workload.Name} {
			if named := s.namedWithRole(name); len(named) > 0 && !s.project.isAllOf(name) {
				return named
			}
		}
		return nil
	}
	name := withoutHash(s.image.name)
	if s.claim == foreign && isCommon(name) {
		return nil
	}
	if named := s.called(name, s.nearby); len(named) > 0 {
		return named
	}
	if named := s.called(name, s.Programs); len(named) > 0 && !isCommon(name) {
		return named
	}
	if s.claim == foreign {
		return nil
	}
	return s.namedWithRole(name)
}

// withoutHash removes the digest of the import path that ko adds to a name.
func withoutHash(name string) string {
	const digits = 32
	if dash := len(name) - digits - 1; dash > 0 && name[dash] == '-' && strings.Trim(name[dash+1:], "0123456789abcdef") == "" {
		return name[:dash]
	}
	return name
}

// namedWithRole returns the programs near the manifest whose names differ from one only in the project and a role: cmd/cache for shop-cache-controller.
func (s *search) namedWithRole(name string) []*Program {
	rest := s.project.rest(name)
	telling := squeezed(without(rest, isRole))
	fits := func(folder string) bool {
		own := s.project.rest(folder)
		return telling != "" && hasAll(rest, own) && squeezed(without(own, isRole)) == telling
	}
	return filter(s.nearby, func(p *Program) bool { return slices.ContainsFunc(p.folderNames(), fits) })
}

// byFlags returns the programs that have several of the flags, in an image that is the project's.
func (s *search) byFlags(l launch) []*Program {
	if s.claim != own && s.claim != placeholder {
		return nil
	}
	return filter(s.nearby, func(p *Program) bool {
		o := overlap(l, p)
		// Under a name that is not the project's, a few flags in common may be those of any scaffold.
		return o.known >= 2 && o.isPlausible() && (l.Binary == "" || s.mayBeOwn(l) || o.foreign == 0 && s.claim == own)
	})
}

// byElimination returns the programs that the project's main image can run, where nothing names one.
func (s *search) byElimination(l launch) []*Program {
	if !s.isWhole || s.claim != placeholder && !s.isMainImage(l) {
		return nil
	}
	fitting := filter(s.nearby, func(p *Program) bool { return overlap(l, p).isPlausible() && s.looksLikeOperator(l, p) })
	if electing := filter(fitting, func(p *Program) bool { return overlap(l, p).elects }); len(electing) > 0 {
		return electing
	}
	if len(s.nearby) == 1 {
		return fitting
	}
	if !s.project.isAllOf(s.image.name) && s.claim == own {
		return nil
	}
	// The main image is for the program that is called nothing more than the project's operator.
	return filter(fitting, func(p *Program) bool {
		return slices.ContainsFunc(p.folderNames(), s.project.isAllOf) && !s.isShippedOtherwise(l, p)
	})
}

// isMainImage reports whether the image is named for the project alone, or is one of its recipes' that runs something like a /manager.
func (s *search) isMainImage(l launch) bool {
	return s.claim == own && s.project.isAllOf(s.image.name) || s.isPublished && l.Binary != "" && isGeneric(path.Base(l.Binary))
}

// isShippedOtherwise reports whether the recipes make an image for a program, and none has the binary of a launch.
func (s *search) isShippedOtherwise(l launch, p *Program) bool {
	if l.image != nil || l.Binary == "" {
		return false
	}
	return slices.ContainsFunc(s.images, func(i *builtImage) bool {
		usual := launch{Process: recipe.Start(i.Image, recipe.Container{}), image: i}
		return i.isShipped && slices.Contains(s.namedByBinary(usual), p) && !i.Binary(l.Binary).Added
	})
}

// looksLikeOperator reports whether anything but a placeholder ties the container to the project.
func (s *search) looksLikeOperator(l launch, p *Program) bool {
	name := s.container.Name.Value
	isNamedSo := slices.Contains([]string{"manager", "controller", "operator"}, name) || s.project.isIn(name) && s.project.isAllOf(name)
	namesBinary := len(s.container.Command) > 0 || len(s.container.Args) > 0 && s.container.Args[0].Value == l.Binary
	return s.claim != placeholder || namesBinary || isNamedSo || overlap(l, p).known > 0 || slices.Contains(s.namedByImage(), p)
}

// guess returns the one program that a container could run if its image, of another name, is the project's after all.
func (s *search) guess(l launch) *Program {
	if !s.isWhole || l.Stuck || l.image != nil || s.claim != foreign && s.claim != sibling {
		return nil
	}
	programs, plain := s.nearby, s.plainImages()
	name := s.container.Name.Value
	if l.Binary != "" {
		name = path.Base(l.Binary)
	}
	if named := s.called(name, programs); len(named) > 0 && l.Binary != "" {
		programs = named
	}
	// An image may be called what the project's only recipe calls its binary.
	isEntry := func(i *builtImage) bool {
		return i.runsByDefault(s.image.name) || l.Binary != "" && i.runsByDefault(l.Binary)
	}
	if len(programs) != 1 || !programs[0].elects() {
		return nil
	}
	p := programs[0]
	if o := overlap(l, p); o.foreign > 0 && (!o.isPlausible() || !o.elects || len(s.called(s.image.name, programs)) == 0) {
		return nil
	}
	isNamedSo := isGeneric(name) || len(s.called(name, programs)) > 0 || s.project.isIn(name) && s.project.isAllOf(name)
	if slices.ContainsFunc(plain, isEntry) || isNamedSo && (l.Binary != "" || name == "manager" || overlap(l, p).known > 0) {
		return p
	}
	return nil
}

// narrow keeps the candidates that the flags, and then the place of the manifest, speak for.
func (s *search) narrow(candidates []candidate) []candidate {
	keepBest := func(score func(candidate) int) {
		best := 0
		for _, c := range candidates {
			best = max(best, score(c))
		}
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return score(c) < best })
	}
	keepIf := func(test func(candidate) bool) {
		if slices.ContainsFunc(candidates, test) {
			candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !test(c) })
		}
	}
	keepIf(func(c candidate) bool { return slices.Contains(s.nearby, c.program) })
	if named := s.namedByImage(); !s.project.isIn(s.image.name) || !s.project.isAllOf(s.image.name) {
		keepIf(func(c candidate) bool { return slices.Contains(named, c.program) })
	}
	keepIf(func(c candidate) bool { return overlap(c.launch, c.program).elects })
	keepBest(func(c candidate) int {
		// The flags of a program that does not elect are not in view, and it may well have one of them too.
		if known := overlap(c.launch, c.program).known; known > 1 {
			return known
		}
		return 0
	})
	keepIf(func(c candidate) bool { return c.image == nil || len(s.label(c.image)) == 0 })
	return candidates
}

// flagOverlap counts the container's flags that a program defines, and those that it does not.
type flagOverlap struct {
	known, foreign int
	elects         bool // one of the known is for election
	open           bool // the program has flags that are not in view
}

func overlap(l launch, p *Program) flagOverlap {
	if !p.elects() {
		return flagOverlap{open: true}
	}
	o := flagOverlap{open: p.Main.CommandLine.Opaque}
	for _, name := range flagNames(l.Args) {
		switch {
		case cmp.Or(p.flag(name), p.flag(strings.ReplaceAll(name, "_", "-"))) != nil:
			o.known++
			o.elects = o.elects || election.NamesElection(name)
		// A wrong election flag is what is looked for, and libraries add the others.
		case !election.NamesElection(name) && len(name) > 1 && !containsAny(name, "zap-", "log", "kubeconfig", "feature-gates"):
			o.foreign++
		}
	}
	return o
}

func (o flagOverlap) isPlausible() bool { return o.foreign <= max(o.known, 1) || o.open }

func flagNames(args []recipe.Word) (names []string) {
	for _, word := range args {
		if name, _, _ := strings.Cut(word.Text, "="); strings.HasPrefix(name, "-") {
			names = append(names, strings.TrimLeft(name, "-"))
		}
	}
	return names
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
