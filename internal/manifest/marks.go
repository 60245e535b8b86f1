package manifest

import (
	"cmp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Kustomize forgets where a value came from. So beside each field whose place
// matters, its input gets a mark field that numbers the source node:
//
//	args: [--a, --b]
//	args@: "7"
//	args@items: ["8", "9"]
//
// Patches carry marks too, so kustomize itself merges them just as it merges
// the values, and no value that a patch or a replacement selects is changed.
const (
	fieldMark = "@"
	itemsMark = "@items"
	// A merge patch repeats a name to select by it. That place counts only if
	// the patch adds the element.
	selectorMark = "@selector"
)

// marks holds the nodes that mark fields refer to.
type marks struct{ nodes []*node }

func isMarkedList(key string) bool {
	return key == "args" || key == "command" || key == "rules"
}

func isMarkedField(key string) bool {
	switch key {
	case "name", "image", "value", "replicas", "verbs", "resourceNames", "serviceAccountName", "readinessProbe":
		return true
	}
	return isMarkedList(key)
}

func (m *marks) mark(n *node) *node {
	m.nodes = append(m.nodes, n)
	return newString(strconv.Itoa(len(m.nodes) - 1))
}

// fieldsFor returns the mark fields that go beside a field.
func (m *marks) fieldsFor(field *node, inMergePatch bool) []*node {
	switch {
	case !isMarkedField(field.key):
		return nil
	case inMergePatch && field.key == "name":
		return []*node{m.mark(field).as(field.key + selectorMark)}
	case !isMarkedList(field.key):
		return []*node{m.mark(field).as(field.key + fieldMark)}
	}
	items := newList()
	for _, item := range field.items() {
		items.children = append(items.children, m.mark(item))
	}
	return []*node{m.mark(field).as(field.key + fieldMark), items.as(field.key + itemsMark)}
}

// apply returns a copy of n with mark fields.
func (m *marks) apply(n *node, inMergePatch bool) *node {
	if len(n.children) == 0 {
		return n
	}
	marked := *n
	marked.children = nil
	for _, child := range n.children {
		marked.children = append(marked.children, m.apply(child, inMergePatch))
		marked.children = append(marked.children, m.fieldsFor(child, inMergePatch)...)
	}
	return &marked
}

func (m *marks) lookup(mark *node) *node {
	if i, err := strconv.Atoi(mark.str()); err == nil && i >= 0 && i < len(m.nodes) {
		return m.nodes[i]
	}
	return nil
}

// restore converts output of kustomize, giving marked nodes their place in the
// source, and any other the place given.
func (m *marks) restore(raw *yaml.Node, unmarked Position) *node {
	n := &node{kind: raw.Kind, pos: unmarked, keyPos: unmarked}
	switch raw.Kind {
	case yaml.ScalarNode:
		n.tag, n.value = raw.ShortTag(), raw.Value
	case yaml.SequenceNode:
		for _, item := range raw.Content {
			n.children = append(n.children, m.restore(item, unmarked))
		}
	case yaml.MappingNode:
		for pair := range slices.Chunk(raw.Content, 2) {
			field := m.restore(pair[1], unmarked)
			field.key = pair[0].Value
			n.children = append(n.children, field)
		}
		for _, field := range n.children {
			m.place(field, n)
		}
	}
	return n
}

func (m *marks) place(field, parent *node) {
	if !isMarkedField(field.key) {
		return
	}
	origin := m.lookup(cmp.Or(parent.get(field.key+fieldMark), parent.get(field.key+selectorMark)))
	if origin == nil {
		return
	}
	field.pos, field.keyPos = origin.pos, origin.keyPos
	itemMarks := parent.get(field.key + itemsMark).items()
	for i, item := range field.items() {
		item.pos = origin.keyPos
		// The lengths differ after a replacement has rewritten the list.
		if len(itemMarks) == len(field.children) {
			item.pos = cmp.Or(m.lookup(itemMarks[i]), item).pos
		}
	}
}
