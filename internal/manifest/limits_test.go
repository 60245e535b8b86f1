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

func TestLimits(t *testing.T) {
	const aliases = "aliases expand past the limit"
	tests := map[string]struct {
		files files
		cause string
	}{
		"file size":           {files{"a.yaml": deployment + strings.Repeat("#", maxFileBytes)}, "larger than the limit"},
		"values":              {files{"a.yaml": deployment + "x: [" + strings.Repeat("a,", maxFileValues) + "]"}, "more YAML values"},
		"nesting":             {files{"a.yaml": deployment + "x: " + strings.Repeat("[", maxNesting+1) + strings.Repeat("]", maxNesting+1)}, "nested deeper"},
		"alias of itself":     {files{"a.yaml": deployment + "x: &x [*x]"}, "nested deeper"},
		"aliases":             {files{"a.yaml": deployment + aliasBomb()}, aliases},
		"aliases in resource": {overlay("", files{"base/app.yaml": deployment + aliasBomb()}), aliases},
		"aliases in settings": {overlay("configurations: [c.yaml]", files{"top/c.yaml": aliasBomb()}), aliases},
		"aliases inline":      {overlay(fmt.Sprintf("patches: [{patch: %q}]", aliasBomb()), nil), aliases},
		"include depth":       {chain(maxIncludeDepth+5, 1), "includes are nested deeper"},
		"repeated includes":   {chain(20, 3), "more objects than the limit"},
		"copies": {
			overlay(jsonPatch(slices.Repeat([]string{"{op: copy, from: /spec, path: /spec/x}"}, maxBuildCopies+1)...), nil),
			"copy operations",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := discover(t, test.files)
			equal(t, "bundles", got.bundles(), nil)
			oneProblem(t, got.Warnings, test.cause)
		})
	}
}
