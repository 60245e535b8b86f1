package compat_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/lelint/lelint/analyzers"
)

// The flags that the command and the vet tool share.
const (
	settingSwitches   = "operatornameenv.only-lock-name"
	settingValueFlags = "enable disable severity fail-on exclude missingflag.require durations.min-outage"
)

// What the shop project reports by default.
const (
	operatorFindings = "operator:missingflag operator:operatornameenv operator:releaseoncancel"
	shopFindings     = operatorFindings + " pruner:lockname pruner:missingflag events:operatornameenv"
)

// A settingsCase says the same in each way that lelint can be configured.
type settingsCase struct {
	name, yaml, flags string
	configure         func(*analyzers.Config)
	want              string
	// belowFailOn is set if the command prints want and exits with 0, and the other drivers report nothing.
	belowFailOn bool
}

func settingsCases() []settingsCase {
	return []settingsCase{{
		name: "defaults", configure: func(*analyzers.Config) {}, want: shopFindings,
	}, {
		name: "enable", yaml: "enable: [lockname, releaseoncancel]", flags: "-enable=lockname,releaseoncancel",
		configure: func(c *analyzers.Config) { c.Enable = []string{"lockname", "releaseoncancel"} },
		want:      "pruner:lockname operator:releaseoncancel",
	}, {
		name: "disable", yaml: "disable: [missingflag, operatornameenv]", flags: "-disable=missingflag,operatornameenv",
		configure: func(c *analyzers.Config) { c.Disable = []string{"missingflag", "operatornameenv"} },
		want:      "pruner:lockname operator:releaseoncancel",
	}, {
		name: "fail-on", yaml: "{enable: [releaseoncancel], fail-on: error}", flags: "-enable=releaseoncancel -fail-on=error",
		configure: func(c *analyzers.Config) { c.Enable, c.FailOn = []string{"releaseoncancel"}, "error" },
		want:      "operator:releaseoncancel", belowFailOn: true,
	}, {
		name: "severity", yaml: "{enable: [lockname], fail-on: warning, severity: {lockname: note}}",
		flags: "-enable=lockname -fail-on=warning -severity=lockname=note",
		configure: func(c *analyzers.Config) {
			c.Enable, c.FailOn, c.Severity = []string{"lockname"}, "warning", map[string]string{"lockname": "note"}
		},
		want: "pruner:lockname", belowFailOn: true,
	}, {
		name: "exclude", yaml: "exclude: [pruner, '**/event*.go']", flags: "-exclude=pruner -exclude=**/event*.go",
		configure: func(c *analyzers.Config) { c.Exclude = []string{"pruner", "**/event*.go"} },
		want:      operatorFindings,
	}, {
		name: "require fewer", yaml: "missingflag: {require: [enable, id]}", flags: "-missingflag.require=enable,id",
		configure: func(c *analyzers.Config) { c.MissingFlag.Require = []string{"enable", "id"} },
		want:      "operator:operatornameenv operator:releaseoncancel pruner:lockname pruner:missingflag events:operatornameenv",
	}, {
		name: "require others", yaml: "missingflag: {require: [namespace, durations]}", flags: "-missingflag.require=namespace,durations",
		configure: func(c *analyzers.Config) { c.MissingFlag.Require = []string{"namespace", "durations"} },
		want:      shopFindings,
	}, {
		name: "only-lock-name", yaml: "operatornameenv: {only-lock-name: true}", flags: "-operatornameenv.only-lock-name",
		configure: func(c *analyzers.Config) { c.OperatorNameEnv.OnlyLockName = true },
		want:      operatorFindings + " pruner:lockname pruner:missingflag",
	}, {
		name: "min-outage", yaml: "durations: {min-outage: 1m}", flags: "-durations.min-outage=1m",
		configure: func(c *analyzers.Config) { c.Durations.MinOutage = time.Minute },
		want:      shopFindings + " operator:durations pruner:durations",
	}, everySetting()}
}

func everySetting() settingsCase {
	return settingsCase{
		name: "every key",
		yaml: `
enable: [durations, lockname, missingflag, operatornameenv, releaseoncancel]
disable: [releaseoncancel]
severity:
  missingflag: error
fail-on: warning
exclude:
  - pruner
missingflag:
  require: [durations]
operatornameenv:
  only-lock-name: true
durations:
  min-outage: 1m
`,
		flags: "-enable=durations,lockname,missingflag,operatornameenv,releaseoncancel -disable=releaseoncancel -severity=missingflag=error " +
			"-fail-on=warning -exclude=pruner -missingflag.require=durations -operatornameenv.only-lock-name -durations.min-outage=1m",
		configure: func(c *analyzers.Config) {
			c.Enable = []string{"durations", "lockname", "missingflag", "operatornameenv", "releaseoncancel"}
			c.Disable = []string{"releaseoncancel"}
			c.Severity = map[string]string{"missingflag": "error"}
			c.FailOn = "warning"
			c.Exclude = []string{"pruner"}
			c.MissingFlag.Require = []string{"durations"}
			c.OperatorNameEnv.OnlyLockName = true
			c.Durations.MinOutage = time.Minute
		},
		want: "operator:durations operator:missingflag operator:operatornameenv",
	}
}

func (c settingsCase) checkCommand(t *testing.T, out output) {
	t.Helper()
	expectFindings(t, out.findings(t), c.want)
	if c.belowFailOn {
		out.expect(t, 0, "")
	} else {
		out.expect(t, 1, "")
	}
}

func (c settingsCase) checkDiagnostics(t *testing.T, found []string) {
	t.Helper()
	if c.belowFailOn {
		expectFindings(t, found, "")
	} else {
		expectFindings(t, found, c.want)
	}
}

func TestSettingsOfTheCommand(t *testing.T) {
	for _, c := range settingsCases() {
		t.Run(c.name, func(t *testing.T) {
			p := unpack(t, "shop")
			c.checkCommand(t, p.lelint("-format json "+c.flags))
			p.write(t, "named.yaml", c.yaml)
			c.checkCommand(t, p.lelint("-format json -config named.yaml"))
			p.write(t, ".lelint.yaml", c.yaml)
			c.checkCommand(t, p.lelint("-format json"))
		})
	}
}

func TestFlagsAddToTheFileOrReplaceIt(t *testing.T) {
	p := unpack(t, "shop")
	p.write(t, ".lelint.yaml", "{disable: [missingflag], exclude: [events], severity: {lockname: note}, fail-on: error}")
	expectFindings(t, p.lelint("-format json -disable releaseoncancel -exclude pruner").findings(t), "operator:operatornameenv")
	p.lelint("-enable lockname -severity identity=note").expect(t, 0, ": note: ")
	p.lelint("-enable lockname -fail-on note").expect(t, 1, ": note: ")
}

func TestTheFileIsFoundFromASubfolder(t *testing.T) {
	p := unpack(t, "shop")
	p.write(t, ".lelint.yaml", "{enable: [operatornameenv], exclude: [events]}")
	project{filepath.Join(p.dir, "events")}.lelint("").expect(t, 0, "")
	project{filepath.Join(p.dir, "operator")}.lelint("").expect(t, 1, "(operatornameenv)")
}
