package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A gap is an input that a build does without, and that could have mattered.
type gap struct {
	problem *Problem
	// mayGrant is set if it may define roles or bindings.
	mayGrant bool
}

// addResources stages the resources that can be read, and returns those that kustomize needs.
// One resource cannot change another, so the others hold without it.
func (s *staging) addResources(field *node) (needed []*node) {
	for _, entry := range scalars(s.list(field)...) {
		if s.problem == nil && s.addResource(entry.text()) {
			needed = append(needed, entry)
		}
	}
	return needed
}

func (s *staging) addResource(reference Text) (isNeeded bool) {
	path, isDir, problem := s.k.resolve(reference)
	if problem == nil && !isDir {
		return s.addObjects(path, reference)
	}
	if problem == nil {
		var included *staging
		if included, problem = s.include(path, reference); problem == nil {
			return len(included.objects) > 0 || included.configures
		}
	}
	// The name of a remote resource is another project's, so it is listed whatever that says.
	isAside := s.k.isNamedAside(reference.Value)
	if !s.isRunaway && (!isAside || refuseRemote(reference) != nil) {
		s.gaps = append(s.gaps, gap{problem, !isAside})
	}
	return false
}

// addComponents can do without none: a component may patch anything.
func (s *staging) addComponents(field *node) []*node {
	entries := scalars(s.list(field)...)
	for _, entry := range entries {
		path, _, problem := s.k.resolve(entry.text())
		if problem == nil && s.problem == nil {
			_, problem = s.include(path, entry.text())
		}
		s.fail(problem)
	}
	return entries
}

// include stages the kustomization in a folder and, unless it has a problem, adds its contents.
func (s *staging) include(dir string, reference Text) (*staging, *Problem) {
	k := loadKustomization(s.loader, dir)
	if k == nil {
		return nil, problemAt(reference.Pos, "%s has no kustomization file", reference.Value)
	}
	if s.open[k.realDir] {
		s.runAway(problemAt(reference.Pos, "%s is included in a cycle", reference.Value))
		return nil, s.problem
	}
	tooDeep := problemAt(reference.Pos, "includes are nested deeper than the limit of %d", maxIncludeDepth)
	if s.depth >= maxIncludeDepth {
		s.runAway(tooDeep)
		return nil, s.problem
	}
	s.dirs[s.k.join(reference.Value)] = dir
	included := s.add(k, s.depth+1)
	switch {
	case included.isRunaway:
		s.runAway(included.problem)
	case included.cost.height >= maxIncludeDepth:
		s.runAway(tooDeep)
	case included.problem != nil:
		return nil, included.problem
	case s.addInputs(included.cost.inputs):
		s.cost.copies += included.cost.copies
		s.cost.height = max(s.cost.height, included.cost.height+1)
		s.members = append(s.members, included.members...)
		s.objects = append(s.objects, included.objects...)
		s.replacements = append(s.replacements, included.replacements...)
		s.configures = s.configures || included.configures
		for _, g := range included.gaps {
			if !slices.Contains(s.gaps, g) {
				s.gaps = append(s.gaps, g)
			}
		}
	}
	return included, s.problem
}

// addObjects stages the objects of a file that are in scope, and reports whether there are any.
func (s *staging) addObjects(path string, reference Text) bool {
	f := s.loader.loadObjects(path, s.scope)
	if f.problem != nil && !f.isOfNoConcern {
		s.gaps = append(s.gaps, gap{f.problem, f.mayDefine(accessKinds()...)})
	}
	var docs []*node
	for _, doc := range flatten(f.docs) {
		if kind := doc.get("kind").str(); doc.is(yaml.MappingNode) && kind != "" && s.scope.keeps(kind) {
			docs = append(docs, s.marks.apply(doc, false))
			s.objects = append(s.objects, objectName{kind, doc.get("metadata", "name").str()})
		}
	}
	if len(docs) == 0 || !s.addInputs(len(docs)) {
		return false
	}
	s.files[s.k.join(reference.Value)] = []byte(s.encode(docs...))
	return true
}

// mayBeInGap reports whether a resource is left out, and none of the others has an object of some name and kinds.
// Unless the kustomization is a component, which changes what others bring, the object must then be in the gap.
func (s *staging) mayBeInGap(name string, kinds ...string) bool {
	if len(s.gaps) == 0 {
		return false
	}
	// The name may have got a prefix or a suffix on the way.
	return !slices.ContainsFunc(s.objects, func(o objectName) bool { return slices.Contains(kinds, o.kind) && strings.Contains(name, o.name) })
}
