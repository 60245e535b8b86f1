package manifest

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// nodeBytes is what an expanded alias is charged for each node, besides its text.
const nodeBytes = 64

var (
	syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	oldBool     = regexp.MustCompile(`^(?i:yes|no|on|off)$`) // in YAML 1.1
)

// parser turns the YAML of one source into nodes.
type parser struct {
	src        *source
	aliasBytes int
	overLimit  bool // the problem is a limit, not the syntax
	// place, if not nil, says more than a locator of where a scalar comes from.
	place func(raw *yaml.Node, scalar *node)
}

// locator maps a line and column of parsed text to its place in the source.
type locator func(line, column int) Position

// parse reads the source's text, or a version of it with the same line numbers.
func (p *parser) parse(text []byte) ([]*node, *Problem) {
	return p.documents(text, func(line, column int) Position {
		return Position{File: p.src.path, Line: line, Column: column}
	})
}

// parseInline reads YAML that is written inside a string, such as a patch.
func (p *parser) parseInline(scalar *node) ([]*node, *Problem) {
	lines := strings.Split(scalar.value, "\n")
	return p.documents([]byte(scalar.value), func(line, column int) Position {
		if line < 1 || line > len(lines) {
			return scalar.pos
		}
		// Only a block scalar keeps its lines, each behind some indentation.
		indent, kept := strings.CutSuffix(p.src.line(scalar.pos.Line+line), lines[line-1])
		if !kept {
			return scalar.pos
		}
		return Position{File: p.src.path, Line: scalar.pos.Line + line, Column: len(indent) + column}
	})
}

func (p *parser) documents(text []byte, at locator) ([]*node, *Problem) {
	if estimateValues(text) > maxFileValues {
		return nil, p.limit(at(0, 0), "more YAML values than the limit of %d", maxFileValues)
	}
	var docs []*node
	for raw, err := range rawDocuments(text) {
		if err != nil {
			return nil, syntaxProblem(err, at)
		}
		if key := secondObject(raw); key != nil {
			return nil, problemAt(at(key.Line, key.Column), "invalid YAML: a second object starts with no --- before it")
		}
		doc, problem := p.expand(raw, at, 0, false)
		if problem != nil {
			return nil, problem
		}
		if doc.tag != nullTag {
			docs = append(docs, doc)
		}
	}
	return docs, nil
}

// rawDocuments yields the top value of each document, as JSON or else as YAML.
func rawDocuments(text []byte) iter.Seq2[*yaml.Node, error] {
	return func(yield func(*yaml.Node, error) bool) {
		if docs, isJSON := jsonDocuments(text); isJSON {
			for _, doc := range docs {
				if !yield(doc, nil) {
					break
				}
			}
			return
		}
		for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
			var doc yaml.Node
			if err := decoder.Decode(&doc); err != nil {
				if !errors.Is(err, io.EOF) {
					yield(nil, err)
				}
				return
			}
			if !yield(doc.Content[0], nil) {
				return
			}
		}
	}
}

// secondObject returns the first repeated key of a document that has both kind and metadata twice, or nil.
// The second object would silently take the place of the first.
func secondObject(doc *yaml.Node) (firstRepeat *yaml.Node) {
	if doc.Kind != yaml.MappingNode {
		return nil
	}
	counts := map[string]int{}
	for pair := range slices.Chunk(doc.Content, 2) {
		if counts[pair[0].Value]++; counts[pair[0].Value] > 1 && firstRepeat == nil {
			firstRepeat = pair[0]
		}
	}
	if counts["kind"] < 2 || counts["metadata"] < 2 {
		return nil
	}
	return firstRepeat
}

// estimateValues counts what can start a value, since the YAML library builds
// a whole document before its size can be asked.
func estimateValues(text []byte) int {
	count := 0
	for _, start := range []string{":", "- ", "-\n", "? ", "?\n", ",", "[", "{"} {
		count += bytes.Count(text, []byte(start))
	}
	return count
}

func syntaxProblem(err error, at locator) *Problem {
	cause, line := err.Error(), 0
	if match := syntaxError.FindStringSubmatch(cause); match != nil {
		cause = cause[len(match[0]):]
		line, _ = strconv.Atoi(match[1]) // 0 when the message has no line
	}
	return problemAt(at(line, min(line, 1)), "invalid YAML: %s", cause)
}

func (p *parser) limit(pos Position, format string, limit int) *Problem {
	p.overLimit = true
	return problemAt(pos, format, limit)
}

func (p *parser) expand(raw *yaml.Node, at locator, depth int, aliased bool) (*node, *Problem) {
	pos := at(raw.Line, raw.Column)
	if depth > maxNesting {
		return nil, p.limit(pos, "YAML nested deeper than the limit of %d", maxNesting)
	}
	if aliased {
		if p.aliasBytes += nodeBytes + len(raw.Value); p.aliasBytes > maxAliasBytes {
			return nil, p.limit(pos, "YAML aliases expand past the limit of %d MiB", maxAliasBytes>>20)
		}
	}
	switch raw.Kind {
	case yaml.AliasNode:
		return p.expand(raw.Alias, at, depth+1, true)
	case yaml.ScalarNode:
		scalar := scalarNode(raw, pos)
		if p.place != nil {
			p.place(raw, scalar)
		}
		return scalar, nil
	}
	children := make([]*node, len(raw.Content))
	for i, child := range raw.Content {
		var problem *Problem
		if children[i], problem = p.expand(child, at, depth+1, aliased); problem != nil {
			return nil, problem
		}
	}
	if raw.Kind == yaml.MappingNode {
		return mappingNode(children, pos)
	}
	return &node{kind: raw.Kind, children: children, pos: pos}, nil
}

// scalarNode keeps only the types that JSON has: kustomize exits on others.
func scalarNode(raw *yaml.Node, pos Position) *node {
	n := &node{kind: yaml.ScalarNode, tag: raw.ShortTag(), value: raw.Value, pos: pos}
	switch n.tag {
	case nullTag:
		n.value = "null"
	case "!!int", "!!bool", "!!merge", "!!float":
		// Of the floats, only .inf and .nan have the letter n.
		if raw.Style&yaml.TaggedStyle != 0 || strings.ContainsAny(n.value, "nN") {
			n.tag = stringTag
		}
	default:
		n.tag = stringTag
		if raw.Style == 0 && oldBool.MatchString(n.value) {
			n.tag = "" // left for kustomize to decide, as it would in the source
		}
	}
	return n
}

// mappingNode pairs keys with values. Of repeated keys the last counts, and
// merged fields count only where the mapping has none of its own.
func mappingNode(keysAndValues []*node, pos Position) (*node, *Problem) {
	var own, merged []*node
	for pair := range slices.Chunk(keysAndValues, 2) {
		key, value := pair[0], pair[1]
		switch {
		case key.kind != yaml.ScalarNode:
			return nil, problemAt(key.pos, "invalid YAML: a key is not a string")
		case key.tag == "!!merge":
			merged = append(merged, value.fields()...)
			for _, item := range value.items() {
				merged = append(merged, item.fields()...)
			}
		case key.value != "": // no field is nameless, and kustomize exits on one
			value.key, value.keyPos = key.value, key.pos
			own = append(own, value)
		}
	}
	n := &node{kind: yaml.MappingNode, pos: pos}
	index := make(map[string]int, len(own))
	for i, field := range append(own, merged...) {
		if earlier, repeated := index[field.key]; !repeated {
			index[field.key] = len(n.children)
			n.children = append(n.children, field)
		} else if i < len(own) {
			n.children[earlier] = field
		}
	}
	return n, nil
}
