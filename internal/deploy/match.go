package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/recipe"
)

// A search weighs the evidence on one container.
type search struct {
	*Repository
	*library
	workload  *manifest.Workload
	container *manifest.Container
	// given is the container in the terms of package recipe.
	given recipe.Container
	image image
	claim claim
	// isPublished is set if a recipe names the image.
	isPublished bool

	// nearby are the programs in home, the closest folder above the manifest that has any.
	nearby  []*Program
	home    string
	project project
	// isWhole is set if no command near the manifest is out of view.
	isWhole bool
}

// A launch is one way in which a container may start.
type launch struct {
	recipe.Process
	// image is nil if no recipe is known for it.
	image *builtImage
	// hidesArgs is set if an entry script that was not understood comes in front of Args.
	hidesArgs bool
}

// A candidate is a program that a container may run.
type candidate struct {
	launch
	program *Program
}

// A match is the result of a search. With no candidates and no doubt, the container is someone else's.
type match struct {
	candidates []candidate
	// isGuess is set if the image has another name than the program, so that only the lack of a better one makes it the program's.
	isGuess bool
	// doubt is the reason for not judging a container that may run a program which elects.
	doubt string
	// remoteDoubt is one that counts only in a chart where nothing else runs a program.
	remoteDoubt string
}

func (r *Repository) newSearch(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container) *search {
	r.prepare()
	s := &search{
		Repository: r, library: r.recipes, workload: workload, container: container, given: asGiven(bundle, workload, container),
		image: parseImage(container.Image.Value), isWhole: r.Covers == nil || r.Covers(workload.Pos.File),
	}
	s.nearby, s.home = r.nearest(workload.Pos.File)
	s.project = outerProject(s.nearby)
	s.claim = s.project.claimOn(s.image)
	return s
}

// nearest returns the closest folder above a manifest that has programs, with those.
// Tools and test helpers count only for manifests that lie among them.
func (r *Repository) nearest(file string) ([]*Program, string) {
	aside := func(p *Program, dir string) bool {
		rest, _ := filepath.Rel(dir, p.dir)
		return slices.ContainsFunc(strings.Split(filepath.ToSlash(rest), "/"), isAside)
	}
	for dir := filepath.Dir(file); file != manifest.Stdin && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if below := filter(r.Programs, func(p *Program) bool { return isWithin(p.dir, dir) && !aside(p, dir) }); len(below) > 0 {
			return below, dir
		}
	}
	return filter(r.Programs, func(p *Program) bool { return !aside(p, p.moduleDir) }), r.Root
}

func (s *search) run() match {
	if program, isStated := s.stated(); isStated {
		return s.matchStated(program)
	}
	var launches []launch
	for _, i := range s.fittingImages() {
		launches = append(launches, s.launchOf(i))
	}
	if len(launches) == 0 {
		launches = []launch{s.launchOf(nil)}
	}
	var candidates []candidate
	for _, l := range launches {
		for _, p := range s.programsOf(l) {
			candidates = append(candidates, s.withImage(candidate{l, p})...)
		}
	}
	if candidates = s.narrow(candidates); len(candidates) > 0 {
		return match{candidates: candidates}
	}
	if p := s.guess(launches[0]); p != nil {
		return match{candidates: s.withImage(candidate{launches[0], p}), isGuess: true}
	}
	return match{doubt: s.doubt(launches), remoteDoubt: s.doubtInEdition(launches[0])}
}

// stated returns the program that the user or the reference itself gives for the image. It is nil for one that is not in view.
func (s *search) stated() (program *Program, isStated bool) {
	var best *Mapping
	for i, m := range s.Mappings {
		if m.fits(s.image, s.launchOf(nil).Binary) && (best == nil || m.isNarrowerThan(*best)) {
			best = &s.Mappings[i]
		}
	}
	if best != nil {
		return best.Program, true
	}
	// ko's references are import paths, and it can publish an image under its own.
	for _, p := range slices.Concat(s.nearby, s.Programs) {
		// They once had no scheme. But the path of a whole module is also a usual name for an image with anything in it.
		isBare := s.image.path == p.Package.Path && p.Package.Folder != "."
		if strings.Contains(p.Package.Path, "/") && (isBare || strings.HasSuffix(s.image.path, "/"+p.Package.Path)) && s.isNamedByPath(p) {
			return p, true
		}
	}
	if relative, isKo := strings.CutPrefix(s.image.path, "ko://"); isKo {
		named := filter(s.nearby, func(p *Program) bool { return p.Package.Folder == path.Clean(relative) })
		if len(named) == 1 {
			return named[0], true
		}
		return nil, true
	}
	return nil, false
}

