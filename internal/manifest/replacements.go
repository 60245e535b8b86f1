package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/kyaml/utils"
)

// A replacement is one field that kustomize copies a value to. A later one may copy that
// field again, within a larger value, so a chain of them can double an object at each step.
type replacement struct {
	from, to fieldPath
	// appends is set if the value becomes a part of the field's text, and not all of it.
	appends bool
}

type fieldPath struct {
	kind string
	keys []string
}

func newFieldPath(kind, path string) fieldPath {
	if path == "" {
		path = "metadata.name"
	}
	return fieldPath{kind, utils.SmarterPathSplitter(path, ".")}
}

// overlaps reports whether one field may be, or lie in, the other.
func (p fieldPath) overlaps(other fieldPath) bool {
	if p.kind != other.kind && isPlainWord(p.kind) && isPlainWord(other.kind) {
		return false
	}
	for i := range min(len(p.keys), len(other.keys)) {
		if a, b := p.keys[i], other.keys[i]; a != b && !selectsItems(a) && !selectsItems(b) {
			return false
		}
	}
	return true
}

func selectsItems(key string) bool { return key == "*" || strings.HasPrefix(key, "[") }

// packsTooMuch reports whether any replacement may copy a value that the earlier ones have made of too many copies.
func packsTooMuch(all []replacement) bool {
	copies := make([]int, len(all))
	for i, r := range all {
		whole, parts := 1, 0
		for j, earlier := range all[:i] {
			inside := earlier.to.keys[min(len(r.from.keys), len(earlier.to.keys)):]
			switch {
			case !earlier.to.overlaps(r.from):
			case slices.ContainsFunc(inside, func(key string) bool { return strings.Contains(key, "*") }):
				return true // a list may have any number of items
			case len(inside) > 0 || earlier.appends:
				parts += copies[j]
			default:
				whole = max(whole, copies[j])
			}
		}
		if copies[i] = whole + parts; copies[i] > maxValueCopies {
			return true
		}
	}
	return false
}

// addReplacements returns the entries of a replacements field that have a target in scope, with those in files written out.
func (s *staging) addReplacements(field *node) (needed []*node) {
	for _, entry := range s.list(field) {
		entries := []*node{entry}
		if path := entry.fieldLike("path"); path != nil {
			if entries = s.loadFile(path.text()).docs; len(entries) == 1 && entries[0].is(yaml.SequenceNode) {
				entries = entries[0].items()
			}
		}
		for _, entry := range entries {
			if narrowed := s.addReplacement(entry); narrowed != nil {
				needed = append(needed, narrowed)
			}
		}
	}
	if s.problem == nil && packsTooMuch(s.replacements) {
		s.fail(problemAt(field.keyPos, "chained replacements may pack more copies into one value than the limit of %d", maxValueCopies))
	}
	return needed
}

// addReplacement returns an entry with only the targets that are in scope, or nil if there are none.
func (s *staging) addReplacement(entry *node) *node {
	source := entry.fieldLike("source")
	from := newFieldPath(source.fieldLike("kind").str(), source.fieldLike("fieldPath").str())
	targets := newList()
	lacksSource := source != nil && s.mayBeInGap(source.fieldLike("name").str(), from.kind)
	for _, target := range entry.fieldLike("targets").items() {
		kind := target.fieldLike("select").fieldLike("kind").str()
		paths := target.fieldLike("fieldPaths").texts()
		if len(paths) == 0 {
			paths = []Text{{}}
		}
		// Kustomize would refuse the whole build for want of the source.
		isDispensable := lacksSource && (!bearingKinds.keeps(kind) || areAnnotations(paths))
		if s.scope.keeps(kind) && !isDispensable {
			targets.children = append(targets.children, target)
		}
		if !s.addInputs(len(paths)) {
			return nil
		}
		appends := target.fieldLike("options").fieldLike("delimiter") != nil
		for _, path := range paths {
			s.replacements = append(s.replacements, replacement{from, newFieldPath(kind, path.Value), appends})
		}
	}
	if len(targets.children) == 0 {
		return nil
	}
	return newMapping(source, entry.fieldLike("sourceValue"), targets.as("targets"))
}

func areAnnotations(paths []Text) bool {
	for _, path := range paths {
		if !strings.HasPrefix(strings.TrimPrefix(path.Value, "."), "metadata.annotations.") {
			return false
		}
	}
	return true
}
