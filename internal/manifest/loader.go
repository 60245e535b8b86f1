package manifest

import (
	"bytes"

	"github.com/lelint/lelint/internal/confine"
)

// loader reads and parses each file once.
type loader struct {
	area       confine.Area
	exhaustive bool
	sources    map[string]*source
	whole      map[string]*file
	scoped     map[scopedPath]*file
	// scratch holds each file until it proves worth keeping. Few do, and the others can add up to gigabytes.
	scratch bytes.Buffer
}

type scopedPath struct {
	path  string
	scope scope
}

// file is a parsed source, or the reason why it could not be read.
type file struct {
	parser
	docs    []*node
	problem *Problem
	// isOfNoConcern is set with a problem if the text defines no workload, role or binding.
	isOfNoConcern bool
}

func newLoader(area confine.Area, exhaustive bool) *loader {
	return &loader{area: area, exhaustive: exhaustive, sources: map[string]*source{}, whole: map[string]*file{}, scoped: map[scopedPath]*file{}}
}

func (l *loader) source(path string) (*source, *Problem) { return l.sourceIn(new(bytes.Buffer), path) }

func (l *loader) sourceIn(buffer *bytes.Buffer, path string) (*source, *Problem) {
	if src, ok := l.sources[path]; ok {
		return src, nil
	}
	return openSource(l.area.Open, path, buffer)
}

// load parses a file that configures kustomize.
func (l *loader) load(path string) *file {
	if f, ok := l.whole[path]; ok {
		return f
	}
	src, problem := l.source(path)
	if problem != nil {
		return &file{problem: problem}
	}
	l.sources[path], l.whole[path] = src, parseFile(src, src.text)
	return l.whole[path]
}

// loadObjects parses a file of Kubernetes objects. Of those that are out of scope it may give only the kind, or nothing.
func (l *loader) loadObjects(path string, within scope) *file {
	key := scopedPath{path, within}
	if l.scoped[key] == nil {
		l.scoped[key] = l.parseObjects(path, within)
	}
	return l.scoped[key]
}

func (l *loader) parseObjects(path string, within scope) *file {
	l.scratch.Reset()
	src, problem := l.sourceIn(&l.scratch, path)
	if problem != nil {
		return &file{problem: problem, isOfNoConcern: src != nil && !hasKind(src.text, append(manifestKinds(), definitionKind)...)}
	}
	if within == bearingKinds && !l.exhaustive && !hasKind(within.abridge(src.text), bearingKindNames()...) {
		return &file{}
	}
	if l.sources[path] == nil {
		src = newSource(path, bytes.Clone(src.text))
		l.sources[path] = src
	}
	abridged := within.abridge(src.text)
	if l.exhaustive {
		if f := parseFile(src, src.text); f.problem == nil {
			return f
		}
	}
	f := parseFile(src, abridged)
	if f.problem == nil {
		return f
	}
	// What was emptied may have held an anchor that is used later.
	if bytes.Contains(src.text, []byte("&")) && !bytes.Equal(abridged, src.text) {
		if whole := parseFile(src, src.text); whole.problem == nil {
			return whole
		}
	}
	bearing := bearingKinds.abridge(abridged)
	f.isOfNoConcern = !bytes.Contains(bearing, []byte("apiVersion")) || !hasKind(bearing, manifestKinds()...)
	return f
}

func parseFile(src *source, text []byte) *file {
	f := &file{parser: parser{src: src}}
	f.docs, f.problem = f.parse(text)
	return f
}

// release frees the documents of a file that is not needed again.
func (l *loader) release(path string) {
	delete(l.scoped, scopedPath{path, bearingKinds})
}

// mayDefine reports whether a file that has a problem may define an object of one of some kinds.
func (f *file) mayDefine(kinds ...string) bool {
	return !f.isOfNoConcern && (f.src == nil || hasKind(f.src.text, kinds...))
}
