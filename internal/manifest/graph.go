package manifest

import (
	"path/filepath"
	"slices"
	"strings"
)

// graph records which kustomizations include which.
type graph struct {
	loader   *loader
	found    []*kustomization          // by the walk; others are only included
	byDir    map[string]*kustomization // by real path, so that links cannot make loops
	includes map[*kustomization][]*kustomization
	yields   map[*kustomization]bool
}

func newGraph(l *loader, dirs []directory) *graph {
	g := &graph{
		loader:   l,
		byDir:    map[string]*kustomization{},
		includes: map[*kustomization][]*kustomization{},
		yields:   map[*kustomization]bool{},
	}
	for _, dir := range dirs {
		if !dir.kustomization {
			continue
		}
		if k := g.at(dir.path); k != nil {
			g.found = append(g.found, k)
		}
	}
	return g
}

// at returns the kustomization of a directory, or nil, adding it if it is new.
func (g *graph) at(dir string) *kustomization {
	realDir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil
	}
	if k, ok := g.byDir[realDir]; ok {
		return k
	}
	k := loadKustomization(g.loader, dir)
	g.byDir[realDir] = k
	if k == nil {
		return nil
	}
	for _, reference := range k.includeReferences() {
		if path, isDir, _ := k.resolve(reference.text()); isDir {
			if included := g.at(path); included != nil {
				g.includes[k] = append(g.includes[k], included)
			}
		}
	}
	return k
}

// roots returns the kustomizations that are meant to be applied.
func (g *graph) roots() []*kustomization {
	included := map[*kustomization]bool{}
	for _, k := range g.found {
		if !g.isPackaging(k) {
			for _, child := range g.includes[k] {
				g.reach(child, included)
			}
		}
	}
	var roots []*kustomization
	covered := map[*kustomization]bool{}
	for _, k := range g.found {
		if included[k] && !isScaffoldDefault(k.dir) {
			continue
		}
		g.reach(k, covered)
		if !k.isComponent() && !g.isPackaging(k) {
			roots = append(roots, k)
		}
	}
	// What is left is in or below a cycle. Building it says so.
	for _, k := range g.found {
		if !covered[k] && g.inCycle(k) {
			g.reach(k, covered)
			roots = append(roots, k)
		}
	}
	return roots
}

// isScaffoldDefault recognises what "make deploy" applies in a kubebuilder
// project, whatever else builds on it.
func isScaffoldDefault(dir string) bool {
	return filepath.Base(dir) == "default" && filepath.Base(filepath.Dir(dir)) == "config"
}

// isPackaging recognises operator-sdk's config/manifests. It is never applied:
// it is input for the bundle generator, and often builds only after that ran.
func (g *graph) isPackaging(k *kustomization) bool {
	return filepath.Base(k.dir) == "manifests" && slices.ContainsFunc(g.includes[k], func(included *kustomization) bool {
		return included.dir == filepath.Join(filepath.Dir(k.dir), "default")
	})
}

func (g *graph) inCycle(k *kustomization) bool {
	below := map[*kustomization]bool{}
	for _, child := range g.includes[k] {
		g.reach(child, below)
	}
	return below[k]
}

// below returns k and all that it includes.
func (g *graph) below(k *kustomization) map[*kustomization]bool {
	set := map[*kustomization]bool{}
	g.reach(k, set)
	return set
}

// reach adds k and all that it includes to the set.
func (g *graph) reach(k *kustomization, set map[*kustomization]bool) {
	if !set[k] {
		set[k] = true
		for _, child := range g.includes[k] {
			g.reach(child, set)
		}
	}
}

// mayYieldWorkload is false only if all that k includes has none, or is out of view and of no concern.
func (g *graph) mayYieldWorkload(k *kustomization) bool {
	if yields, ok := g.yields[k]; ok {
		return yields
	}
	g.yields[k] = true // the answer within a cycle
	generators := k.doc.fieldsLike("helmCharts", "helmChartInflationGenerator", "generators")
	references := k.includeReferences()
	for _, field := range k.doc.fields() {
		if !isKnownField(field.key) { // it may be resources, misspelt
			references = append(references, scalars(field)...)
		}
	}
	isUnread := k.file.problem != nil && !k.isNamedAside("")
	g.yields[k] = isUnread || len(scalars(generators...)) > 0 || g.patchesRemoteWorkload(k) ||
		slices.ContainsFunc(references, func(reference *node) bool { return g.mayHoldWorkload(k, reference.text()) })
	return g.yields[k]
}

func (g *graph) mayHoldWorkload(k *kustomization, reference Text) bool {
	path, isDir, problem := k.resolve(reference)
	if problem == nil && !isDir {
		f := g.loader.loadObjects(path, bearingKinds)
		o := readObjects(path, f.docs)
		return len(o.workloads)+len(o.fragments) > 0 || f.problem != nil && f.mayDefine(workloadKinds()...)
	}
	if problem == nil && g.at(path) != nil {
		return g.mayYieldWorkload(g.at(path))
	}
	return refuseRemote(reference) == nil && !k.isNamedAside(reference.Value)
}

// patchesRemoteWorkload reports whether k may change a workload of another repository. Left as it is, that holds no mistake of this one.
func (g *graph) patchesRemoteWorkload(k *kustomization) bool {
	isRemote := func(reference *node) bool { return refuseRemote(reference.text()) != nil }
	for included := range g.below(k) {
		if slices.ContainsFunc(included.includeReferences(), isRemote) {
			texts, _ := g.textsOf(k)
			return k.doc.fieldLike("replicas") != nil || slices.ContainsFunc(texts, func(text []byte) bool { return hasKind(text, workloadKinds()...) })
		}
	}
	return false
}

// usedFiles returns the files that any kustomization names, and those of them
// that belong to a kustomization with workloads.
func (g *graph) usedFiles() (used, deployed map[string]bool) {
	withWorkloads := map[*kustomization]bool{}
	for _, k := range g.found {
		if g.mayYieldWorkload(k) {
			g.reach(k, withWorkloads)
		}
	}
	used, deployed = map[string]bool{}, map[string]bool{}
	for _, k := range g.byDir {
		if k == nil {
			continue
		}
		// Any value may be a path, so fields that do not build are covered too.
		for _, value := range scalars(k.doc) {
			name := value.value[strings.LastIndex(value.value, "=")+1:]
			if filepath.Ext(name) == "" {
				continue
			}
			if path, _, err := followLink(k.area, k.join(name)); err == nil {
				used[path] = true
				deployed[path] = deployed[path] || withWorkloads[k]
			}
		}
	}
	return used, deployed
}
