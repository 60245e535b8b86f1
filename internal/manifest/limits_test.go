package manifest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x]\n"
	for i := 1; i < 20; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d, *a%[2]d]\n", i, i-1)
	}
	return text
}

// chain is kustomizations that each include the next several times.
func chain(length, repeats int) files {
	f := files{fmt.Sprintf("k%d/kustomization.yaml", length): "resources: [../app.yaml]", "app.yaml": deployment}
	for i := range length {
		f[fmt.Sprintf("k%d/kustomization.yaml", i)] = "resources:\n" + strings.Repeat(fmt.Sprintf("- ../k%d\n", i+1), repeats)
	}
	return f
}

// replacing is an overlay with some replacements within one object. THIS and NEXT stand for the number of each, and of the next.
func replacing(count int, source, target string) files {
	text := "replacements:\n"
	for i := range count {
		entry := fmt.Sprintf("- {source: {kind: Deployment, fieldPath: %s}, targets: [{select: {kind: Deployment}, %s}]}\n", source, target)
		text += strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1)).Replace(entry)
	}
	return overlay(text, files{"base/app.yaml": deployment + "  v0: {a: text}\n"})
}

func TestReplacementsThatDoNotGrowMeetNoLimit(t *testing.T) {
	for _, f := range []files{
		replacing(maxValueCopies+1, "spec.vTHIS", "fieldPaths: [spec.vNEXT], options: {create: true}"),
		replacing(maxValueCopies+1, "metadata.namespace", "fieldPaths: [metadata.namespace, spec.template.spec.containers.*.image]"),
	} {
		equal(t, "warnings", discover(t, f).Warnings, nil)
	}
}

func TestLimits(t *testing.T) {
	const aliases = "aliases expand past the limit"
	tests := map[string]struct {
		files files
		cause string
	}{
		"file size":                          {files{"a.yaml": deployment + strings.Repeat("#", maxFileBytes)}, "larger than the limit"},
		"values":                             {files{"a.yaml": deployment + "x: [" + strings.Repeat("a,", maxFileValues) + "]"}, "more YAML values"},
		"nesting":                            {files{"a.yaml": deployment + "x: " + strings.Repeat("[", maxNesting+1) + strings.Repeat("]", maxNesting+1)}, "nested deeper"},
		"alias of itself":                    {files{"a.yaml": deployment + "x: &x [*x]"}, "nested deeper"},
		"aliases":                            {files{"a.yaml": deployment + aliasBomb()}, aliases},
		"aliases in resource":                {overlay("", files{"base/app.yaml": deployment + aliasBomb()}), aliases},
		"aliases in settings":                {overlay("configurations: [c.yaml]", files{"top/c.yaml": aliasBomb()}), aliases},
		"aliases inline":                     {overlay(fmt.Sprintf("patches: [{patch: %q}]", aliasBomb()), nil), aliases},
		"include depth":                      {chain(maxIncludeDepth+5, 1), "includes are nested deeper"},
		"repeated includes":                  {chain(20, 3), "more objects than the limit"},
		"replacements that double a mapping": {replacing(40, "spec.vTHIS", "fieldPaths: [spec.vNEXT.a, spec.vNEXT.b], options: {create: true}"), "chained replacements"},
		"replacements that double a text":    {replacing(40, "spec.v0.a", "fieldPaths: [spec.v0.a], options: {delimiter: '-', index: -1}"), "chained replacements"},
		"replacements into every item":       {replacing(3, "spec.vTHIS", "fieldPaths: ['spec.vNEXT.*']"), "chained replacements"},
		"copies": {
			overlay(jsonPatch(slices.Repeat([]string{"{op: copy, from: /spec, path: /spec/x}"}, maxBuildCopies+1)...), nil),
			"copy operations",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := discover(t, test.files)
			for _, bundle := range got.bundles() {
				equal(t, "bundle", bundle, "base/kustomization.yaml: x-operator")
			}
			oneProblem(t, got.Warnings, test.cause)
		})
	}
}
