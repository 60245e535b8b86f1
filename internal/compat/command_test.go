package compat_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestSubcommandsAndFormats(t *testing.T) {
	p := unpack(t, "shop")
	for _, test := range []struct {
		args   string
		status int
		stdout string
	}{
		{"", 1, "pruner/main.go:12:3: error: "},
		{"-format text", 1, " (lockname)\n"},
		{"-format github", 1, "::error file=pruner/main.go,line=12,col=3,"},
		{"-format github", 1, "::warning file=operator/main.go,"},
		{"-format github", 1, "::notice file=operator/main.go,"},
		{"explain", 0, "operator/main.go:14"},
		{"explain -format text ./pruner", 0, "Shop_Pruner"},
		{"version", 0, "lelint "},
		{"-version", 0, "lelint "},
		{"--version", 0, "lelint "},
		{"help", 0, "Usage:"},
		{"-h", 0, "Usage:"},
		{"--help", 0, "Usage:"},
		{"explain -h", 0, "Usage:"},
		{"rules -h", 0, "Usage:"},
	} {
		t.Run(test.args, func(t *testing.T) { p.lelint(test.args).expect(t, test.status, test.stdout) })
	}
}

func TestHelpListsEveryFlag(t *testing.T) {
	const own = "config diff exhaustive fix format load manifests tags unused-directives"
	help := unpack(t, "shop").lelint("-h").stdout
	for name := range strings.FieldsSeq(own + " " + settingSwitches + " " + settingValueFlags) {
		if !regexp.MustCompile(`(?m)^ +-` + regexp.QuoteMeta(name) + `\s`).MatchString(help) {
			t.Errorf("the help has no -%s", name)
		}
	}
}

func TestPatternsAndLoading(t *testing.T) {
	const pruner = "pruner:lockname pruner:missingflag"
	p := unpack(t, "shop")
	p.write(t, "edge/edge.go", "//go:build edge && linux64\n\n"+p.read(t, "events/events.go"))
	for args, want := range map[string]string{
		"./...":                         shopFindings,
		"-exhaustive":                   shopFindings,
		"-load source":                  shopFindings,
		"-load full":                    shopFindings,
		"-tags edge,linux64":            shopFindings + " edge:operatornameenv",
		"./pruner/...":                  pruner,
		"pruner/main.go":                pruner,
		"example.com/shop/pruner":       pruner,
		"./pruner ./events":             pruner + " events:operatornameenv",
		"./pruner -disable missingflag": "pruner:lockname",
	} {
		t.Run(args, func(t *testing.T) { expectFindings(t, p.lelint("-format json "+args).findings(t), want) })
	}
}

func TestManifestsFlag(t *testing.T) {
	const args = "-format json -enable electionoff "
	p := unpack(t, "kinds")
	manifest := p.read(t, "deploy/operator.yaml")
	expectFindings(t, p.lelint(args).findings(t), "deploy:electionoff")
	expectFindings(t, p.lelint(args+"-manifests none").findings(t), "")
	p.lelintWithInput(args+"-manifests -", manifest).expect(t, 1, "stdin")

	p.write(t, "staging/operator.yaml", strings.ReplaceAll(manifest, "unelected", "staged"))
	expectFindings(t, p.lelint(args+"-manifests staging").findings(t), "staging:electionoff")
	expectFindings(t, p.lelint(args+"-manifests staging -manifests deploy/operator.yaml").findings(t), "deploy:electionoff staging:electionoff")
}

func TestDiffAndFix(t *testing.T) {
	const file, added = "operator/main.go", "\t\tLeaderElectionReleaseOnCancel: true,\n"
	p := unpack(t, "shop")
	before := p.read(t, file)
	p.lelint("-diff -enable releaseoncancel").expect(t, 1, "\n+"+added)
	if p.read(t, file) != before {
		t.Error("-diff changed the file")
	}
	p.lelint("-fix -enable releaseoncancel").expect(t, 0, "")
	if after := p.read(t, file); !strings.Contains(after, added) {
		t.Errorf("after -fix:\n%s", after)
	}
	p.lelint("-fix").expect(t, 1, "(lockname)")
}
