package manifest

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/lelint/lelint/internal/confine"
	"github.com/lelint/lelint/internal/helm"
)

// reader gathers the Result of one call of Discover or Read.
type reader struct {
	opts    Options
	loader  *loader
	builder *builder

	bundles   []*Bundle
	loose     []*objects // plain files that may be applied along with any bundle
	templates int
	// chartFiles holds the files besides templates that a chart may read, and render by itself.
	chartFiles map[string]bool
	problems   []Problem
	// errors are the problems in the user's own settings.
	errors     []Problem
	helmValues []*helm.Values
}

// newReader takes the absolute folders that may be read besides the root.
func newReader(opts Options, named ...string) *reader {
	if opts.Root != "" {
		named = append([]string{opts.Root}, named...)
	}
	l := newLoader(confine.New(named...), opts.Exhaustive)
	r := &reader{opts: opts, loader: l, builder: newBuilder(l), chartFiles: map[string]bool{}}
	r.readHelmValues()
	return r
}

// report records a problem once, however many overlays run into it.
func (r *reader) report(problem *Problem) {
	if !slices.Contains(r.problems, *problem) {
		r.problems = append(r.problems, *problem)
	}
}

// result leaves it to the caller whether the problems are warnings or errors.
func (r *reader) result() *Result {
	files := map[string]bool{}
	for _, b := range r.bundles {
		if !b.IsChart { // a release brings all that it needs
			b.elsewhere = r.loose
		}
		for _, w := range b.Workloads {
			files[w.Pos.File] = true
		}
		for _, role := range b.access.roles {
			files[role.pos.File] = true
		}
		for _, binding := range b.access.bindings {
			files[binding.pos.File] = true
		}
	}
	delete(files, "")
	slices.SortStableFunc(r.bundles, func(a, b *Bundle) int { return cmp.Compare(a.Source, b.Source) })
	slices.SortStableFunc(r.problems, func(a, b Problem) int { return cmp.Compare(a.Pos.File, b.Pos.File) })
	return &Result{Bundles: r.bundles, Files: len(files), Templates: r.templates, Errors: r.errors, sources: r.loader.sources}
}

// addBundle adds the workloads of some objects with the roles of others.
func (r *reader) addBundle(source string, workloadsOf, accessOf []*objects) {
	b := &Bundle{Source: source, isWhole: isKustomizationName(filepath.Base(source))}
	for _, o := range workloadsOf {
		b.Workloads = append(b.Workloads, o.workloads...)
	}
	for _, o := range accessOf {
		b.access.merge(o.access)
	}
	if len(b.Workloads) > 0 {
		r.bundles = append(r.bundles, b)
	}
}

// addBuilt adds what a kustomization has built, which may be nil.
func (r *reader) addBuilt(o *objects) {
	if o != nil {
		r.addBundle(o.path, []*objects{o}, []*objects{o})
	}
}

// addPlain bundles files that lie together. Files that define the same
// workload are variants, of which one is applied: each gets its own bundle.
func (r *reader) addPlain(source string, files []*objects) {
	definitions := map[string]int{}
	for _, o := range files {
		names := map[string]bool{}
		for _, w := range o.workloads {
			names[w.Name] = true
		}
		for name := range names {
			definitions[name]++
		}
	}
	var common, variants []*objects
	for _, o := range files {
		if o.packaged || slices.ContainsFunc(o.workloads, func(w *Workload) bool { return definitions[w.Name] > 1 }) {
			variants = append(variants, o)
		} else {
			common = append(common, o)
		}
	}
	r.addBundle(source, common, files)
	for _, variant := range variants {
		accessOf := append([]*objects{variant}, common...)
		if len(variant.access.bindings) == 0 {
			accessOf = files // it may rely on those of any other variant
		}
		r.addBundle(variant.path, []*objects{variant}, accessOf)
	}
}
