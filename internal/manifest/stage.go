package manifest

import (
	"cmp"

	"go.yaml.in/yaml/v3"
)

// stage holds the rewritten input that kustomize gets in place of the disk:
// checked to be local, within the limits and the scope, free of the deprecated
// fields that kustomize would print warnings for, and with marks.
type stage struct {
	loader *loader
	scope  scope
	marks  marks
	staged map[string]*staging // by directory
	// open holds those that are being staged, by real path, since links can spell a cycle in ever new ways.
	open map[string]bool

	stagedFS
}

// staging is the work on one kustomization. After the first problem its methods
// return empty values, so that callers need not check each step.
type staging struct {
	*stage
	contents
	k            *kustomization
	depth        int
	transformers int // made so far, to name them

	problem *Problem
	// isRunaway is set if the problem is a cycle, or a limit on includes. It fails all that include the kustomization.
	isRunaway bool
}

// contents is what a kustomization has, with all that it includes.
type contents struct {
	cost    cost
	members []string // the folders of the kustomizations
	objects []objectName
	gaps    []gap
	// configures is set if it tells kustomize where the fields of a workload or a role are.
	configures   bool
	replacements []replacement
}

// cost is the work of a build.
type cost struct{ inputs, copies, height int }

// An objectName is as it is written, before any prefix or suffix. A generator's has no name.
type objectName struct{ kind, name string }

func newStage(l *loader, within scope) *stage {
	return &stage{loader: l, scope: within, staged: map[string]*staging{}, open: map[string]bool{}, stagedFS: newStagedFS()}
}

// add stages a kustomization and all that it includes.
func (st *stage) add(k *kustomization, depth int) *staging {
	if s, ok := st.staged[k.dir]; ok {
		return s
	}
	s := &staging{stage: st, k: k, depth: depth, problem: k.file.problem}
	s.cost.inputs, s.members = 1, []string{k.dir}
	st.staged[k.dir], st.dirs[k.dir] = s, k.dir
	st.open[k.realDir] = true
	defer delete(st.open, k.realDir)
	whole := Position{File: k.path}
	if !k.doc.is(yaml.MappingNode) {
		s.fail(problemAt(whole, "not a kustomization"))
	}
	text := s.encode(s.rewrite())
	if s.cost.copies > maxBuildCopies {
		s.fail(problemAt(whole, "has more JSON patch copy operations than the limit of %d", maxBuildCopies))
	}
	if s.addInputs(0); s.problem == nil {
		st.kustomizations[k.path] = []byte(text)
	}
	return s
}

// addInputs counts work, and reports whether staging may go on.
func (s *staging) addInputs(count int) bool {
	if s.cost.inputs += count; s.cost.inputs > maxBuildInputs {
		s.runAway(problemAt(Position{File: s.k.path}, "includes more objects than the limit of %d", maxBuildInputs))
	}
	return s.problem == nil
}

func (s *staging) runAway(problem *Problem) {
	if s.problem == nil {
		s.problem, s.isRunaway = problem, true
	}
}

func (s *staging) loadFile(reference Text) *file {
	path, isDir, problem := s.k.resolve(reference)
	s.fail(problem)
	if isDir {
		s.fail(problemAt(reference.Pos, "%s is a directory, where only a file is supported", reference.Value))
	}
	if s.problem != nil {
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
