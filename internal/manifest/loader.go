package manifest

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/lelint/lelint/internal/confine"
)

var manifestKindLine = regexp.MustCompile(`\bkind["']?:\s*["']?(?:` + strings.Join(manifestKinds(), "|") + `)\b`)

// loader reads and parses each file once.
type loader struct {
	area       confine.Area
	exhaustive bool
	sources    map[string]*source
	parsed     map[string]*file
}

// file is a parsed source, or the reason why it could not be read.
type file struct {
	parser
	docs    []*node
	problem *Problem
}

func newLoader(area confine.Area, sources map[string]*source, exhaustive bool) *loader {
	return &loader{area: area, exhaustive: exhaustive, sources: sources, parsed: map[string]*file{}}
}

func (l *loader) source(path string) (*source, *Problem) {
	if src, ok := l.sources[path]; ok {
		return src, nil
	}
	return openSource(l.area.Open, path)
}

// load parses the file at path.
func (l *loader) load(path string) *file {
	return l.loadMentioning(path)
}

// loadMentioning is load, but may return no documents for a file that mentions
// none of the kinds.
func (l *loader) loadMentioning(path string, kinds ...string) *file {
	if f, ok := l.parsed[path]; ok {
		return f
	}
	src, problem := l.source(path)
	if problem != nil {
		return &file{problem: problem}
	}
	f := &file{parser: parser{src: src}}
	text, abridged := src.text, false
	if !l.exhaustive {
		text, abridged = blankSchemas(text)
		if len(kinds) > 0 && !mentions(text, kinds...) {
			return f
		}
	}
	if f.docs, f.problem = f.parse(text); f.problem != nil && abridged {
		// A schema may have held an anchor that is used later.
		f = &file{parser: parser{src: src}}
		f.docs, f.problem = f.parse(src.text)
	}
	l.sources[path], l.parsed[path] = src, f
	return f
}

// release frees the documents of a file that is not needed again.
func (l *loader) release(path string) {
	delete(l.parsed, path)
}

// isTemplate reports whether template actions keep the file from being YAML.
func (f *file) isTemplate() bool {
	return f.problem != nil && f.src != nil && !f.overLimit && bytes.Contains(f.src.text, []byte("{{"))
}

// mayBeManifest reports whether a file that could not be read or parsed may
// define a workload, a role or a binding.
func (f *file) mayBeManifest() bool {
	return f.src == nil || bytes.Contains(f.src.text, []byte("apiVersion")) && manifestKindLine.Match(f.src.text)
}
