package deploy

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/recipe"
	"github.com/lelint/lelint/internal/symbolic"
)

// An environment holds a container's variables.
type environment struct {
	// values has those that are known, and sources where each gets its value.
	values  map[string]string
	sources map[string]manifest.Text
	hidden  map[string]bool
	// isOpen is set if something out of view may add more.
	isOpen bool
}

// environmentOf sets the variables as the kubelet would: those of env override those of envFrom.
func environmentOf(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container) environment {
	e := environment{values: map[string]string{}, sources: map[string]manifest.Text{}, hidden: map[string]bool{}}
	for _, source := range container.EnvFrom {
		data, inView := bundle.ConfigMap(workload, source.ConfigMap)
		if !inView { // it may override any so far
			e.isOpen = true
			for name := range e.hidden {
				e.set(name, manifest.Text{}, false)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			_, known := expand(data[key].Value, nil)
			e.set(source.Prefix+key, data[key], known)
		}
	}
	for _, env := range container.Env {
		text, known := env.Value, false
		switch {
		case env.FieldPath == "metadata.namespace":
			text.Value, known = workload.Namespace, workload.Namespace != ""
		case env.ConfigMap != "":
			data, inView := bundle.ConfigMap(workload, env.ConfigMap)
			value, present := data[env.Key]
			if inView && !present && env.Optional {
				continue
			}
			if present {
				text = value
				_, known = expand(value.Value, nil)
			}
		case env.FieldPath == "" && !env.Opaque:
			text.Value, known = expand(env.Value.Value, e.values)
		}
		e.set(env.Name, text, known)
	}
	return e
}

func (e environment) set(name string, text manifest.Text, known bool) {
	delete(e.values, name)
	if e.hidden[name] = !known; known {
		e.values[name] = text.Value
	}
	if text.Pos.File != "" {
		e.sources[name] = text
	}
}

// asGiven returns a container's words and variables after the kubelet has expanded them. $(NAME) stays for a value that is not known.
func asGiven(bundle *manifest.Bundle, workload *manifest.Workload, container *manifest.Container) recipe.Container {
	e := environmentOf(bundle, workload, container)
	given := recipe.Container{Env: maps.Clone(e.values), OpenEnv: e.isOpen}
	for name, isHidden := range e.hidden {
		if isHidden {
			given.Env[name] = "$(" + name + ")"
		}
	}
	expandAll := func(words []manifest.Text) (texts []string) {
		for _, word := range words {
			text, _ := expand(word.Value, e.values)
			texts = append(texts, text)
		}
		return texts
	}
	given.Command, given.Args = expandAll(container.Command), expandAll(container.Args)
	return given
}

// readConfigFile gives the fields that the program decodes their values, if it is told to read just one mounted file.
func (d *Deployment) readConfigFile() {
	files := d.Bundle.Files(d.Workload, d.Container)
	var named []string
	for name := range files {
		if d.namesFile(name) {
			named = append(named, name)
		}
	}
	if len(named) != 1 {
		return
	}
	keys := manifest.Keys(files[named[0]])
	d.Inputs.Config, d.Inputs.ConfigFile = map[string]symbolic.Scalar{}, named[0]
	for _, term := range d.Program.Main.Graph.Terms {
		if term.Fields == "" {
			continue
		}
		// A metav1.Duration is written as its only field.
		fields, isDuration := strings.CutSuffix(term.Fields, ".Duration")
		matches := slices.DeleteFunc(slices.Clone(keys), func(key manifest.Key) bool { return !fills(key.Path, strings.Split(fields, ".")) })
		if len(matches) == 1 {
			d.Inputs.Config[term.Fields] = decoded(matches[0], isDuration)
		}
	}
}

// namesFile reports whether an argument or a variable is the path of a file. A relative one starts at the root.
func (d *Deployment) namesFile(file string) bool {
	values := slices.Concat(slices.Collect(maps.Values(d.Values)), slices.Collect(maps.Values(d.Inputs.Env)))
	return slices.ContainsFunc(values, func(value string) bool { return value != "" && path.Join("/", value) == file })
}

// fills reports whether a key is that of a field, by their names. An embedded struct has no key of its own.
func fills(key, fields []string) bool {
	same := func(key, field string) bool {
		return strings.EqualFold(strings.NewReplacer("-", "", "_", "").Replace(key), field)
	}
	if !same(key[len(key)-1], fields[len(fields)-1]) {
		return false
	}
	for _, field := range fields {
		if len(key) > 0 && same(key[0], field) {
			key = key[1:]
		}
	}
	return len(key) == 0
}

// decoded returns the value of a key, or the zero Scalar if that depends on the field's type.
func decoded(key manifest.Key, isDuration bool) symbolic.Scalar {
	duration, err := time.ParseDuration(key.Value)
	switch {
	case key.IsBool:
		return symbolic.Bool(strings.EqualFold(key.Value, "true"))
	case key.IsString && isDuration && err == nil:
		return symbolic.Duration(duration)
	case key.IsString && !isDuration && err != nil:
		return symbolic.Text(key.Value)
	}
	return symbolic.Scalar{}
}
