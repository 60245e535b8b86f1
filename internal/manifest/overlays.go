package manifest

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/lelint/lelint/internal/helm"
)

// These match a field as a key or in a JSON pointer, or at the end of a replacement's path.
var (
	setsArguments = regexp.MustCompile(`\b(args|command|env|envFrom)["']?:|/(args|command|env|envFrom)\b|\.(args|command|env)\.`)
	setsRollout   = regexp.MustCompile(`\b(replicas|strategy)\b`)
)

// addKustomizations builds the roots, and then the bases that no build has taken in.
func (r *reader) addKustomizations(g *graph) {
	settled := map[string]bool{} // by folder
	var queue []*kustomization
	for _, k := range g.roots() {
		if k.file.isTemplate() {
			r.templates++
		} else if o := r.buildFound(g, k, settled); o != nil && !isScaffoldBase(k.dir, o) {
			added := len(r.bundles)
			r.addBuilt(o)
			for _, b := range r.bundles[added:] {
				b.IsSpare = g.isSpare(k, o)
			}
		}
		queue = append(queue, k)
	}
	for i := 0; i < len(queue); i++ {
		for _, base := range g.includes[queue[i]] {
			if slices.Contains(queue, base) {
				continue
			}
			if queue = append(queue, base); settled[base.dir] || base.isComponent() || !g.mayYieldWorkload(base) {
				continue
			}
			if o := r.buildFound(g, base, settled); o != nil {
				g.allowForOverlays(base, o)
				r.addBuilt(o)
			}
		}
	}
}

// isSpare recognises kubebuilder's folder manager, where it is a root, by the folder default beside it or by the scaffold's image.
func (g *graph) isSpare(root *kustomization, o *objects) bool {
	if filepath.Base(root.dir) != "manager" {
		return false
	}
	for _, w := range o.workloads {
		if slices.ContainsFunc(w.Containers, func(c Container) bool { return c.Image.Value == "controller:latest" }) {
			return true
		}
	}
	deploying := filepath.Join(filepath.Dir(root.dir), "default")
	return slices.ContainsFunc(g.found, func(k *kustomization) bool { return k.dir == deploying })
}

// buildFound returns the objects of a kustomization that nobody named, or nil. It adds to settled
// the folders that need no build of their own.
func (r *reader) buildFound(g *graph, k *kustomization, settled map[string]bool) *objects {
	matters := g.mayYieldWorkload(k)
	if !matters && !r.loader.exhaustive {
		return nil
	}
	b := r.builder.build(k.dir)
	if !matters {
		return b.objects
	}
	for _, problem := range b.problems {
		r.report(problem)
	}
	for _, dir := range b.dirs {
		settled[dir] = true
	}
	if b.isRunaway { // each of its parts would only run into the same
		for below := range g.below(k) {
			settled[below.dir] = true
		}
	}
	return b.objects
}

// allowForOverlays makes unknown, in a base that is judged on its own, whatever its overlays may change.
func (g *graph) allowForOverlays(base *kustomization, o *objects) {
	own := g.below(base)
	var arguments, rollout bool
	for _, overlay := range g.found {
		below := g.below(overlay)
		if !below[base] {
			continue
		}
		for k := range below {
			if own[k] {
				continue
			}
			texts, isAll := g.textsOf(k)
			canPatch := k == overlay || k.isComponent()
			arguments = arguments || canPatch && (!isAll || slices.ContainsFunc(texts, setsArguments.Match))
			rollout = rollout || canPatch && (!isAll || slices.ContainsFunc(texts, setsRollout.Match))
			o.access.partial = o.access.partial || !isAll ||
				slices.ContainsFunc(texts, func(text []byte) bool { return hasKind(text, accessKinds()...) })
		}
	}
	for _, w := range o.workloads {
		if rollout {
			w.ReplicasKnown, w.Overlaps = false, false
		}
		if arguments {
			w.addUnknownArgument()
		}
	}
}

// addUnknownArgument says that each container may get more arguments than those in view.
func (w *Workload) addUnknownArgument() {
	for i := range w.Containers {
		c := &w.Containers[i]
		c.Args = append(c.Args, Text{Value: helm.Unknown, Pos: c.ArgsPos})
	}
}

// textsOf returns the text of a kustomization and of the manifests and patches that it names, and whether all could be read.
func (g *graph) textsOf(k *kustomization) (texts [][]byte, isAll bool) {
	if k.file.problem != nil {
		return nil, false
	}
	texts, isAll = [][]byte{k.file.src.text}, true
	for _, value := range scalars(k.doc) {
		if isInline(value) || !isWantedFile(filepath.Base(value.value)) && refuseRemote(value.text()) == nil {
			continue
		}
		if src, problem := g.loader.source(k.join(value.value)); problem == nil {
			texts = append(texts, bearingKinds.abridge(src.text))
		} else if !k.isNamedAside(value.value) {
			isAll = false
		}
	}
	return texts, isAll
}
