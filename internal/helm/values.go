package helm

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/strvals"
)

// Values are one file of values, or one --set.
type Values struct {
	file string
	tree map[string]any
	// document returns the file's nodes. It is nil if there is no file.
	document func() *yaml.Node
}

// ParseValues reads a values file. Positions in it will name file.
func ParseValues(file string, text []byte) (*Values, error) {
	tree, err := loader.LoadValues(bytes.NewReader(text))
	if err != nil {
		return nil, &fs.PathError{Op: "parse", Path: file, Err: err}
	}
	return &Values{file: file, tree: tree, document: sync.OnceValue(func() *yaml.Node {
		var document yaml.Node
		if yaml.Unmarshal(text, &document) != nil || len(document.Content) == 0 {
			return nil
		}
		return document.Content[0]
	})}, nil
}

// ParseSet reads the argument of helm's --set, such as "a.b=1,c=true".
func ParseSet(assignments string) (*Values, error) {
	tree, err := strvals.Parse(assignments)
	return &Values{tree: tree}, err
}

// withoutPlaceholders replaces each value that is left for a build step to fill in, and is not YAML until then.
func withoutPlaceholders(text []byte) []byte {
	return regexp.MustCompile(`(?m)^(\s*[\w.-]+:[ \t]+)(\{\{|[@%]).*$`).ReplaceAll(text, []byte("${1}"+Unknown))
}

// A valuePath names a value. An element of a list has its index for a key.
type valuePath []string

func (p valuePath) String() string { return strings.Join(p, ".") }

func (p valuePath) child(keys ...string) valuePath { return append(slices.Clip(p), keys...) }

// asTable returns a value as a mapping, or nil.
func asTable(value any) map[string]any {
	switch table := value.(type) {
	case map[string]any:
		return table
	case common.Values:
		return table
	}
	return nil
}

// in returns the value at the path, and whether it can be set: nothing on the way is a list or a scalar.
func (p valuePath) in(tree map[string]any) (value any, settable bool) {
	value = tree
	for _, key := range p {
		if value != nil && asTable(value) == nil {
			return nil, false
		}
		value = asTable(value)[key]
	}
	return value, len(p) > 0
}

// An Assignment is a value that a variant sets.
type Assignment struct {
	path  valuePath
	value any
	role  role
}

// A role says why a value was picked for a variant.
type role int

const (
	otherRole role = iota
	replicasRole
	switchRole
)

// String returns it as for --set, or as "a.b set" where any value would do.
func (a Assignment) String() string {
	if a.isUnknown() {
		return a.path.String() + " set"
	}
	return fmt.Sprintf("%s=%v", a.path, a.value)
}

func (a Assignment) isUnknown() bool { return strings.Contains(fmt.Sprint(a.value), Unknown) }

// IsReplicas reports whether the value is the number of replicas of a workload.
func (a Assignment) IsReplicas() bool { return a.role == replicasRole }

func (a Assignment) asValues() *Values {
	value := a.value
	for _, key := range slices.Backward(a.path) {
		value = map[string]any{key: value}
	}
	return &Values{tree: asTable(value)}
}

// A layer is some values, with the path at which they apply: that of a subchart, or none.
type layer struct {
	*Values
	prefix valuePath
}

// layers returns the values of a chart and its subcharts. Each overrides those before it.
func (p *part) layers(prefix valuePath) (all []layer) {
	for _, sub := range p.parts {
		for _, name := range p.namesOf(sub) {
			all = append(all, sub.layers(prefix.child(name))...)
		}
	}
	return append(all, layer{p.values, prefix})
}

// namesOf returns the keys under which a chart gives values to a subchart.
func (p *part) namesOf(sub *part) (names []string) {
	for _, dependency := range p.metadata.Dependencies {
		if dependency.Name == sub.metadata.Name && dependency.Alias != "" {
			names = append(names, dependency.Alias)
		}
	}
	return append(names, sub.metadata.Name)
}

// written returns the node that gives a value, and its file. It returns nil if no file does.
func written(layers []layer, path valuePath) (*yaml.Node, string) {
	for _, l := range slices.Backward(layers) {
		if len(path) <= len(l.prefix) || !slices.Equal(path[:len(l.prefix)], l.prefix) {
			continue
		}
		rest := path[len(l.prefix):]
		if l.document == nil {
			if value, _ := rest.in(l.tree); value != nil {
				return nil, ""
			}
		} else if node := descend(l.document(), rest); node != nil {
			return node, l.file
		}
	}
	return nil, ""
}

func descend(node *yaml.Node, path valuePath) *yaml.Node {
	for _, key := range path {
		if node == nil {
			return nil
		}
		if node.Kind == yaml.AliasNode {
			node = node.Alias
		}
		children := node.Content
		isList := node.Kind == yaml.SequenceNode
		node = nil
		for i, child := range children {
			if isList && strconv.Itoa(i) == key {
				node = child
			} else if !isList && i%2 == 1 && children[i-1].Value == key {
				node = child
			}
		}
	}
	return node
}

// scalarsIn returns the keys and scalars at or below a node, in order.
func scalarsIn(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.ScalarNode {
		return []*yaml.Node{node}
	}
	var all []*yaml.Node
	for _, child := range node.Content {
		all = append(all, scalarsIn(child)...)
	}
	return all
}
