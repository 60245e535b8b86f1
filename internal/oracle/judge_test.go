package oracle

import (
	"path/filepath"
	"testing"
)

func TestOriginCovers(t *testing.T) {
	tests := []struct {
		origin                origin
		setting, value, input string
		want                  bool
	}{
		{origin{Kind: "unknown"}, "id", "a", "", true},
		{origin{Kind: "config"}, "id", "a", "", true},
		{origin{Kind: "flag", Name: "id", Derived: true}, "id", "a", "-id=b", true},
		{origin{Kind: "const", Value: new("a")}, "id", "a", "", true},
		{origin{Kind: "const", Value: new("a")}, "id", "b", "", false},
		{origin{Kind: "default"}, "id", "", "", false},
		{origin{Kind: "flag", Name: "id", Value: new("a")}, "id", "a", "", true},
		{origin{Kind: "flag", Name: "id", Value: new("a")}, "id", "a", "-id=b", false},
		{origin{Kind: "flag", Name: "id", Value: new("a")}, "id", "c", "-id=b --id=c", true},
		{origin{Kind: "flag", Name: "id", Value: new("a")}, "id", "b", "-- -id=b", false},
		{origin{Kind: "flag", Name: "id"}, "id", "a", "", false},
		{origin{Kind: "flag", Name: "elect"}, "enabled", "true", "-elect", true},
		{origin{Kind: "flag", Name: "lease"}, "lease_duration", "1m30s", "-lease=90s", true},
		{origin{Kind: "env", Name: "ID"}, "id", "a", "ID=a", true},
		{origin{Kind: "env", Name: "ID"}, "id", "", "", true},
		{origin{Kind: "env", Name: "ID"}, "id", "a", "OTHER=a", false},
		{origin{Kind: "env", Name: "ELECT"}, "enabled", "true", "ELECT=0", false},
	}
	for _, test := range tests {
		if got := test.origin.covers(test.setting, test.value, parseInput(test.input)); got != test.want {
			t.Errorf("%v covers %s %q under %q: got %t", test.origin, test.setting, test.value, test.input, got)
		}
	}
}

func TestJudgeRejectsEmptyAnswers(t *testing.T) {
	dir := t.TempDir()
	p := program{exact: []string{"id"}, measured: []string{"id"}}
	observed := []observation{{File: filepath.Join(dir, "main.go"), Line: 7}}
	unknown := map[string][]origin{}
	for _, setting := range settingNames() {
		unknown[setting] = []origin{{Kind: "unknown"}}
	}
	if v := judge(p, dir, observed, []site{{"main.go", 8, unknown}}); len(v.wrong) != 1 {
		t.Errorf("a site on another line: %+v", v)
	}
	if v := judge(p, dir, observed, []site{{"main.go", 7, nil}}); len(v.wrong) != len(settingNames()) {
		t.Errorf("a site without origins: %+v", v)
	}
	if v := judge(p, dir, observed, []site{{"main.go", 7, unknown}}); len(v.wrong) != 0 || len(v.inexact) != 1 || v.exact != 0 || v.measured != 1 {
		t.Errorf("a site that is all unknown: %+v", v)
	}
}
