package manifest

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
)

// saysGenerated matches a file whose opening comments say so.
var saysGenerated = regexp.MustCompile(`(?i)\A(\s*(#.*|---)\n)*\s*#.*(generated|do not edit)`)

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
	r.addKustomizations(g)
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

// readPlain reads a file that nobody named, and that need not be a manifest.
func (r *reader) readPlain(path string, judged bool) *objects {
	f := r.loader.loadObjects(path, bearingKinds)
	r.loader.release(path)
	if f.problem == nil || f.isOfNoConcern || !judged {
		o := readObjects(path, f.docs)
		for _, w := range o.workloads {
			w.IsInInstaller = w.IsInInstaller || saysGenerated.Match(f.src.text)
		}
		return o
	}
	if plain := f.withoutActions(); plain == nil {
		r.report(f.problem)
	} else if !r.chartFiles[path] {
		r.skipTemplate(f, plain)
	}
	return &objects{path: path, access: access{partial: f.mayDefine(accessKinds()...)}}
}

// isScaffoldBase recognises kubebuilder's config/manager where no overlay has
// given it a namespace, nor the patches that it is meant to get.
func isScaffoldBase(dir string, o *objects) bool {
	return filepath.Base(dir) == "manager" &&
		slices.ContainsFunc(o.workloads, func(w *Workload) bool { return w.Namespace == "system" })
}
