package deploy

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/symbolic"
)

// readEnvironment sets the variables of Inputs, as the kubelet would: those of env override those of envFrom.
func (d *Deployment) readEnvironment() {
	d.variables = map[string]manifest.Text{}
	for _, source := range d.Container.EnvFrom {
		data, inView := d.Bundle.ConfigMap(d.Workload, source.ConfigMap)
		if !inView { // it may override any so far
			d.Inputs.EnvComplete = false
			for name := range d.variables {
				d.setVariable(name, manifest.Text{}, false)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			_, known := expand(data[key].Value, nil)
			d.setVariable(source.Prefix+key, data[key], known)
		}
	}
	for _, env := range d.Container.Env {
		text, known := env.Value, false
		switch {
		case env.FieldPath == "metadata.namespace":
			text.Value, known = d.Workload.Namespace, d.Workload.Namespace != ""
		case env.ConfigMap != "":
			data, inView := d.Bundle.ConfigMap(d.Workload, env.ConfigMap)
			value, present := data[env.Key]
			if inView && !present && env.Optional {
				continue
			}
			if present {
				text = value
				_, known = expand(value.Value, nil)
			}
		case env.FieldPath == "" && !env.Opaque:
			text.Value, known = expand(env.Value.Value, d.Inputs.Env)
		}
		d.setVariable(env.Name, text, known)
	}
}

func (d *Deployment) setVariable(name string, text manifest.Text, known bool) {
	delete(d.Inputs.Env, name)
	if d.Inputs.Hidden[name] = !known; known {
		d.Inputs.Env[name] = text.Value
	}
	if text.Pos.File != "" {
		d.variables[name] = text
	}
}

// readConfigFile gives the fields that the program decodes their values, if it is told to read just one mounted file.
func (d *Deployment) readConfigFile() {
	var named []manifest.Text
	for name, file := range d.Bundle.Files(d.Workload, d.Container) {
		if d.namesFile(name) {
			named = append(named, file)
		}
	}
	if len(named) != 1 {
		return
	}
	keys := manifest.Keys(named[0])
	d.Inputs.Config = map[string]symbolic.Scalar{}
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
