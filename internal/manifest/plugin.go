package manifest

import (
	"slices"
	"strconv"
	"strings"
)

const noHelm = "Helm charts are not inflated; check the output of kustomize build with -manifests -"

// addPlugins stages the generators or transformers field, and returns its
// entries as inline configurations. Only kustomize's built-in ones pass.
func (s *staging) addPlugins(list *node) []*node {
	var entries []*node
	for _, entry := range scalars(list) {
		from := s.k.file
		var configs []*node
		if isInline(entry) {
			configs = s.parseInline(from, entry)
		} else {
			from = s.loadFile(entry.text())
			configs = from.docs
		}
		for _, config := range flatten(configs) {
			s.cost.inputs++
			entries = append(entries, s.addPlugin(from, config)...)
		}
	}
	return entries
}

func (s *staging) addPlugin(from *file, config *node) []*node {
	kind := config.get("kind").str()
	if config.get("apiVersion").str() != "builtin" {
		s.fail(problemAt(config.pos, "%s is a plugin, and plugins are not run", kind))
		return nil
	}
	switch kind {
	case "PatchTransformer", "PatchJson6902Transformer":
		return s.asTransformers(s.addPatch(from, config.fieldLike("path"), config.fieldLike("patch", "jsonOp"), config))
	case "PatchStrategicMergeTransformer":
		var patches []*node
		for _, entry := range scalars(config.fieldsLike("paths", "patches")...) {
			patches = append(patches, s.addMergePatch(from, entry)...)
		}
		return s.asTransformers(patches)
	case "ConfigMapGenerator", "SecretGenerator":
		s.addGeneratorFiles(config)
	case "ReplacementTransformer":
		s.addReplacementFiles(config.fieldsLike("replacements")...)
	case "ValueAddTransformer":
		s.addSettingsFiles(config.fieldsLike("targetFilePath")...)
	case "AnnotationsTransformer", "HashTransformer", "ImageTagTransformer", "LabelTransformer", "NamespaceTransformer",
		"PrefixSuffixTransformer", "PrefixTransformer", "ReplicaCountTransformer", "SuffixTransformer":
		// These load no files.
	case "HelmChartInflationGenerator":
		s.fail(problemAt(config.pos, noHelm))
	default:
		s.fail(problemAt(config.pos, "the built-in plugin %s is not supported", kind))
	}
	return []*node{newString(s.encode(config))}
}

// asTransformers turns entries of the patches field into entries of the
// transformers field, which apply after names and namespaces have changed.
func (s *staging) asTransformers(patches []*node) []*node {
	var entries []*node
	for _, patch := range patches {
		s.transformers++
		header := []*node{
			newString("builtin").as("apiVersion"),
			newString("PatchTransformer").as("kind"),
			newMapping(newString("patch-" + strconv.Itoa(s.transformers)).as("name")).as("metadata"),
		}
		entries = append(entries, newString(s.encode(newMapping(slices.Concat(header, patch.children)...))))
	}
	return entries
}

// addGeneratorFiles stages the data of a ConfigMap or Secret generator.
func (s *staging) addGeneratorFiles(generator *node) {
	for _, entry := range scalars(generator.fieldsLike("files", "envs", "env")...) {
		reference := entry.text()
		s.fail(refuseRemote(reference))
		if _, name, hasKey := strings.Cut(reference.Value, "="); hasKey {
			reference.Value = name
		}
		if path, ok := s.resolveFile(reference); ok {
			src, problem := s.loader.source(path)
			s.fail(problem)
			if src != nil {
				s.data[s.k.join(reference.Value)] = src.text
			}
		}
	}
}

func (s *staging) addReplacementFiles(lists ...*node) {
	for _, list := range lists {
		for _, replacement := range list.items() {
			s.addSettingsFiles(replacement.fieldsLike("path")...)
		}
	}
}

// addSettingsFiles stages YAML files that configure kustomize itself.
func (s *staging) addSettingsFiles(references ...*node) {
	for _, reference := range scalars(references...) {
		if text := s.encode(s.loadFile(reference.text()).docs...); s.problem == nil {
			s.files[s.k.join(reference.value)] = []byte(text)
			s.usesSchemas = s.usesSchemas || strings.Contains(text, schemaKey)
		}
	}
}