// isNamedByPath reports whether an image that ends in the import path of a program is ko's, and holds nothing else.
func (s *search) isNamedByPath(p *Program) bool {
	host, _, _ := strings.Cut(p.Package.Path, "/")
	return strings.HasPrefix(s.image.path, "ko://") || strings.Contains(host, ".")
}

func (s *search) matchStated(program *Program) match {
	if program == nil || !program.elects() {
		return match{}
	}
	s.claim, s.isPublished = own, true
	launches := []launch{s.launchOf(nil)}
	if images := s.published(); len(images) > 0 {
		launches = nil
		for _, i := range images {
			launches = append(launches, s.launchOf(i))
		}
	}
	var m match
	for _, l := range launches {
		switch named := s.namedByBinary(l); {
		case l.Stuck:
			return match{doubt: s.doubtInWrapper(l)}
		// The image may hold more than the program that it is mapped to.
		case len(s.container.Command) > 0 && len(named) > 0 && !slices.Contains(named, program):
			for _, p := range named {
				m.candidates = append(m.candidates, candidate{l, p})
			}
		case strings.HasPrefix(s.image.path, "ko://"):
			m.candidates = append(m.candidates, candidate{l, program})
		default:
			m.candidates = append(m.candidates, s.withImage(candidate{l, program})...)
		}
	}
	return m
}

// launchOf returns how the container starts in an image, which may be nil.
func (s *search) launchOf(i *builtImage) launch {
	l := launch{image: i}
	if i == nil {
		l.Process = recipe.Start(nil, s.given)
	} else {
		l.Process = recipe.Start(i.Image, s.given)
	}
	if l.Stuck && len(s.container.Command) == 0 && i != nil && !i.handsOver(s.given) {
		stuck := l.Process
		l.Process, l.hidesArgs = recipe.Start(nil, s.given), true
		l.Env, l.Script = stuck.Env, stuck.Script
	}
	isProgram := func(word recipe.Word) bool { return len(s.called(path.Base(word.Text), s.Programs)) > 0 }
	switch dashes := slices.IndexFunc(l.Args, func(w recipe.Word) bool { return w.Text == "--" }); {
	// A wrapper that is not known may set any variable.
	case dashes >= 0 && dashes+1 < len(l.Args) && isProgram(l.Args[dashes+1]) && !isProgram(recipe.Word{Text: l.Binary}):
		l.Binary, l.Args, l.OpenEnv, l.Stuck = l.Args[dashes+1].Text, l.Args[dashes+2:], true, false
	case l.Binary == "" && len(l.Args) > 0 && s.isOnlyABinary(l.Args[0].Text):
		l.Binary, l.Args = l.Args[0].Text, l.Args[1:]
	}
	return l
}

// handsOver reports whether the image's entry point is understood, so that what is not comes from the container.
func (i *builtImage) handsOver(c recipe.Container) bool {
	const probe = "/probe"
	return len(c.Args) > 0 && recipe.Start(i.Image, recipe.Container{Args: []string{probe}, Env: c.Env}).Binary == probe
}

// isOnlyABinary reports whether a first argument is the name of a program, and of no subcommand.
func (s *search) isOnlyABinary(word string) bool {
	isSubcommand := func(p *Program) bool { return p.elects() && slices.Contains(p.Main.CommandLine.Subcommands, word) }
	name := path.Base(word)
	return !isCommon(name) && !strings.HasPrefix(word, "-") && !slices.ContainsFunc(s.nearby, isSubcommand) &&
		(len(s.called(name, s.nearby)) > 0 || s.project.isIn(name) && s.project.isAllOf(name))
}

// withImage completes a candidate that was found without a recipe, where the image chooses what runs.
func (s *search) withImage(c candidate) (all []candidate) {
	if c.image != nil || len(s.container.Command) > 0 || !c.program.elects() {
		return []candidate{c}
	}
	var unnamed []candidate
	for _, i := range s.imagesWhere(func(i *builtImage) bool { return i.isShipped }) {
		l := s.launchOf(i)
		if named := s.namedByBinary(l); slices.Contains(named, c.program) {
			all = append(all, candidate{l, c.program})
		} else if len(named) == 0 && isWithin(i.file, s.home) && len(s.label(i)) == 0 && (l.hidesArgs || l.Binary != "" && s.mayBeOwn(l)) {
			unnamed = append(unnamed, candidate{l, c.program})
		}
	}
	switch {
	case len(all) > 0:
		return all
	case len(unnamed) > 0:
		return unnamed
	}
	return []candidate{c}
}
