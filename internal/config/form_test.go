package config

import (
	"strings"
	"testing"
)

func TestSlipsNameTheKeyAndTheForm(t *testing.T) {
	for text, want := range map[string]string{
		"disable: lockname":               "line 1: disable takes a list, as in [lockname]",
		"\ndisable: lockname, unwired":    "line 2: disable takes a list, as in [lockname, unwired]",
		"exclude: [{a: b}]":               "exclude takes a list of plain values",
		"durations: {min-outage: 60}":     "durations.min-outage takes a duration with a unit, as in 60s",
		"durations: {max-failover: soon}": "durations.max-failover takes a duration with a unit, as in 90s",
		"durations: 60s":                  "durations takes a mapping with any of the keys min-outage, max-failover",
		"durations.min-outage: 60s":       "write durations: {min-outage: 60s}",
		"severity: [missingflag=error]":   "severity takes a mapping from rule to severity",
		"fail-on: [error]":                "fail-on takes one plain value",

		"operatornameenv: {only-lock-name: always}": "operatornameenv.only-lock-name takes true or false",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestExcludeAsPeopleWriteIt(t *testing.T) {
	for pattern, want := range map[string]bool{`cmd\old`: true, `/cmd/old`: true, `.\cmd\**`: true, `cmd/\*`: false, `/old`: false} {
		settings, err := Config{Exclude: []string{pattern}}.Validate()
		if err != nil || settings.Excludes("cmd/old/main.go") != want {
			t.Errorf("%s: want excluded to be %t (%v)", pattern, want, err)
		}
	}
}

func TestPolicyThatNoTimingsMeet(t *testing.T) {
	config, _ := Parse([]byte("durations: {min-outage: 60s, max-failover: 60s}"))
	if _, err := config.Validate(); err == nil || !strings.Contains(err.Error(), "no timings fail over within 1m0s") {
		t.Errorf("got %v", err)
	}
}
