package config

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// checkForm refuses a value that does not fit its setting, in the user's terms. key is the setting's whole name.
func checkForm(node *yaml.Node, typ reflect.Type, key string) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case node.Tag == "!!null":
		return nil
	case typ.Kind() == reflect.Struct:
		return checkKeys(node, typ, key)
	case node.Decode(reflect.New(typ).Interface()) == nil:
		return nil
	case node.Kind == yaml.MappingNode && typ.Kind() == reflect.Map && hasRepeatedKey(node):
		return nil // the decoder names the key
	}
	return fmt.Errorf("line %d: %s takes %s", node.Line, key, formOf(node, typ, key))
}

// checkKeys refuses a key that the struct type lacks, naming those that it has.
func checkKeys(node *yaml.Node, typ reflect.Type, above string) error {
	var valid []string
	for field := range typ.Fields() {
		valid = append(valid, field.Tag.Get("yaml"))
	}
	if node.Kind != yaml.MappingNode && above == "" {
		return fmt.Errorf("line %d: expected a mapping with any of the keys %s", node.Line, strings.Join(valid, ", "))
	} else if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: %s takes a mapping with any of the keys %s", node.Line, above, strings.Join(valid, ", "))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0].Value
		if outer, inner, isDotted := strings.Cut(name, "."); isDotted && slices.Contains(valid, outer) {
			return fmt.Errorf("line %d: %s is the name of the flag; write %s: {%s: %s}", pair[0].Line, name, outer, inner, cmp.Or(pair[1].Value, "[...]"))
		}
		if err := oneOf("key", name, valid); err != nil {
			return fmt.Errorf("line %d: %w", pair[0].Line, err)
		}
		if err := checkForm(pair[1], typ.Field(slices.Index(valid, name)).Type, strings.TrimPrefix(above+"."+name, ".")); err != nil {
			return err
		}
	}
	return nil
}

func hasRepeatedKey(mapping *yaml.Node) bool {
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		seen[pair[0].Value] = true
	}
	return 2*len(seen) < len(mapping.Content)
}

// formOf describes a setting's form, with what the user has written as the example where that helps.
func formOf(written *yaml.Node, typ reflect.Type, key string) string {
	switch {
	case typ == reflect.TypeFor[time.Duration]() && written.Tag == "!!int":
		return "a duration with a unit, as in " + written.Value + "s"
	case typ == reflect.TypeFor[time.Duration]():
		return "a duration with a unit, as in 90s or 2m"
	case typ.Kind() == reflect.Slice && written.Kind == yaml.ScalarNode:
		return "a list, as in [" + written.Value + "]"
	case typ.Kind() == reflect.Slice:
		return "a list of plain values, as in [a, b]"
	case typ.Kind() == reflect.Bool:
		return "true or false"
	case key == "severity":
		return "a mapping from rule to severity, as in {missingflag: warning}"
	case key == "programs":
		return "a mapping from image to folder, as in {example.com/shop: ./cmd/manager}"
	}
	return "one plain value"
}
