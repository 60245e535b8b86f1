package manifest

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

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
