package deploy

import (
	"fmt"
	"path/filepath"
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
	all = oncePerPlace(all)
	for _, j := range all {
		if j.isCopy() && slices.ContainsFunc(all, func(source judged) bool { return j.repeats(source) }) {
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
		if j.Severity == rules.Error && isUnusedScaffold(j.bundle, j.workload) {
			j.Severity, j.Message = rules.Warning, j.Message+" (in a scaffold that no kustomization deploys)"
		}
		findings = append(findings, j.Finding)
	}
	return findings
}

// oncePerPlace keeps a rule's gravest finding at each place. Of a chart's variants it keeps the first, which needs the fewest values.
func oncePerPlace(all []judged) (kept []judged) {
	for _, j := range all {
		i := slices.IndexFunc(kept, func(other judged) bool { return other.Rule == j.Rule && other.Pos == j.Pos })
		if i < 0 {
			kept = append(kept, j)
		} else if j.Severity == rules.Error && kept[i].Severity != rules.Error && j.bundle.Variant == nil {
			kept[i] = j
		}
	}
	return kept
}

func (j judged) isCopy() bool { return j.workload.IsInInstaller }

// repeats reports whether a finding is the same as one in a kustomization or a chart.
func (j judged) repeats(source judged) bool {
	return source.bundle.IsBuilt() && source.Rule == j.Rule && source.Severity == j.Severity && source.Site == j.Site && source.workload.Name == j.workload.Name
}

// isUnusedScaffold recognises kubebuilder's folder manager where it is a root, and still has the scaffold's image.
func isUnusedScaffold(b *manifest.Bundle, w *manifest.Workload) bool {
	return b.IsBuilt() && !b.IsChart && filepath.Base(filepath.Dir(b.Source)) == "manager" &&
		slices.ContainsFunc(w.Containers, func(c manifest.Container) bool { return c.Image.Value == "controller:latest" })
}
