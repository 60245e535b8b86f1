// Package config is lelint's one configuration, however it is given: as
// .lelint.yaml, as flags or as plugin settings.
//
// Each of those fills in a [Config], which is just what the user wrote. Validate
// turns it into [Settings], the only form that the rest of lelint reads, so every
// driver gives a setting the same meaning and a mistake in it the same error.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
)

// Config is the configuration as written. Its zero value is the default.
type Config struct {
	// Enable, unless empty, lists the only rules to run.
	Enable []string `yaml:"enable"`
	// Disable lists rules not to run.
	Disable []string `yaml:"disable"`
	// Severity gives rules another severity: error, warning or note.
	Severity map[string]string `yaml:"severity"`
	// FailOn is the lowest severity that fails a run. The default is note.
	FailOn string `yaml:"fail-on"`
	// Exclude lists files and folders to report nothing in, as patterns with * and **.
	Exclude []string `yaml:"exclude"`
	// Programs gives the folder of the main package that an image runs, or "none". A key may have a command after the image.
	Programs map[string]string `yaml:"programs"`

	MissingFlag     MissingFlag     `yaml:"missingflag"`
	OperatorNameEnv OperatorNameEnv `yaml:"operatornameenv"`
	Durations       Durations       `yaml:"durations"`
	Helm            Helm            `yaml:"helm"`
}

// Helm holds the values that charts are judged with, in place of their variants. Only the command reads charts.
type Helm struct {
	// Values lists files, as for helm's --values.
	Values []string `yaml:"values"`
	// Set lists assignments, as for helm's --set.
	Set []string `yaml:"set"`
}

// MissingFlag holds the options of the missingflag rule.
type MissingFlag struct {
	// Require lists what must be configurable: enable, id, namespace, durations. The default is the first three.
	Require []string `yaml:"require"`
}

// OperatorNameEnv holds the options of the operatornameenv rule.
type OperatorNameEnv struct {
	// OnlyLockName reports only the reads that name the lock.
	OnlyLockName bool `yaml:"only-lock-name"`
}

// Durations holds the options of the durations rule.
type Durations struct {
	// MinOutage, unless zero, is the API outage that the timings must survive.
	MinOutage time.Duration `yaml:"min-outage"`
	// MaxFailover, unless zero, is the longest time without a leader that a crash may cause.
	MaxFailover time.Duration `yaml:"max-failover"`
}

// Settings are a Config that has been checked.
type Settings struct {
	Options rules.Options
	config  Config
}

// Validate checks the names and values in c.
func (c Config) Validate() (*Settings, error) {
	var problems []error
	for _, name := range slices.Concat(c.Enable, c.Disable, slices.Sorted(maps.Keys(c.Severity))) {
		problems = append(problems, oneOf("rule", name, rules.Names()))
	}
	for _, level := range append(slices.Sorted(maps.Values(c.Severity)), cmp.Or(c.FailOn, string(rules.Note))) {
		problems = append(problems, oneOf("severity", rules.Severity(level), rules.Severities()))
	}
	for _, pattern := range c.Exclude {
		if !doublestar.ValidatePattern(pattern) {
			problems = append(problems, fmt.Errorf("exclude: %q is not a valid pattern", pattern))
		}
	}
	for _, image := range slices.Sorted(maps.Keys(c.Programs)) {
		if words := len(strings.Fields(image)); words == 0 || words > 2 || c.Programs[image] == "" {
			problems = append(problems, fmt.Errorf("programs: %q must be an image, perhaps with a command after it, and be given a folder or %s", image, NoProgram))
		}
	}
	policy := election.Policy(c.Durations)
	problems = append(problems, checkPolicy(policy))
	required, err := requiredKeys(c.MissingFlag.Require)
	if err := errors.Join(append(problems, err)...); err != nil {
		return nil, err
	}
	return &Settings{rules.Options{Require: required, OnlyLockName: c.OperatorNameEnv.OnlyLockName, Policy: policy}, c}, nil
}

func checkPolicy(policy election.Policy) error {
	switch {
	case policy.MinOutage < 0:
		return fmt.Errorf("durations.min-outage: %s is negative", policy.MinOutage)
	case policy.MaxFailover < 0:
		return fmt.Errorf("durations.max-failover: %s is negative", policy.MaxFailover)
	}
	if _, isMet := policy.Nearest(knowledge.ManagerTimings()); policy.MaxFailover > 0 && !isMet {
		return fmt.Errorf("durations.max-failover: no timings fail over within %s and survive an outage of %s; allow some seconds more", policy.MaxFailover, policy.MinOutage)
	}
	return nil
}

func oneOf[S ~string](what string, name S, valid []S) error {
	if slices.Contains(valid, name) {
		return nil
	}
	var names []string
	for _, v := range valid {
		names = append(names, string(v))
	}
	return fmt.Errorf("unknown %s %q; the valid ones are %s", what, name, strings.Join(names, ", "))
}

func requirable() []string { return []string{"enable", "id", "namespace", "durations"} }

func requiredKeys(names []string) ([]election.Key, error) {
	valid := requirable()
	keys := [][]election.Key{{election.Enabled}, {election.ID}, {election.Namespace}, election.Timings()}
	if names == nil {
		names = valid[:3]
	}
	var required []election.Key
	for _, name := range names {
		if err := oneOf("missingflag.require value", name, valid); err != nil {
			return nil, err
		}
		required = append(required, keys[slices.Index(valid, name)]...)
	}
	slices.Sort(required)
	return slices.Compact(required), nil
}

// Runs reports whether a rule is on.
func (s *Settings) Runs(rule string) bool {
	return (len(s.config.Enable) == 0 || slices.Contains(s.config.Enable, rule)) && !slices.Contains(s.config.Disable, rule)
}

// Severity returns the configured severity of a rule, or else usual.
func (s *Settings) Severity(rule string, usual rules.Severity) rules.Severity {
	return cmp.Or(rules.Severity(s.config.Severity[rule]), usual)
}

// Fails reports whether a finding of this severity fails the run.
func (s *Settings) Fails(severity rules.Severity) bool {
	return slices.Index(rules.Severities(), severity) >= slices.Index(rules.Severities(), rules.Severity(s.config.FailOn))
}

// NoProgram is the folder for an image that runs none of the repository's programs.
const NoProgram = "none"

// Programs returns the folder of the main package for each image that is mapped by hand.
func (s *Settings) Programs() map[string]string { return maps.Clone(s.config.Programs) }

// Excludes reports whether a pattern matches a relative path with forward slashes, or a folder that it is in.
func (s *Settings) Excludes(file string) bool {
	return slices.ContainsFunc(s.config.Exclude, func(pattern string) bool {
		pattern = portable(pattern)
		return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
	})
}

// portable reads a pattern as people also write it: with Windows' separators, or from the root as in .gitignore.
// A backslash before a wildcard's character still escapes that.
func portable(pattern string) string {
	if strings.Contains(pattern, `\`) {
		pattern = regexp.MustCompile(`\\([\pL\pN._]|\*\*)`).ReplaceAllString(pattern, "/$1")
	}
	return strings.TrimPrefix(path.Clean(pattern), "/")
}
