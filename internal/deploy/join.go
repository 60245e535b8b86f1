package deploy

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/lelint/lelint/internal/manifest"
)

// A Repository is what containers are matched to.
type Repository struct {
	Programs []*Program
	// Files holds what lies in Root. Recipes are read from it, in and around Dir. It may be nil.
	Files     fs.FS
	Root, Dir string
	Mappings  []Mapping
	// Covers reports whether Programs has all the commands in the folder of a manifest. If it is nil, it has.
	Covers func(file string) bool

	once    sync.Once
	recipes *library
}

// prepare reads the recipes, which waits for the first container.
func (r *Repository) prepare() {
	r.once.Do(func() {
		for _, p := range r.Programs {
			p.placeIn(r.Root)
		}
		r.recipes = r.readRecipes()
	})
}

// A Mapping is the user's word on what an image runs.
type Mapping struct {
	// Image is a reference without a tag, or its last elements. Command, unless empty, narrows it to one binary.
	Image, Command string
	// Program is nil for one that is not to be judged.
	Program *Program
}

func (m Mapping) fits(i image, binary string) bool {
	wanted := parseImage(m.Image).path
	return (i.path == wanted || strings.HasSuffix(i.path, "/"+wanted)) && (m.Command == "" || path.Base(m.Command) == path.Base(binary))
}

func (m Mapping) isNarrowerThan(other Mapping) bool {
	if (m.Command == "") != (other.Command == "") {
		return m.Command != ""
	}
	return len(m.Image) > len(other.Image)
}

// Join returns the containers that surely run a program which has an election site, and those that may and cannot be judged.
func Join(bundles []*manifest.Bundle, repository *Repository) (deployments []*Deployment, unjudged []Unjudged) {
	// A chart's variants, and the overlays of a base, repeat their containers.
	listed := map[manifest.Position]bool{}
	list := func(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container, why string) {
		entry := newUnjudged(bundle, workload, container, why)
		if !listed[entry.Pos] && (bundle.Variant == nil || !listed[container.Name.Pos]) {
			unjudged = append(unjudged, entry)
		}
		if listed[entry.Pos] = true; bundle.IsChart {
			listed[container.Name.Pos] = true
		}
	}
	var guesses []*Deployment
	for _, bundle := range bundles {
		found := len(deployments) + len(guesses)
		var ifNoOther []func()
		for _, workload := range bundle.Workloads {
			for i := range workload.Containers {
				container := &workload.Containers[i]
				m := repository.newSearch(bundle, workload, container).run()
				d, doubt := m.settle(bundle, workload, container)
				switch {
				case d != nil && m.isGuess:
					guesses = append(guesses, d)
				case d != nil:
					deployments = append(deployments, d)
				case doubt != "":
					list(bundle, workload, container, doubt)
				case m.remoteDoubt != "":
					ifNoOther = append(ifNoOther, func() { list(bundle, workload, container, m.remoteDoubt) })
				}
			}
		}
		if bundle.IsChart && found == len(deployments)+len(guesses) {
			for _, listIt := range ifNoOther {
				listIt()
			}
		}
	}
	sure := deployments
	for _, guess := range guesses {
		// An image of another name is still the program's if nothing else could be.
		rivals := guess.rivalImages(slices.Concat(sure, guesses))
		if len(rivals) == 0 {
			deployments = append(deployments, guess)
		} else if !slices.ContainsFunc(guess.rivalImages(sure), func(i image) bool { return !i.unnamed }) {
			list(guess.Bundle, guess.Workload, guess.Container, unsure(parseImage(guess.Container.Image.Value), []*Program{guess.Program}))
		}
	}
	for _, d := range deployments {
		if doubt := d.doubt(); doubt != "" {
			list(d.Bundle, d.Workload, d.Container, doubt)
		}
	}
	return deployments, unjudged
}

// rivalImages returns the other images that some deployments take for the same program.
func (d *Deployment) rivalImages(others []*Deployment) (images []image) {
	own := parseImage(d.Container.Image.Value)
	for _, other := range others {
		// A kustomization may have renamed the image of the same container.
		if i := parseImage(other.Container.Image.Value); other.Program == d.Program && i.name != own.name && other.Container.Name.Pos != d.Container.Name.Pos {
			images = append(images, i)
		}
	}
	return images
}

// settle returns the deployment for a match if all its candidates get the same verdict, or else the reason why it is not judged.
func (m match) settle(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container) (*Deployment, string) {
	var all []*Deployment
	var programs []*Program
	isIdle := false // a candidate does not elect
	for i, c := range m.candidates {
		if slices.ContainsFunc(m.candidates[:i], c.equals) {
			continue
		}
		programs = append(programs, c.program)
		if !c.program.elects() {
			isIdle = true
		} else if d := newDeployment(bundle, workload, container, c); d.isAnotherProgram() {
			isIdle = true
		} else {
			all = append(all, d)
		}
	}
	if len(all) == 0 {
		return nil, m.doubt
	}
	first := all[0]
	if !isIdle && !slices.ContainsFunc(all[1:], func(other *Deployment) bool { return !agree(first, other) }) {
		first.rivals = all[1:]
		return first, ""
	}
	if !slices.ContainsFunc(programs, func(p *Program) bool { return p != first.Program }) {
		return nil, fmt.Sprintf("the Dockerfiles that may make its image start %s in different ways; give the container a command", first.Program.Name())
	}
	return nil, fmt.Sprintf("it may run %s, whose verdicts differ; %s", namesOf(programs), mapItByHand(parseImage(container.Image.Value), first.Program))
}

func (c candidate) equals(other candidate) bool {
	return c.program == other.program && c.hidesArgs == other.hidesArgs && c.OpenEnv == other.OpenEnv &&
		path.Base(c.Binary) == path.Base(other.Binary) && slices.Equal(c.Args, other.Args) && maps.Equal(c.Env, other.Env)
}
