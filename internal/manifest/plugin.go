package manifest

import (
	"cmp"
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
		s.objects = append(s.objects, objectName{kind: strings.TrimSuffix(kind, "Generator")})
		s.fail(s.addGeneratorFiles(config))
	case "ReplacementTransformer":
		var needed []*node
		for _, field := range config.fieldsLike("replacements") {
			needed = append(needed, s.addReplacements(field)...)
		}
		config = newMapping(config.get("apiVersion"), config.get("kind"), config.get("metadata"), newList(needed...).as("replacements"))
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

// addGenerators stages the generators of ConfigMaps or of Secrets, and returns those that can run.
// A Secret's files are often kept out of the repository, and the build can do without it.
func (s *staging) addGenerators(field *node, kind string) (usable []*node) {
	for _, generator := range s.list(field) {
		switch problem := s.addGeneratorFiles(generator); {
		case problem == nil:
			usable, s.objects = append(usable, generator), append(s.objects, objectName{kind: kind})
		case kind == secretKind:
			s.gaps = append(s.gaps, gap{problem: problem})
		default:
			s.fail(problem)
		}
	}
	return usable
}

// addGeneratorFiles stages the data of a ConfigMap or Secret generator.
func (s *staging) addGeneratorFiles(generator *node) *Problem {
	for _, entry := range scalars(generator.fieldsLike("files", "envs", "env")...) {
		reference := entry.text()
		if _, name, hasKey := strings.Cut(reference.Value, "="); hasKey {
			reference.Value = name
		}
		path, _, problem := s.k.resolve(reference)
		if problem = cmp.Or(refuseRemote(entry.text()), problem); problem != nil {
			return problem
		}
		src, problem := s.loader.source(path)
		if problem != nil {
			return problem
		}
		s.data[s.k.join(reference.Value)] = src.text
	}
	return nil
}

// addSettingsFiles stages YAML files that configure kustomize itself.
func (s *staging) addSettingsFiles(references ...*node) {
	for _, reference := range scalars(references...) {
		if text := s.encode(s.loadFile(reference.text()).docs...); s.problem == nil {
			s.files[s.k.join(reference.value)] = []byte(text)
			s.configures = s.configures || mentions([]byte(text), manifestKinds()...)
		}
	}
}
