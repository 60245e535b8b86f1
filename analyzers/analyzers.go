// Package analyzers offers lelint's rules on Go source to any go/analysis driver.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/passes"
)

// Config has the settings of .lelint.yaml. Its zero value is the default.
//
//	var cfg analyzers.Config
//	cfg.Disable = []string{"leaderforlife"}
//	cfg.MissingFlag.Require = []string{"enable"}
//	cfg.Durations.MinOutage = time.Minute
//
// Its other fields are Enable, Severity, FailOn, Exclude and OperatorNameEnv.OnlyLockName.
type Config = config.Config

// New returns an analyzer for each rule that cfg leaves on, named for the rule.
// It returns an error if cfg has an unknown rule or value.
func New(cfg Config) ([]*analysis.Analyzer, error) {
	settings, err := cfg.Validate()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(passes.New(&cfg, false), func(a *analysis.Analyzer) bool { return !settings.Runs(a.Name) }), nil
}
