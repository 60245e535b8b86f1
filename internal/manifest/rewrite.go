package manifest

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
)

// knownFields are those of a kustomization, in lower case.
const knownFields = ` apiversion kind metadata namespace nameprefix namesuffix commonannotations commonlabels labels
	resources bases components images imagetags replicas replacements patches patchesstrategicmerge patchesjson6902
	configmapgenerator secretgenerator generatoroptions generators transformers validators configurations crds openapi vars
	buildmetadata sortoptions helmglobals helmcharts helmchartinflationgenerator `

func isKnownField(key string) bool {
	return slices.Contains(strings.Fields(knownFields), strings.ToLower(key))
}

// rewrite passes on only the fields that it knows, so that none can load a
// file unchecked.
func (s *staging) rewrite() *node {
	inputs, components := s.rewriteInputs()
	if len(s.objects) == 0 && !s.k.isComponent() { // there is nothing to change
		return newMapping(append(inputs, newList(components...).as("components"))...)
	}
	early, jsonPatches := s.rewriteEarlySteps()
	late, replicaMarks, transformers := s.rewriteLateSteps()
	if len(jsonPatches) > 0 && len(late) > 0 {
		// Kustomize applies patchesJson6902 between the two, and warns of the field. As transformers
		// they would come last, so the early steps move with them to a component, which comes first.
		components = append(components, s.addComponent(append(early.fields(), newList(jsonPatches...).as("transformers"))))
		early, jsonPatches = earlySteps{}, nil
	}
	early.patches = append(early.patches, replicaMarks...)
	return newMapping(slices.Concat(inputs, early.fields(), late, []*node{
		newList(components...).as("components"),
		newList(slices.Concat(jsonPatches, transformers)...).as("transformers"),
	})...)
}

// rewriteInputs returns the fields that bring objects in, and those that change none.
func (s *staging) rewriteInputs() (fields, components []*node) {
	var resources, generators []*node
	for _, field := range s.k.doc.fields() {
		switch strings.ToLower(field.key) {
		case "apiversion", "kind", "generatoroptions":
			fields = append(fields, field)
		case "resources", "bases":
			resources = append(resources, s.addResources(field)...)
		case "components":
			components = append(components, s.addComponents(field)...)
		case "configmapgenerator":
			fields = append(fields, newList(s.addGenerators(field, configMapKind)...).as(field.key))
		case "secretgenerator":
			fields = append(fields, newList(s.addGenerators(field, secretKind)...).as(field.key))
		case "generators":
			generators = append(generators, s.addPlugins(field)...)
		case "configurations":
			s.addSettingsFiles(field)
			fields = append(fields, field)
		default:
			s.checkField(field)
		}
	}
	return append(fields, newList(resources...).as("resources"), newList(generators...).as("generators")), components
}

// earlySteps are the changes that kustomize makes before patchesJson6902.
type earlySteps struct{ kept, patches, labels []*node }

func (e earlySteps) fields() []*node {
	return append(slices.Clip(e.kept), newList(e.patches...).as("patches"), newList(e.labels...).as("labels"))
}

func (s *staging) rewriteEarlySteps() (early earlySteps, jsonPatches []*node) {
	var mergePatches []*node
	for _, field := range s.k.doc.fields() {
		switch strings.ToLower(field.key) {
		case "namespace", "nameprefix", "namesuffix", "commonannotations":
			early.kept = append(early.kept, field)
		case "labels":
			early.labels = append(early.labels, s.list(field)...)
		case "commonlabels":
			early.labels = append(early.labels, newMapping(field.as("pairs"), &node{kind: yaml.ScalarNode, key: "includeSelectors", value: "true"}))
		case "patchesstrategicmerge":
			for _, entry := range s.list(field) {
				mergePatches = append(mergePatches, s.addMergePatch(s.k.file, entry)...)
			}
		case "patches":
			early.patches = append(early.patches, s.addPatches(field)...)
		case "patchesjson6902":
			jsonPatches = append(jsonPatches, s.asTransformers(s.addPatches(field))...)
		}
	}
	early.patches = append(mergePatches, early.patches...)
	return early, jsonPatches
}

// rewriteLateSteps returns the changes that kustomize makes after patchesJson6902.
func (s *staging) rewriteLateSteps() (fields, replicaMarks, transformers []*node) {
	var replicas, images, replacements []*node
	for _, field := range s.k.doc.fields() {
		switch strings.ToLower(field.key) {
		case "replicas":
			for _, entry := range s.list(field) {
				if s.k.isComponent() || !s.mayBeInGap(entry.fieldLike("name").str(), workloadKinds()...) {
					replicas, replicaMarks = append(replicas, entry), append(replicaMarks, s.markReplicas(entry)...)
				}
			}
		case "images", "imagetags":
			images = append(images, s.list(field)...)
		case "replacements":
			replacements = append(replacements, s.addReplacements(field)...)
		case "transformers":
			transformers = append(transformers, s.addPlugins(field)...)
		}
	}
	fields = []*node{newList(replicas...).as("replicas"), newList(images...).as("images"), newList(replacements...).as("replacements")}
	return slices.DeleteFunc(fields, func(field *node) bool { return len(field.children) == 0 }), replicaMarks, transformers
}

// addComponent stages a component that is on no disk, and returns the reference to it.
func (s *staging) addComponent(fields []*node) *node {
	const name = ".lelint-component"
	dir := s.k.join(name)
	header := []*node{newString(types.ComponentVersion).as("apiVersion"), newString(types.ComponentKind).as("kind")}
	s.dirs[dir] = dir
	s.kustomizations[filepath.Join(dir, konfig.DefaultKustomizationFileName())] = []byte(s.encode(newMapping(append(header, fields...)...)))
	return newString(name)
}

// checkField fails on a field that lelint cannot do without. Kustomize gets none of these, nor vars:
// it always prints a warning for those, so $(NAME) stays as it is.
func (s *staging) checkField(field *node) {
	switch strings.ToLower(field.key) {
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
	}
	if !isKnownField(field.key) {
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
