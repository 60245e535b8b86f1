package manifest

import (
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// addPatch stages a patch that is given by a path or as inline text, and
// returns it as entries for the patches field. from is the file that has the
// text, and settings the mapping with the patch's target and options.
func (s *staging) addPatch(from *file, reference, inline, settings *node) []*node {
	target := settings.fieldLike("target")
	if !s.scope.keeps(target.fieldLike("kind").str()) {
		return nil
	}
	var docs []*node
	if reference.str() != "" {
		docs = s.loadFile(reference.text()).docs
	} else {
		docs = s.parseInline(from, inline)
	}
	var entries []*node
	for _, doc := range flatten(docs) {
		s.cost.inputs++
		target := target
		if kind, name := doc.get("kind").str(), doc.get("metadata", "name").str(); target == nil && kind != "" {
			if !s.scope.keeps(kind) {
				continue
			}
			if s.mayBeInGap(name, kind) { // only with a target may a patch match nothing
				target = newTarget(kind, name)
			}
		}
		var marked *node
		if doc.is(yaml.SequenceNode) {
			marked = s.markOperations(doc)
		} else {
			marked = s.marks.apply(doc, true)
		}
		if len(marked.children) > 0 {
			entries = append(entries, s.patchEntry(marked, target, settings.fieldLike("options")))
		}
	}
	return entries
}

// addMergePatch stages an entry of patchesStrategicMerge: a path or a patch.
func (s *staging) addMergePatch(from *file, entry *node) []*node {
	if isInline(entry) {
		return s.addPatch(from, nil, entry, nil)
	}
	return s.addPatch(from, entry, nil, nil)
}

func isInline(entry *node) bool {
	return strings.Contains(entry.value, "\n") || strings.Contains(entry.value, "{")
}

func (s *staging) patchEntry(patch, target, options *node) *node {
	return newMapping(newString(s.encode(patch)).as("patch"), target.as("target"), options.as("options"))
}

// markOperations follows each operation of a JSON patch with those that keep
// the marks in step.
func (s *staging) markOperations(patch *node) *node {
	marked := newList()
	for _, op := range patch.items() {
		verb, value := op.get("op").str(), op.get("value")
		if verb == "test" && value != nil && value.kind != yaml.ScalarNode {
			continue // marks would make it fail, and it changes nothing
		}
		if verb == "copy" {
			s.cost.copies++
		}
		rewritten := newMapping()
		for _, field := range op.fields() {
			rewritten.children = append(rewritten.children, s.marks.apply(field, false))
		}
		marked.children = append(marked.children, rewritten)
		if verb != "test" {
			marked.children = append(marked.children, s.markingOperations(op)...)
		}
	}
	return marked
}

func (s *staging) markingOperations(op *node) []*node {
	verb, pointer, from := op.get("op").str(), op.get("path").str(), op.get("from").str()
	origin := op.get("value")
	if origin == nil {
		origin = &node{pos: op.pos, keyPos: op.pos}
	}
	takes := verb == "move" || verb == "copy"
	itemMark, isItem := itemMarkPointer(pointer)
	fromMark, fromItem := itemMarkPointer(from)
	if takes && isItem && fromItem {
		return []*node{operation(verb, itemMark, newString(fromMark).as("from"))}
	}
	var ops []*node
	if verb == "move" && fromItem {
		ops = append(ops, operation("remove", fromMark, nil))
	}
	parent, key := path.Split(pointer) // a JSON pointer, not a file name
	switch {
	case isItem && verb == "remove":
		ops = append(ops, operation(verb, itemMark, nil))
	case isItem && verb == "replace":
		ops = append(ops, operation(verb, itemMark, s.marks.mark(origin).as("value")))
	case isItem:
		ops = append(ops, operation("add", itemMark, s.marks.mark(origin).as("value")))
	case verb != "remove":
		for _, field := range s.marks.fieldsFor(origin.as(key), false) {
			ops = append(ops, operation("add", parent+field.key, field.as("value")))
		}
		if takes && isMarkedList(key) && isMarkedList(path.Base(from)) {
			ops = append(ops, operation("copy", pointer+itemsMark, newString(from+itemsMark).as("from")))
		}
	}
	return ops
}

// itemMarkPointer turns a pointer to an item of a marked list into that to its mark.
func itemMarkPointer(pointer string) (string, bool) {
	list, index := path.Split(pointer)
	list = strings.TrimSuffix(list, "/")
	return list + itemsMark + "/" + index, isMarkedList(path.Base(list)) && strings.Trim(index, "-0123456789") == ""
}

func operation(verb, pointer string, operand *node) *node {
	return newMapping(newString(verb).as("op"), newString(pointer).as("path"), operand)
}

// markReplicas returns the patch that marks what an entry of a kustomization's
// replicas field sets.
func (s *staging) markReplicas(entry *node) []*node {
	name, count := entry.fieldLike("name").str(), entry.fieldLike("count")
	if name == "" || count == nil {
		return nil
	}
	patch := newList(operation("add", "/spec/replicas"+fieldMark, s.marks.mark(count).as("value")))
	return []*node{s.patchEntry(patch, newTarget("Deployment|StatefulSet|ReplicaSet", name), nil)}
}

func newTarget(kindPattern, name string) *node {
	return newMapping(newString(kindPattern).as("kind"), newString(regexp.QuoteMeta(name)).as("name"))
}
