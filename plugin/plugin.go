// Package plugin registers lelint as a golangci-lint module plugin.
package plugin

import (
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/config"
)

func init() { register.Plugin("lelint", newLinter) }

type linter []*analysis.Analyzer

func newLinter(settings any) (register.LinterPlugin, error) {
	// Going through YAML gives the settings the meaning, and the errors, of .lelint.yaml.
	text, err := yaml.Marshal(settings)
	if err != nil {
		return nil, fmt.Errorf("lelint settings: %w", err)
	}
	cfg, err := config.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("lelint settings: %w", err)
	}
	all, err := analyzers.New(cfg)
	if err != nil {
		return nil, fmt.Errorf("lelint settings: %w", err)
	}
	return linter(all), nil
}

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) { return l, nil }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
