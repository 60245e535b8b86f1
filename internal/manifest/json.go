package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// A jsonReader reads JSON as YAML nodes. The YAML library refuses some valid
// JSON: the escape \/, surrogate pairs, and one value after another.
type jsonReader struct {
	decoder *json.Decoder
	text    []byte
	// line and column are those of the offset.
	offset, line, column int
}

// jsonDocuments returns the values of a text, or false if it is not JSON.
func jsonDocuments(text []byte) (docs []*yaml.Node, ok bool) {
	if start := bytes.TrimSpace(text); len(start) == 0 || start[0] != '{' && start[0] != '[' {
		return nil, false
	}
	r := &jsonReader{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1, column: 1}
	r.decoder.UseNumber()
	for len(bytes.TrimSpace(text[r.decoder.InputOffset():])) > 0 {
		doc := r.value(0)
		if doc == nil {
			return nil, false
		}
		docs = append(docs, doc)
	}
	return docs, true
}

// value returns nil after an error. The YAML parser words those, and the limit of nesting.
func (r *jsonReader) value(depth int) *yaml.Node {
	n := r.nodeAtNextToken()
	token, err := r.decoder.Token()
	if err != nil || depth > maxNesting {
		return nil
	}
	switch token := token.(type) {
	case json.Delim:
		if n.Kind = yaml.SequenceNode; token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			child := r.value(depth + 1)
			if child == nil {
				return nil
			}
			n.Content = append(n.Content, child)
		}
		if _, err := r.decoder.Token(); err != nil || n.Kind == yaml.MappingNode && len(n.Content)%2 != 0 {
			return nil
		}
	case string:
		n.Value, n.Style = token, yaml.DoubleQuotedStyle
	case nil:
		n.Value = "null"
	default: // a number or a boolean, which YAML writes alike
		n.Value = fmt.Sprint(token)
	}
	return n
}

func (r *jsonReader) nodeAtNextToken() *yaml.Node {
	start := len(r.text) - len(bytes.TrimLeft(r.text[r.decoder.InputOffset():], " \t\r\n,:"))
	for _, char := range string(r.text[r.offset:start]) {
		if r.column++; char == '\n' {
			r.line, r.column = r.line+1, 1
		}
	}
	r.offset = start
	return &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.column}
}
