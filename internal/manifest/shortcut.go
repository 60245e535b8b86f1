package manifest

import (
	"bytes"
	"slices"
)

// The functions here look at bytes to save parsing. Options.Exhaustive turns
// them off.

const schemaKey = "openAPIV3Schema"

// mentions reports whether the text has one of the words, and not merely as the
// end of a longer one such as MachineDeployment.
func mentions(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		for rest := text; ; {
			before, after, found := bytes.Cut(rest, []byte(word))
			if !found {
				return false
			}
			if last := len(before) - 1; last < 0 || before[last] < 'a' || before[last] > 'z' {
				return true
			}
			rest = after
		}
	})
}

// blankSchemas empties the lines of each CustomResourceDefinition's schemas,
// which are most of the YAML in an operator's repository. It reports whether
// there were any.
func blankSchemas(text []byte) ([]byte, bool) {
	schemaLine := []byte(schemaKey + ":\n")
	if !bytes.Contains(text, schemaLine) {
		return text, false
	}
	var out []byte
	inDefinition, schemaIndent := false, -1
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if schemaIndent >= 0 && (indent > schemaIndent || len(bytes.TrimSpace(content)) == 0 || content[0] == '#') {
			out = append(out, '\n')
			continue
		}
		schemaIndent = -1
		switch {
		case bytes.HasPrefix(line, []byte("---")):
			inDefinition = false
		case string(line) == "kind: CustomResourceDefinition\n":
			inDefinition = true
		case inDefinition && bytes.Equal(content, schemaLine):
			schemaIndent = indent
		}
		out = append(out, line...)
	}
	return out, len(out) < len(text)
}
