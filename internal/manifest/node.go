package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	stringTag = "!!str"
	nullTag   = "!!null"
)

// node is a YAML value with its aliases and merge keys expanded. Unlike a
// yaml.Node it names its file, since one object can come from several.
// The accessors take a nil node for one that is absent.
type node struct {
	kind       yaml.Kind
	tag, value string  // of a scalar
	children   []*node // the items of a list, or the fields of a mapping
	pos        Position

	key    string // when the node is a field
	keyPos Position

	// These are as in Text.
	helmValue string
	valuePos  Position
}

func newString(value string) *node {
	return &node{kind: yaml.ScalarNode, tag: stringTag, value: value}
}

func newList(items ...*node) *node {
	return &node{kind: yaml.SequenceNode, children: items}
}

// newMapping leaves out the fields that are nil.
func newMapping(fields ...*node) *node {
	return &node{kind: yaml.MappingNode, children: slices.DeleteFunc(fields, func(f *node) bool { return f == nil })}
}

// as returns a copy of n to be the field named key.
func (n *node) as(key string) *node {
	if n == nil {
		return nil
	}
	field := *n
	field.key = key
	return &field
}

// name is like text, but stays on the line of the key. A chart makes most names in one helper, which says nothing of the object.
func (n *node) name() Text {
	text := n.text()
	if n != nil && n.keyPos.Line > 0 && (n.keyPos.File != n.pos.File || n.keyPos.Line != n.pos.Line) {
		text.Pos = n.keyPos
	}
	return text
}

func (n *node) is(kind yaml.Kind) bool { return n != nil && n.kind == kind }

func (n *node) fields() []*node {
	if !n.is(yaml.MappingNode) {
		return nil
	}
	return n.children
}

func (n *node) items() []*node {
	if !n.is(yaml.SequenceNode) {
		return nil
	}
	return n.children
}

// get follows a path of keys. As in Kubernetes, a null field is absent.
func (n *node) get(path ...string) *node {
	for _, key := range path {
		i := slices.IndexFunc(n.fields(), func(f *node) bool { return f.key == key && f.tag != nullTag })
		if i < 0 {
			return nil
		}
		n = n.children[i]
	}
	return n
}

// fieldsLike returns the fields with one of the keys in any case, which is how
// kustomize matches its own settings.
func (n *node) fieldsLike(keys ...string) []*node {
	var found []*node
	for _, field := range n.fields() {
		if field.tag != nullTag && slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, field.key) }) {
			found = append(found, field)
		}
	}
	return found
}

func (n *node) fieldLike(keys ...string) *node {
	if found := n.fieldsLike(keys...); len(found) > 0 {
		return found[0]
	}
	return nil
}

// scalars returns every scalar at or below the nodes, except nulls.
func scalars(nodes ...*node) []*node {
	var found []*node
	for _, n := range nodes {
		switch {
		case n == nil || n.tag == nullTag:
		case n.kind == yaml.ScalarNode:
			found = append(found, n)
		default:
			found = append(found, scalars(n.children...)...)
		}
	}
	return found
}

func (n *node) text() Text {
	if n == nil {
		return Text{}
	}
	return Text{Value: n.value, Pos: n.pos, HelmValue: n.helmValue, ValuePos: n.valuePos}
}

func (n *node) str() string { return n.text().Value }

func (n *node) texts() []Text {
	var texts []Text
	for _, item := range n.items() {
		texts = append(texts, item.text())
	}
	return texts
}

// encode writes the nodes as a stream of YAML documents.
func encode(docs ...*node) (string, *Problem) {
	var out strings.Builder
	for _, doc := range docs {
		text, err := yaml.Marshal(doc.toYAML())
		if err != nil {
			return "", problemAt(doc.pos, "%v", err)
		}
		out.WriteString("---\n")
		out.Write(text)
	}
	return out.String(), nil
}

func (n *node) toYAML() *yaml.Node {
	out := &yaml.Node{Kind: n.kind, Tag: n.tag, Value: n.value}
	if n.tag == stringTag {
		// Unquoted, a line of it could be taken for a document separator.
		out.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.children {
		if n.kind == yaml.MappingNode {
			out.Content = append(out.Content, newString(child.key).toYAML())
		}
		out.Content = append(out.Content, child.toYAML())
	}
	return out
}
