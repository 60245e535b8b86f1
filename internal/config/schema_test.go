package config

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/rules"
)

// A schema is the part of JSON Schema that the configuration needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Names       *schema            `json:"propertyNames,omitempty"`
	// Others is a schema, or false.
	Others json.RawMessage `json:"additionalProperties,omitempty"`
}

// fieldComments returns the comment on each field of the package's types, with its key in place of its name.
func fieldComments(t *testing.T) map[string]string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "config.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	comments := map[string]string{}
	for node := range ast.Preorder(file) {
		if field, ok := node.(*ast.Field); ok && field.Tag != nil {
			name, key := field.Names[0].Name, reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("yaml")
			comments[key] = strings.Replace(strings.Join(strings.Fields(field.Doc.Text()), " "), name, key, 1)
		}
	}
	return comments
}

func schemaOf(typ reflect.Type, key string, comments map[string]string) *schema {
	var severities []string
	for _, severity := range rules.Severities() {
		severities = append(severities, string(severity))
	}
	choices := map[string][]string{"enable": rules.Names(), "disable": rules.Names(), "require": requirable(), "severity": severities, "fail-on": severities}
	text := &schema{Type: []string{"string"}, Enum: choices[key]}
	var s *schema
	switch typ.Kind() {
	case reflect.Struct:
		s = &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, Others: json.RawMessage("false")}
		for field := range typ.Fields() {
			s.Properties[field.Tag.Get("yaml")] = schemaOf(field.Type, field.Tag.Get("yaml"), comments)
		}
	case reflect.Slice:
		s = &schema{Type: []string{"array", "null"}, Items: text}
	case reflect.Map:
		s = &schema{Type: []string{"object", "null"}}
		s.Others, _ = json.Marshal(text)
		if key == "severity" {
			s.Names = &schema{Enum: rules.Names()}
		}
	case reflect.Bool:
		s = &schema{Type: []string{"boolean"}}
	case reflect.TypeFor[time.Duration]().Kind():
		s = &schema{Type: []string{"string"}, Pattern: `^(0|([0-9]*\.?[0-9]+(ns|us|µs|ms|s|m|h))+)$`}
	default:
		s = text
	}
	s.Description = comments[key]
	return s
}

func TestSchemaIsCurrent(t *testing.T) {
	root := schemaOf(reflect.TypeFor[Config](), "", fieldComments(t))
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "lelint's configuration"
	want, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join("..", "..", "docs", "lelint.schema.json")
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(path, append(want, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.TrimSpace(strings.ReplaceAll(string(got), "\r\n", "\n")) != string(want) {
		t.Errorf("%s is out of date (%v); run make docs", path, err)
	}
}
