package config

import (
	"errors"
	"flag"
	"slices"
	"strings"
)

// AddFlags defines a flag for each setting. A flag replaces what c has, but
// for -disable, -exclude, -programs and -severity, which add to it.
func (c *Config) AddFlags(flags *flag.FlagSet) {
	flags.Func("enable", "run only these `rules`, separated by commas", func(value string) error {
		c.Enable = splitList(value)
		c.Disable = slices.DeleteFunc(c.Disable, func(rule string) bool { return slices.Contains(c.Enable, rule) })
		return nil
	})
	flags.Func("disable", "do not run these `rules`", func(value string) error {
		c.Disable = append(c.Disable, splitList(value)...)
		return nil
	})
	flags.Func("severity", "give rules another severity, as `rule=level`,...", c.addSeverities)
	flags.Func("fail-on", "the lowest `severity` that fails the run: error, warning or note (default note)", func(value string) error {
		c.FailOn = value
		return nil
	})
	flags.Func("exclude", "report nothing in paths that match this `pattern`; may be repeated", func(value string) error {
		c.Exclude = append(c.Exclude, value)
		return nil
	})
	flags.Func("programs", "say which main package an image runs, as `image=folder`; may be repeated", c.addProgram)
	flags.Func("missingflag.require", "the `settings` that must be configurable: enable, id, namespace, durations (default enable,id,namespace)", func(value string) error {
		c.MissingFlag.Require = splitList(value)
		return nil
	})
	flags.BoolVar(&c.OperatorNameEnv.OnlyLockName, "operatornameenv.only-lock-name", c.OperatorNameEnv.OnlyLockName, "report only the reads of OPERATOR_NAME that name the lock")
	flags.DurationVar(&c.Durations.MinOutage, "durations.min-outage", c.Durations.MinOutage, "report timings that do not survive an API outage of this `duration`")
	flags.DurationVar(&c.Durations.MaxFailover, "durations.max-failover", c.Durations.MaxFailover, "report timings with which a crash leaves no leader for more than this `duration`")
}

func (c *Config) addSeverities(value string) error {
	for _, pair := range splitList(value) {
		rule, level, ok := strings.Cut(pair, "=")
		if !ok {
			return errors.New("expected rule=level, such as missingflag=warning")
		}
		if c.Severity == nil {
			c.Severity = map[string]string{}
		}
		c.Severity[rule] = level
	}
	return nil
}

func (c *Config) addProgram(value string) error {
	image, folder, ok := strings.Cut(value, "=")
	if !ok {
		return errors.New("expected image=folder, such as example.com/shop=./cmd/manager")
	}
	if c.Programs == nil {
		c.Programs = map[string]string{}
	}
	c.Programs[image] = folder
	return nil
}

func splitList(value string) []string {
	return append([]string{}, strings.Fields(strings.ReplaceAll(value, ",", " "))...)
}
