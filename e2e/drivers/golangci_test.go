package drivers

import (
	"os"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

func newGolangciOperator(t *testing.T) folder {
	t.Helper()
	operator := newOperator(t)
	operator.write(".golangci.yml", snippet(t, "golangci-config"))
	return operator
}

// Equal messages also show that the rule's name is not doubled.
func TestGolangciReportsWhatTheCommandDoes(t *testing.T) {
	t.Parallel()
	operator := newGolangciOperator(t)
	want := operator.lelint()
	for _, cache := range []string{"cold", "warm"} {
		t.Run(cache, func(t *testing.T) { wantSame(t, operator.during(t).golangci(""), want) })
	}
	t.Run("cached facts", func(t *testing.T) {
		operator := operator.during(t)
		operator.write(mainFile, operator.read(mainFile)+"\n// Only this package is analyzed again.\n")
		wantSame(t, operator.golangci(""), want)
	})
}

func TestGolangciFixesOneLiteralForTwoRules(t *testing.T) {
	t.Parallel()
	operator := newGolangciOperator(t)
	wantRules(t, operator.golangci(""), operatorRules()...)
	for range 2 {
		wantRules(t, operator.golangci("--fix"), "operatornameenv")
		wantFixedMain(operator)
	}
}

func TestGolangciNamesTheValidSettings(t *testing.T) {
	t.Parallel()
	const exitFailure = 3
	for setting, want := range map[string][]string{
		"disabled: [missingflag]": {`unknown key "disabled"`, "enable, disable, severity"},
		"disable: [release]":      {`unknown rule "release"`, "releaseoncancel"},
	} {
		operator := newOperator(t).withGolangci()
		operator.write(".golangci.yml", snippet(t, "golangci-config")+"        settings:\n          "+setting+"\n")
		operator.run(exitFailure, "golangci-lint run").says(want...)
	}
}

func TestGolangciLimitsCanBeLifted(t *testing.T) {
	t.Parallel()
	operator := newGolangciOperator(t)
	operator.replace(eventsFile, `os.Getenv("OPERATOR_NAME")`, strings.Repeat(`os.Getenv("OPERATOR_NAME") + `, 4)+`""`)
	wantRules(t, operator.golangci(""), operatorRules()...)

	operator.write(".golangci.yml", snippet(t, "golangci-config")+snippet(t, "golangci-limits"))
	wantSame(t, operator.golangci(""), operator.lelint())
}

func TestGolangciCustomBuildsThePlugin(t *testing.T) {
	t.Parallel()
	operator := newGolangciOperator(t).withGolangci().withGolangciMirror()
	operator.addCheckout("../lelint")
	operator.write(".custom-gcl.yml", snippet(t, "custom-gcl"))
	r := operator.run(exitFindings, snippet(t, "golangci-custom"))
	wantSame(t, operator.checked(r, exitFindings, operator.parse(r.stdout)), operator.lelint())
}

// withGolangciMirror has "golangci-lint custom" clone a local repository, made
// from the version of the module that e2e/golangci requires.
func (f folder) withGolangciMirror() folder {
	f.t.Helper()
	const module = "github.com/golangci/golangci-lint/v2"
	version := f.in(harness.Root(f.t)).in("e2e/golangci").value("go list -m -f {{.Version}} " + module)
	mirror := f.in(f.t.TempDir()).in("golangci-lint.git")
	check(f.t, os.CopyFS(mirror.dir, os.DirFS(f.download(module+"@"+version))))
	mirror.commitAll()
	mirror.run(exitClean, "git tag "+version)
	return f.withEnv("GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+mirror.dir+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://github.com/golangci/golangci-lint.git")
}
