package deploy

import (
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

// A judged is a finding with the workload that it is about.
type judged struct {
	rules.Finding
	bundle   *manifest.Bundle
	workload *manifest.Workload
}

// once returns each mistake as one finding, however many overlays, variants and generated bundles repeat it.
func once(all []judged) (findings []rules.Finding) {
	for i, j := range all {
		if j.Severity == rules.Error && j.bundle.IsSpare {
			all[i].Severity, all[i].Message = rules.Warning, j.Message+" (in a scaffold that no kustomization deploys)"
		}
	}
	all = oncePerPlace(all)
	for _, j := range all {
		if j.isCopy() && slices.ContainsFunc(all, j.repeats) || slices.ContainsFunc(all, j.isRenderedFrom) {
			continue
		}
		if copies := len(slices.DeleteFunc(slices.Clone(all), func(other judged) bool { return !other.isCopy() || !other.repeats(j) })); copies == 1 {
			j.Message += " (a generated bundle repeats this)"
		} else if copies > 1 {
			j.Message += fmt.Sprintf(" (%d generated bundles repeat this)", copies)
		}
		if j.bundle.Variant != nil {
			j.Message += " (with " + j.bundle.Variant.String() + ")"
		}
		findings = append(findings, j.Finding)
	}
	return findings
}

// oncePerPlace keeps a rule's gravest finding at each place. Of a chart's variants it keeps the first, which needs the fewest values.
func oncePerPlace(all []judged) (kept []judged) {
	for _, j := range all {
		i := slices.IndexFunc(kept, j.isAtSamePlace)
		if i < 0 {
			kept = append(kept, j)
		} else if j.Severity == rules.Error && kept[i].Severity != rules.Error && j.bundle.Variant == nil {
			kept[i] = j
		}
	}
	return kept
}

func (j judged) isAtSamePlace(other judged) bool {
	// A missing argument has no line of its own: it goes at whichever key the overlay or the variant has left.
	lacksSameArgument := j.Rule == "electionoff" && j.Pos.File == other.Pos.File && j.workload.Pos == other.workload.Pos && j.Site == other.Site
	return j.Rule == other.Rule && (j.Pos == other.Pos || lacksSameArgument)
}

func (j judged) isCopy() bool { return j.workload.IsInInstaller }

// repeats reports whether a finding is the same as one in a kustomization or a chart.
func (j judged) repeats(source judged) bool {
	return source.bundle.IsBuilt() && j.isLike(source)
}

// isRenderedFrom reports whether a chart's finding is that of a plain file in the chart, which a template reads and prints.
func (j judged) isRenderedFrom(source judged) bool {
	return j.bundle.IsChart && !source.bundle.IsBuilt() && isWithin(source.Pos.File, j.bundle.Source) && j.isLike(source)
}

func (j judged) isLike(other judged) bool {
	return other.Rule == j.Rule && other.Severity == j.Severity && other.Site == j.Site && other.workload.Name == j.workload.Name
}
