package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MaxSize is the size of the largest configuration that is read.
const MaxSize = 1 << 20

// Parse reads a configuration in YAML, without checking its values. Empty documents are passed over.
func Parse(text []byte) (Config, error) {
	if len(text) > MaxSize {
		return Config{}, fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)
	}
	var config Config
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for seen := false; ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return config, nil
		} else if err != nil {
			return Config{}, reworded(err)
		}
		if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
			continue
		}
		if seen {
			return Config{}, fmt.Errorf("line %d: a second document; put all the settings in one", document.Line)
		}
		seen = true
		if err := checkKeys(document.Content[0], reflect.TypeFor[Config]()); err != nil {
			return Config{}, err
		}
		if err := document.Decode(&config); err != nil {
			return Config{}, reworded(err)
		}
	}
}

func reworded(err error) error {
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		return errors.New(strings.Join(mismatch.Errors, "; "))
	}
	return errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
}

// checkKeys refuses a key that the struct type lacks, naming those that it has.
func checkKeys(node *yaml.Node, typ reflect.Type) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if typ.Kind() != reflect.Struct || node.Tag == "!!null" {
		return nil
	}
	var valid []string
	for field := range typ.Fields() {
		valid = append(valid, field.Tag.Get("yaml"))
	}
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: expected a mapping with any of the keys %s", node.Line, strings.Join(valid, ", "))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if err := oneOf("key", pair[0].Value, valid); err != nil {
			return fmt.Errorf("line %d: %w", pair[0].Line, err)
		}
		if err := checkKeys(pair[1], typ.Field(slices.Index(valid, pair[0].Value)).Type); err != nil {
			return err
		}
	}
	return nil
}
