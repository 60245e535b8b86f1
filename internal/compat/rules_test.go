package compat_test

import (
	"maps"
	"regexp"
	"testing"
)

func releasedSourceRules() map[string]string {
	return map[string]string{
		"releaseoncancel":    "warning",
		"missingflag":        "note",
		"replicaconditional": "warning",
		"operatornameenv":    "warning",
		"unwired":            "error",
		"durations":          "error",
		"lockname":           "error",
		"locktype":           "error",
		"identity":           "error",
		"lostlease":          "error",
		"ineffectiverelease": "warning",
		"unsaferelease":      "warning",
		"leaderforlife":      "warning",
		"directive":          "warning",
	}
}

// releasedSeverities has the rules on manifests too.
func releasedSeverities() map[string]string {
	all := map[string]string{"undefinedarg": "error", "electionoff": "error", "leaserbac": "error", "sharedlock": "warning"}
	maps.Copy(all, releasedSourceRules())
	return all
}

func TestRulesKeepTheirNamesAndSeverities(t *testing.T) {
	p := unpack(t, "shop")
	list := p.lelint("rules")
	list.expect(t, 0, "")
	for rule, severity := range releasedSeverities() {
		if !regexp.MustCompile(`(?m)^` + rule + ` +` + severity + ` `).MatchString(list.stdout) {
			t.Errorf("%s is not listed with severity %s", rule, severity)
		}
		p.lelint("rules "+rule).expect(t, 0, "## Why")
		p.lelint("-enable "+rule+" -severity "+rule+"=note -fail-on error").expect(t, 0, "")
	}
}
