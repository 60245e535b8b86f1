package manifest

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	configMapKind = "ConfigMap"
	leaseKind     = "Lease"
	endpointsKind = "Endpoints"
)

// supportKinds are the kinds of object that matter only beside a workload.
func supportKinds() []string { return []string{configMapKind, leaseKind, endpointsKind} }

// hasSupportKind reports whether a text may define an object of one of supportKinds.
func hasSupportKind(text string) bool {
	return slices.ContainsFunc(supportKinds(), func(kind string) bool { return strings.Contains(text, "kind: "+kind) })
}

// A shipped is a ConfigMap, a Lease or an Endpoints that is installed with a workload.
type shipped struct {
	kind, name, namespace string
	data                  *node
}

// ships reports whether the object of a request is installed, so that it need not be created.
func (a *access) ships(req Request) bool {
	return slices.ContainsFunc(a.shipped, func(s shipped) bool {
		isNamed := s.name == req.Name || req.Name == "" && s.kind == leaseKind
		isOfKind := strings.EqualFold(s.kind+"s", req.Resource) || strings.EqualFold(s.kind, req.Resource)
		return isOfKind && isNamed && sameNamespace(s.namespace, req.Namespace)
	})
}

// ConfigMap returns the data of the workload's ConfigMap of some name, if just one is installed with it.
func (b *Bundle) ConfigMap(w *Workload, name string) (map[string]Text, bool) {
	var found []shipped
	for _, s := range b.access.shipped {
		if s.kind == configMapKind && s.name == name && sameNamespace(s.namespace, w.Namespace) {
			found = append(found, s)
		}
	}
	if len(found) != 1 || found[0].data.str() != "" {
		return nil, false
	}
	data := map[string]Text{}
	for _, field := range found[0].data.fields() {
		if isPlaceholder(field.key) && field.key == field.value { // a part of a chart that is not known
			return nil, false
		}
		data[field.key] = field.text()
	}
	return data, true
}

// A Mount is a ConfigMap that a container sees as files.
type Mount struct {
	ConfigMap, Path string
	// Key is set if only that one is mounted, as the file Path.
	Key string
}

// readMounts leaves out a volume that renames its keys.
func readMounts(container, volumes *node) (mounts []Mount) {
	for _, mount := range container.get("volumeMounts").items() {
		for _, volume := range volumes.items() {
			renames := slices.ContainsFunc(volume.get("configMap", "items").items(), func(item *node) bool { return item.get("key").str() != item.get("path").str() })
			if name := volume.get("configMap", "name").str(); name != "" && !renames && volume.get("name").str() == mount.get("name").str() {
				mounts = append(mounts, Mount{ConfigMap: name, Path: mount.get("mountPath").str(), Key: mount.get("subPath").str()})
			}
		}
	}
	return mounts
}

// Files returns the files that a container gets from ConfigMaps in view, by path.
func (b *Bundle) Files(w *Workload, c *Container) map[string]Text {
	files := map[string]Text{}
	for _, mount := range c.Mounts {
		data, _ := b.ConfigMap(w, mount.ConfigMap)
		for _, key := range slices.Sorted(maps.Keys(data)) {
			switch mount.Key {
			case "":
				files[path.Join(mount.Path, key)] = data[key]
			case key:
				files[path.Clean(mount.Path)] = data[key]
			}
		}
	}
	return files
}

// A Key is a field of a configuration file.
type Key struct {
	// Path holds the keys from the top of the file.
	Path []string
	// Value is empty for a mapping. IsBool and IsString are both unset for that, and for a number or a list.
	Value            string
	IsBool, IsString bool
}

// Keys returns the fields of a file of YAML or JSON, or none if it is not one document of that.
func Keys(file Text) []Key {
	docs, _ := (&parser{}).documents([]byte(file.Value), func(int, int) Position { return file.Pos })
	if len(docs) != 1 {
		return nil
	}
	var keys []Key
	var collect func(n *node, above []string)
	collect = func(n *node, above []string) {
		for _, field := range n.fields() {
			if field.tag != nullTag {
				path := append(slices.Clip(above), field.key)
				keys = append(keys, Key{Path: path, Value: field.value, IsBool: field.tag == "!!bool", IsString: field.tag == stringTag && !isPlaceholder(field.value)})
				collect(field, path)
			}
		}
	}
	collect(docs[0], nil)
	return keys
}

// An EnvSource is an entry of envFrom. ConfigMap is empty if it is a Secret, or is not known.
type EnvSource struct{ ConfigMap, Prefix string }

func readEnvSources(container *node) (sources []EnvSource) {
	for _, item := range container.get("envFrom").items() {
		sources = append(sources, EnvSource{ConfigMap: item.get("configMapRef", "name").str(), Prefix: item.get("prefix").str()})
	}
	isPlaceholderItem := func(item *node) bool { return item.value != "" }
	if cmp.Or(container.get("envFrom").str(), container.get("env").str()) != "" || slices.ContainsFunc(container.get("env").items(), isPlaceholderItem) {
		sources = append(sources, EnvSource{})
	}
	return sources
}
