package manifest

import (
	"cmp"
	"slices"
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

	done     bool
	cost     cost
	abridged bool // some file was
	problem  *Problem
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
	st.staged[k.dir] = s
	whole := Position{File: k.path}
	if !k.doc.is(yaml.MappingNode) {
		s.fail(problemAt(whole, "not a kustomization"))
	}
	text := s.encode(s.rewrite())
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

// rewrite passes on only the fields that it knows, so that none can load a
// file unchecked.
func (s *staging) rewrite() *node {
	var kept, resources, components, labels, images, generators []*node
	var mergePatches, patches, replicaMarks, jsonPatches, transformers []*node
	for _, field := range s.k.doc.fields() {
		switch strings.ToLower(field.key) {
		case "apiversion", "kind", "namespace", "nameprefix", "namesuffix", "commonannotations", "generatoroptions":
			kept = append(kept, field)
		case "resources", "bases":
			resources = append(resources, s.addIncludes(field)...)
		case "components":
			components = append(components, s.addIncludes(field)...)
		case "labels":
			labels = append(labels, s.list(field)...)
		case "commonlabels":
			labels = append(labels, newMapping(field.as("pairs"), &node{kind: yaml.ScalarNode, key: "includeSelectors", value: "true"}))
		case "images", "imagetags":
			images = append(images, s.list(field)...)
		case "patchesstrategicmerge":
			for _, entry := range s.list(field) {
				mergePatches = append(mergePatches, s.addMergePatch(s.k.file, entry)...)
			}
		case "patches":
			patches = append(patches, s.addPatches(field)...)
		case "patchesjson6902":
			jsonPatches = append(jsonPatches, s.asTransformers(s.addPatches(field))...)
		case "replicas":
			for _, entry := range field.items() {
				replicaMarks = append(replicaMarks, s.markReplicas(entry)...)
			}
			kept = append(kept, field)
		case "configmapgenerator", "secretgenerator":
			for _, generator := range field.items() {
				s.addGeneratorFiles(generator)
			}
			kept = append(kept, field)
		case "replacements":
			s.addReplacementFiles(field)
			kept = append(kept, field)
		case "configurations":
			s.addSettingsFiles(field)
			kept = append(kept, field)
		case "generators":
			generators = append(generators, s.addPlugins(field)...)
		case "transformers":
			transformers = append(transformers, s.addPlugins(field)...)
		default:
			s.drop(field)
		}
	}
	return newMapping(append(kept,
		newList(resources...).as("resources"),
		newList(components...).as("components"),
		newList(labels...).as("labels"),
		newList(images...).as("images"),
		newList(generators...).as("generators"),
		newList(slices.Concat(mergePatches, patches, replicaMarks)...).as("patches"),
		newList(slices.Concat(jsonPatches, transformers)...).as("transformers"),
	)...)
}

// drop checks a field that kustomize does not get.
func (s *staging) drop(field *node) {
	switch strings.ToLower(field.key) {
	case "metadata", "buildmetadata", "sortoptions", "helmglobals":
		// No bearing on workloads or roles.
	case "vars":
		// Kustomize always prints a warning for these. $(NAME) stays as it is.
	case "crds", "openapi", "validators":
		// Schemas of custom resources, which would outlast the build in
		// kustomize's global state, and checks that change nothing.
		for _, reference := range scalars(field) {
			s.fail(refuseRemote(reference.text()))
		}
	case "helmcharts", "helmchartinflationgenerator":
		if len(field.children) > 0 {
			s.fail(problemAt(field.keyPos, noHelm))
		}
	default:
		s.fail(problemAt(field.keyPos, "unknown kustomization field %q", field.key))
	}
}

func (s *staging) list(field *node) []*node {
	if field.kind != yaml.SequenceNode && field.tag != nullTag {
		s.fail(problemAt(field.keyPos, "%s is not a list", field.key))
	}
	return field.items()
}

func (s *staging) addPatches(field *node) []*node {
	var entries []*node
	for _, entry := range s.list(field) {
		if entry.kind == yaml.ScalarNode { // as kustomize 3 allowed
			entries = append(entries, s.addMergePatch(s.k.file, entry)...)
		} else {
			entries = append(entries, s.addPatch(s.k.file, entry.fieldLike("path"), entry.fieldLike("patch"), entry)...)
		}
	}
	return entries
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
	included := s.add(k, s.depth+1)
	if !included.done {
		s.fail(problemAt(reference.Pos, "%s is included in a cycle", reference.Value))
		return
	}
	s.fail(included.problem)
	s.abridged = s.abridged || included.abridged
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
	s.abridged = s.abridged || f.abridged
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
