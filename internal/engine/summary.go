package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// A Summary is what an importer must know of a package to tell, without reading it, that it has nothing to judge.
type Summary struct {
	// Names holds, sorted, the exported names in and below the package that lead to a part of the model.
	Names []string
	// HasSites is set if the package or one below it mentions a library's entry point.
	HasSites bool
}

// Summarize returns the summary of a package whose imports are loaded.
func (b *Builder) Summarize(pkg *program.Package) Summary {
	summary := Summary{HasSites: b.sites.Below(pkg)}
	for _, leads := range []*reach.Leads{b.sites, b.flags, b.operatorName, b.setters} {
		for _, lead := range leads.Passed(pkg) {
			summary.Names = append(summary.Names, lead.Name)
		}
	}
	return Merge([]Summary{summary})
}

// Merge returns the summary of a package that has nothing of its own, given those of its imports.
func Merge(below []Summary) Summary {
	var merged Summary
	for _, summary := range below {
		merged.Names, merged.HasSites = append(merged.Names, summary.Names...), merged.HasSites || summary.HasSites
	}
	slices.Sort(merged.Names)
	merged.Names = slices.Compact(merged.Names)
	return merged
}

// MayMatter reports whether the model of a package with these files can be other than empty. below has the summaries of its own imports.
func MayMatter(files []*program.File, below []Summary) bool {
	tables, imported := knowledge.New(), Merge(below)
	all := []reach.Seeds{siteSeeds(tables), flagSeeds(), operatorNameSeeds(tables), setterSeeds()}
	for _, file := range files {
		if file.PackageName == "main" && imported.HasSites || slices.ContainsFunc(imported.Names, file.Contains) {
			return true
		}
		for _, seeds := range all {
			if slices.ContainsFunc(seeds.Texts(file), file.Contains) {
				return true
			}
		}
	}
	return false
}
