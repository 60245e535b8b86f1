package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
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
		if err := checkForm(document.Content[0], reflect.TypeFor[Config](), ""); err != nil {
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
