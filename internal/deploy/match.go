package deploy

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/manifest"
)

// match returns the program that a container runs, or nil if that is not sure.
// whole says that no command near the manifest is missing from programs.
func match(workload *manifest.Workload, container *manifest.Container, programs []*Program, whole bool) *Program {
	command := commandName(container)
	if slices.Contains([]string{"sh", "bash", "ash", "env", "tini", "dumb-init"}, command) || path.Ext(command) == ".sh" {
		return nil
	}
	image := parseImage(container.Image.Value)
	// A name of its own says which program it is, wherever the manifest lies.
	name := command
	if isGeneric(name) {
		name = image.name
	}
	if named := filter(programs, func(p *Program) bool { return !isGeneric(name) && p.isCalled(name) }); len(named) == 1 {
		if p := named[0]; p.Main == nil || (image.belongsTo(p) || name == command) && overlap(container, p).plausible() {
			return p
		}
	}
	nearby := nearest(programs, workload.Pos.File)
	candidates := filter(nearby, func(p *Program) bool {
		return p.Main != nil && overlap(container, p).plausible() && (image.belongsTo(p) || image.unnamed)
	})
	if named := filter(candidates, func(p *Program) bool { return command != "" && p.isCalled(command) }); len(named) == 1 {
		return named[0]
	}
	slices.SortStableFunc(candidates, func(a, b *Program) int { return overlap(container, b).known - overlap(container, a).known })
	if len(candidates) == 0 {
		return nil
	}
	best, known := candidates[0], overlap(container, candidates[0]).known
	if len(candidates) > 1 && overlap(container, candidates[1]).known == known {
		return nil
	}
	onlyOne := whole && len(nearby) == 1
	itsImage := image.unnamed || strings.EqualFold(image.name, lastName(best.modulePath())) || best.isCalled(image.name)
	onlyElecting := whole && len(filter(nearby, func(p *Program) bool { return p.Main != nil })) == 1
	looksLikeIt := known == 1 || itsImage && (command != "" || !image.unnamed || container.Name.Value == "manager")
	if known >= 2 || onlyElecting && overlap(container, best).elects || onlyOne && isGeneric(command) && looksLikeIt {
		return best
	}
	return nil
}

// onlyCandidate returns the one program near a manifest, or the one that the
// command is named for, if the container looks like an operator and passes no
// flag that the program lacks.
func onlyCandidate(workload *manifest.Workload, container *manifest.Container, programs []*Program) *Program {
	nearby := nearest(programs, workload.Pos.File)
	if len(nearby) > 1 {
		nearby = filter(nearby, func(p *Program) bool { return p.Name() == commandName(container) })
	}
	if len(nearby) != 1 || nearby[0].Main == nil {
		return nil
	}
	p, name := nearby[0], cmp.Or(commandName(container), container.Name.Value)
	if (isGeneric(name) || p.isCalled(name)) && overlap(container, p).foreign == 0 && (len(container.Command) > 0 || name == "manager" || overlap(container, p).known > 0) {
		return p
	}
	return nil
}

func filter(programs []*Program, keep func(*Program) bool) []*Program {
	return slices.DeleteFunc(slices.Clone(programs), func(p *Program) bool { return !keep(p) })
}

// isGeneric reports whether a binary or image of this name could be anybody's.
func isGeneric(name string) bool {
	return slices.Contains([]string{"", "manager", "controller", "operator", "controller-manager", "main", "app", "server"}, name)
}

func (p *Program) isCalled(name string) bool {
	// A cmd/manager is usually shipped under the name of its repository.
	return strings.EqualFold(name, p.Name()) || slices.Contains(p.recipes().binaries, name) ||
		isGeneric(p.Name()) && strings.EqualFold(name, lastName(p.modulePath()))
}

// nearest returns the programs in the closest folder above a manifest that has
// any. Tools and test helpers count only for manifests that lie among them.
func nearest(programs []*Program, file string) []*Program {
	aside := func(p *Program, dir string) bool {
		rest, _ := filepath.Rel(dir, p.dir)
		return slices.ContainsFunc(strings.Split(filepath.ToSlash(rest), "/"), isAside)
	}
	for dir := filepath.Dir(file); file != manifest.Stdin && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		below := filter(programs, func(p *Program) bool {
			return p.isIn(dir) && !aside(p, dir)
		})
		if len(below) > 0 {
			return below
		}
	}
	return filter(programs, func(p *Program) bool { return !aside(p, p.moduleDir) })
}

// An image is a container image's reference, without registry and tag.
type image struct {
	path, name string
	// unnamed is set for a placeholder, and for a scaffold's "controller".
	unnamed bool
}

func parseImage(reference string) image {
	full := regexp.MustCompile(`(:[^/]*)?(@.*)?$`).ReplaceAllString(reference, "")
	name := path.Base(full)
	_, literal := expand(name, nil)
	placeholder := !literal || name == strings.ToUpper(name)
	return image{path: full, name: name, unnamed: placeholder || full == name && isGeneric(name)}
}

// belongsTo reports whether the image is named for the program or its repository.
func (i image) belongsTo(p *Program) bool {
	squeeze := func(name string) string { return strings.Join(election.Words(strings.ReplaceAll(name, "/", " ")), "") }
	for _, name := range []string{p.Name(), lastName(p.modulePath())} {
		if !isGeneric(name) && strings.Contains(squeeze(i.path), squeeze(name)) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// flagOverlap counts the container's flags that a program defines, and those that it does not.
type flagOverlap struct {
	known, foreign int
	elects         bool // one of the known is for election
	open           bool // the program has flags that are not in view
}

func overlap(container *manifest.Container, p *Program) flagOverlap {
	o := flagOverlap{open: p.Main.CommandLine.Opaque}
	_, args := commandWords(container)
	for _, word := range args {
		name, _, _ := strings.Cut(word.Value, "=")
		if !strings.HasPrefix(name, "-") {
			continue
		}
		switch name = strings.TrimLeft(name, "-"); {
		case p.flag(name) != nil || p.flag(strings.ReplaceAll(name, "_", "-")) != nil:
			o.known++
			o.elects = o.elects || election.NamesElection(name)
		// A wrong election flag is what is looked for, and libraries add the others.
		case !election.NamesElection(name) && len(name) > 1 && !containsAny(name, "zap-", "log", "kubeconfig", "feature-gates"):
			o.foreign++
		}
	}
	return o
}

func (o flagOverlap) plausible() bool { return o.foreign <= max(o.known, 1) || o.open }
