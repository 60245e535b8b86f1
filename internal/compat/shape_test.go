package compat_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A shape gives the JSON types of fields, by path: {"sites.[].failover": "object null"}.
// The type of a field that may be left out includes "absent".
type shape map[string]string

// add describes the fields of the objects at a path.
func (s shape) add(path string, fields shape) {
	for name, types := range fields {
		s[path+"."+name] = types
	}
}

// check requires each field to have only its types, and somewhere the first of them. Other fields are allowed.
func (s shape) check(t *testing.T, document any) {
	t.Helper()
	for path, list := range s {
		types, seen := strings.Fields(list), false
		for _, value := range valuesAt(document, path) {
			got := jsonType(value)
			seen = seen || got == types[0]
			if !slices.Contains(types, got) {
				t.Errorf("%s is %s, want one of: %s", path, got, list)
			}
		}
		if !seen {
			t.Errorf("%s is never %s", path, types[0])
		}
	}
}

// expectValues requires each of the values somewhere at the path. Other values are allowed.
func expectValues(t *testing.T, document any, path string, want ...any) {
	t.Helper()
	got := valuesAt(document, path)
	for _, value := range want {
		if !slices.Contains(got, value) {
			t.Errorf("%s is never %#v: %v", path, value, got)
		}
	}
}

type absent struct{}

// valuesAt follows a path in which "[]" stands for each element, and "*" for each member. It stops at null.
func valuesAt(document any, path string) []any {
	values := []any{document}
	for step := range strings.SplitSeq(path, ".") {
		var next []any
		for _, value := range values {
			next = append(next, children(value, step)...)
		}
		values = next
	}
	return values
}

func children(value any, step string) []any {
	if elements, ok := value.([]any); ok && step == "[]" {
		return elements
	}
	members, ok := value.(map[string]any)
	if !ok {
		return nil
	}
	var found []any
	for name, member := range members {
		if step == name || step == "*" {
			found = append(found, member)
		}
	}
	if found == nil {
		return []any{absent{}}
	}
	return found
}

func jsonType(value any) string {
	switch value.(type) {
	case absent:
		return "absent"
	case nil:
		return "null"
	case float64:
		return "number"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return fmt.Sprintf("%T", value) // string or bool
}
