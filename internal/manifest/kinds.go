package manifest

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

const (
	definitionKind = "CustomResourceDefinition"
	secretKind     = "Secret"
)

// A scope says which kinds of object are read. Most of the YAML in an operator's
// repository is of other kinds, and costs far more to parse and to build than the rest.
type scope int

const (
	// bearingKinds are those that can bear on election, and those whose names kustomize writes into them.
	bearingKinds scope = iota
	// allButDefinitions is for a build that takes a value from an object of another kind.
	allButDefinitions
)

func bearingKindNames() []string {
	return slices.Concat(manifestKinds(), supportKinds(), []string{"ServiceAccount", secretKind})
}

// keeps is true too of a List, and of what is not plainly a kind: a pattern, a placeholder, or none.
func (s scope) keeps(kind string) bool {
	if s == allButDefinitions {
		return kind != definitionKind
	}
	return !isPlainWord(kind) || strings.HasSuffix(kind, "List") || slices.Contains(bearingKindNames(), kind)
}

func isPlainWord(text string) bool { return text != "" && leadingWord([]byte(text)) == text }

func leadingWord(text []byte) string {
	end := 0
	for end < len(text) && ('a' <= text[end] && text[end] <= 'z' || 'A' <= text[end] && text[end] <= 'Z' || '0' <= text[end] && text[end] <= '9') {
		end++
	}
	return string(text[:end])
}

// abridge empties each document that is out of scope, but for its kind. Line numbers stay as they are.
func (s scope) abridge(text []byte) []byte {
	var out []byte
	copied := 0
	for start, end := 0, 0; start < len(text); start = end {
		end = len(text)
		if i := bytes.Index(text[start:], []byte("\n---")); i >= 0 {
			end = start + i + 1
		}
		doc := text[start:end]
		if kind := topKind(doc); !s.keeps(kind) {
			stub := "{kind: " + kind + "}"
			if bytes.HasPrefix(doc, []byte("---")) {
				stub = "--- " + stub
			}
			out = append(append(out, text[copied:start]...), stub...)
			out, copied = append(out, bytes.Repeat([]byte("\n"), bytes.Count(doc, []byte("\n")))...), end
		}
	}
	if out == nil {
		return text
	}
	return append(out, text[copied:]...)
}

// topKind returns the kind of a document in block style, or "" unless just one line gives it.
func topKind(doc []byte) string {
	const key = "\nkind:"
	rest, found := bytes.CutPrefix(doc, []byte(key[1:]))
	if !found {
		_, rest, found = bytes.Cut(doc, []byte(key))
	}
	if !found || bytes.Contains(rest, []byte(key)) {
		return ""
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	line, _, _ = bytes.Cut(line, []byte(" #"))
	return string(bytes.Trim(line, ` "'`))
}

// hasKind reports whether any kind field in a text, which need not be valid, may be one of some kinds.
func hasKind(text []byte, kinds ...string) bool {
	for {
		_, rest, found := bytes.Cut(text, []byte("kind"))
		if !found {
			return false
		}
		text = rest
		value, isKey := bytes.CutPrefix(bytes.TrimLeft(rest, `"' `), []byte(":"))
		value = bytes.TrimLeft(value, "\"' \t\r\n")
		isIndirect := len(value) > 0 && strings.IndexByte("*&!", value[0]) >= 0 // an alias, an anchor or a tag
		if isKey && (isIndirect || slices.Contains(kinds, leadingWord(value))) {
			return true
		}
	}
}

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

// namedAside matches a path whose name, or whose folder's, says that it holds only definitions, samples, or controller-gen's webhooks.
// Of a file that is missing, the name is all that there is to go by.
var namedAside = regexp.MustCompile(`(?i)(^|[/\\_.-])(crds?|samples)([_.-][^/\\]*)?([/\\](bases|patches))?([/\\][^/\\]*)?$|webhook[/\\]manifests\.yaml$`)
