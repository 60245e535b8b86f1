// Package analyzers offers lelint's rules on Go source to any go/analysis driver.
//
// The work is done once for each package, by [ModelAnalyzer]. Its result is a
// [Model]: plain data that says where the package elects a leader, where each
// setting comes from, and what happens at shutdown. Each analyzer that [New]
// returns requires it and judges the model, and yours can do the same.
//
// A rule is one file here, with its page beside it, and one line in [Rules]. It
// sees nothing but the model, asks a site's [Library] what that can do rather
// than which one it is, and stays quiet about a value that is not known. It says
// where the mistake is and which fix it wants. Suppression, the choice of the
// package that reports it, and the fix itself are the same for every rule and
// every driver, and are left to package internal/check.
package analyzers

import (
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
	var enabled []*analysis.Analyzer
	for _, analyzer := range passes.ForRules(ModelAnalyzer, Rules(), &cfg, false) {
		if settings.Runs(analyzer.Name) {
			enabled = append(enabled, analyzer)
		}
	}
	return enabled, nil
}
