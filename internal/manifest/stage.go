package manifest

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// stage holds the rewritten input that kustomize gets in place of the disk:
// checked to be local, within the limits, free of the deprecated fields that
// kustomize would print warnings for, and with marks.
type stage struct {
	loader *loader
	marks  marks
	staged map[string]*staging // by directory

	stagedFS
}

// staging is the work on one kustomization. After the first problem its methods
// return empty values, so that callers need not check each step.
type staging struct {
	*stage
	k            *kustomization
	depth        int
	transformers int // made so far, to name them

	done        bool
	cost        cost
	usesSchemas bool // a patch or a replacement may reach into a CustomResourceDefinition's schema
	problem     *Problem
}

// cost is the work of building a kustomization with all that it includes.
type cost struct{ inputs, copies, height int }

func newStage(l *loader) *stage {
	return &stage{loader: l, staged: map[string]*staging{}, stagedFS: newStagedFS()}
}

// add stages a kustomization and all that it includes.
func (st *stage) add(k *kustomization, depth int) *staging {
	if s, ok := st.staged[k.dir]; ok {
		return s
	}
	s := &staging{stage: st, k: k, depth: depth, cost: cost{inputs: 1}, problem: k.file.problem}
	st.staged[k.dir], st.dirs[k.dir] = s, k.dir
	whole := Position{File: k.path}
	if !k.doc.is(yaml.MappingNode) {
		s.fail(problemAt(whole, "not a kustomization"))
	}
	text := s.encode(s.rewrite())
	s.usesSchemas = s.usesSchemas || strings.Contains(text, schemaKey)
	switch {
	case s.cost.inputs > maxBuildInputs:
		s.fail(problemAt(whole, "includes more objects than the limit of %d", maxBuildInputs))
	case s.cost.copies > maxBuildCopies:
		s.fail(problemAt(whole, "has more JSON patch copy operations than the limit of %d", maxBuildCopies))
	case s.problem == nil:
		st.kustomizations[k.path] = []byte(text)
	}
	s.done = true
	return s
}

func (s *staging) addIncludes(field *node) []*node {
	references := scalars(s.list(field)...)
	for _, reference := range references {
		path, isDir, problem := s.k.resolve(reference.text())
		s.fail(problem)
		switch {
		case s.problem != nil:
			return nil
		case isDir:
			s.addDirectory(path, reference.text())
		default:
			s.addResource(reference.text())
		}
	}
	return references
}

func (s *staging) addDirectory(dir string, reference Text) {
	tooDeep := problemAt(reference.Pos, "includes are nested deeper than the limit of %d", maxIncludeDepth)
	k := loadKustomization(s.loader, dir)
	switch {
	case k == nil:
		s.fail(problemAt(reference.Pos, "%s has no kustomization file", reference.Value))
		return
	case s.depth >= maxIncludeDepth:
		s.fail(tooDeep)
		return
	}
	s.dirs[s.k.join(reference.Value)] = dir
	included := s.add(k, s.depth+1)
	if !included.done {
		s.fail(problemAt(reference.Pos, "%s is included in a cycle", reference.Value))
		return
	}
	s.fail(included.problem)
	s.usesSchemas = s.usesSchemas || included.usesSchemas
	s.cost.inputs += included.cost.inputs
	s.cost.copies += included.cost.copies
	if s.cost.height = max(s.cost.height, included.cost.height+1); s.cost.height > maxIncludeDepth {
		s.fail(tooDeep)
	}
}

func (s *staging) addResource(reference Text) {
	docs := flatten(s.loadFile(reference).docs)
	s.cost.inputs += len(docs)
	for i, doc := range docs {
		if !doc.is(yaml.MappingNode) {
			s.fail(problemAt(doc.pos, "not a Kubernetes object"))
		}
		docs[i] = s.marks.apply(doc, false)
	}
	if text := s.encode(docs...); s.problem == nil {
		s.files[s.k.join(reference.Value)] = []byte(text)
	}
}

func (s *staging) resolveFile(reference Text) (string, bool) {
	path, isDir, problem := s.k.resolve(reference)
	s.fail(problem)
	if isDir {
		s.fail(problemAt(reference.Pos, "%s is a directory, where only a file is supported", reference.Value))
	}
	return path, s.problem == nil
}

func (s *staging) loadFile(reference Text) *file {
	path, ok := s.resolveFile(reference)
	if !ok {
		return &file{}
	}
	f := s.loader.load(path)
	s.fail(f.problem)
	return f
}

func (s *staging) parseInline(from *file, scalar *node) []*node {
	if s.problem != nil || scalar == nil {
		return nil
	}
	docs, problem := from.parseInline(scalar)
	s.fail(problem)
	return docs
}

func (s *staging) encode(docs ...*node) string {
	if s.problem != nil {
		return ""
	}
	text, problem := encode(docs...)
	s.fail(problem)
	return text
}

// fail records the first problem that is not nil.
func (s *staging) fail(problem *Problem) {
	s.problem = cmp.Or(s.problem, problem)
}
