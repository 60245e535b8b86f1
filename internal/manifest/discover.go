package manifest

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Discover reads what the repository at root ships: Helm charts, kustomize roots, plain
// manifests and ClusterServiceVersions. What it has to skip becomes Warnings.
func Discover(root string, opts Options) *Result {
	abs, err := filepath.Abs(root)
	if err != nil {
		return &Result{Warnings: []Problem{*fileProblem(root, err)}}
	}
	opts.Root = cmp.Or(opts.Root, abs)
	r := newReader(opts)
	r.addTree(abs, &tree{area: r.loader.area, skip: opts.Skip})
	result := r.result()
	result.Warnings = r.problems
	return result
}

func (r *reader) addTree(root string, t *tree) {
	t.walk(root)
	r.problems = append(r.problems, t.problems...)

	r.addCharts(t.charts)

	g := newGraph(r.loader, t.dirs)
	for _, k := range g.roots() {
		r.addRoot(k, g.mayYieldWorkload(k))
	}
	used, deployed := g.usedFiles()
	for _, dir := range t.dirs {
		var plain []*objects
		for _, path := range dir.files {
			if deployed[path] {
				continue
			}
			// Beside a kustomization, a file that it leaves out is a spare part.
			judged := !used[path] && !dir.kustomization
			o := r.readPlain(path, judged)
			if !o.packaged && len(o.access.roles)+len(o.access.bindings) > 0 {
				r.loose = append(r.loose, o)
			}
			if judged && !isScaffoldBase(dir.path, o) {
				plain = append(plain, o)
			}
		}
		r.addPlain(dir.path, plain)
	}
}

func (r *reader) addRoot(k *kustomization, mayYieldWorkload bool) {
	if k.file.isTemplate() {
		r.templates++
		return
	}
	if !mayYieldWorkload && !r.loader.exhaustive {
		return
	}
	o, problem := r.builder.build(k.dir)
	switch {
	case problem != nil && mayYieldWorkload:
		r.report(problem)
	case problem == nil && !isScaffoldBase(k.dir, o):
		r.addBundle(o.path, []*objects{o}, []*objects{o})
	}
}

// readPlain reads a file that nobody named, and that need not be a manifest.
func (r *reader) readPlain(path string, judged bool) *objects {
	f := r.loader.loadMentioning(path, append(manifestKinds(), "kind: "+configMapKind, "kind: "+leaseKind)...)
	r.loader.release(path)
	if f.problem == nil || !f.mayBeManifest() || !judged {
		return readObjects(path, f.docs)
	}
	if f.isTemplate() {
		r.templates++
	} else {
		r.report(f.problem)
	}
	partial := f.src == nil || mentions(f.src.text, roleKind, clusterRoleKind)
	return &objects{path: path, access: access{partial: partial}}
}

// isScaffoldBase recognises kubebuilder's config/manager where no overlay has
// given it a namespace, nor the patches that it is meant to get.
func isScaffoldBase(dir string, o *objects) bool {
	return filepath.Base(dir) == "manager" &&
		slices.ContainsFunc(o.workloads, func(w *Workload) bool { return w.Namespace == "system" })
}
