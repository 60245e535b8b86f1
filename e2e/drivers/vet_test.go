package drivers

import (
	"strings"
	"testing"
)

func TestVetReportsWhatTheCommandDoes(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	want := operator.lelint()
	wantRules(t, want, operatorRules()...)
	wantSame(t, operator.parse(operator.run(exitFindings, snippet(t, "vet")).stderr), want)
	wantSame(t, operator.vetJSON("./..."), want)
}

func TestVetFixesOneLiteralForTwoRules(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"go vet": strings.Replace(snippet(t, "vet-diff"), " -diff", "", 1),
		"go fix": snippet(t, "go-fix"),
	} {
		t.Run(name, func(t *testing.T) {
			operator := newOperator(t)
			for range 2 {
				operator.run(exitClean, script)
				wantFixedMain(operator)
			}
			wantRules(t, operator.vet("./..."), "operatornameenv")
		})
	}
}

func TestVetFixesAfterACachedRun(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	wantRules(t, operator.vet("./..."), operatorRules()...)
	operator.run(exitClean, snippet(t, "go-fix"))
	wantFixedMain(operator)
}

func TestVetDiffChangesNothing(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	before := operator.read(mainFile)
	operator.run(exitFindings, snippet(t, "vet-diff")).says("+\t\tLeaderElectionReleaseOnCancel: true,", `"leader-elect-id"`)
	if operator.read(mainFile) != before {
		t.Error("-diff changed the file")
	}
}

func TestVetFlags(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string][]string{
		"-missingflag=false":                          {"releaseoncancel", "operatornameenv"},
		"-missingflag":                                {"missingflag"},
		"-enable=operatornameenv,releaseoncancel":     {"releaseoncancel", "operatornameenv"},
		"-disable=releaseoncancel":                    {"missingflag", "operatornameenv"},
		"-exclude=**/events":                          {"releaseoncancel", "missingflag"},
		"-fail-on=error":                              {},
		"-fail-on=error -severity=missingflag=error":  {"missingflag"},
		"-missingflag.require=enable":                 {"releaseoncancel", "operatornameenv"},
		"-operatornameenv.only-lock-name":             {"releaseoncancel", "missingflag"},
		"-enable=durations -durations.min-outage=10m": {"durations"},
	} {
		t.Run(flags, func(t *testing.T) {
			wantRules(t, newOperator(t).vet(flags+" ./..."), want...)
		})
	}
}

func TestVetNamesTheValidValues(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	operator.run(1, `go vet -vettool="$(which lelint)" -fail-on=fatal ./...`).says(`unknown severity "fatal"`, "warning")
	operator.run(1, `go vet -vettool="$(which lelint)" -disable=release ./...`).says(`unknown rule "release"`, "releaseoncancel")
}

// The go command caches a package under one key, whether it was named or only imported.
func TestVetLosesNothingToItsCache(t *testing.T) {
	t.Parallel()
	for _, order := range [][]string{{"./cmd", "./..."}, {"./...", "./cmd"}, {"./cmd", "./cmd"}} {
		t.Run(strings.Join(order, " then "), func(t *testing.T) {
			// A copy in a new directory has no entries in the cache.
			operator := newOperator(t)
			for _, pattern := range order {
				wantRules(t, operator.vet(pattern), operatorRules()...)
			}
			wantRules(t, operator.vet("./internal/events"), "operatornameenv")
		})
	}
}

func TestValuesCrossPackagesAndModules(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]struct{ file, from, to string }{
		"three packages": {optionsFile, "common.LeaseDuration", "common.LeaseDuration/6"},
		"local replace":  {"../common/common.go", "30 * time.Second", "5 * time.Second"},
	} {
		t.Run(name, func(t *testing.T) {
			operator := newOperator(t)
			operator.write(".golangci.yml", snippet(t, "golangci-config"))
			// These runs fill the caches, which the edit must then invalidate.
			wantRules(t, operator.vet("./..."), operatorRules()...)
			wantRules(t, operator.golangci(""), operatorRules()...)

			operator.replace(edit.file, edit.from, edit.to)
			want := operator.lelint()
			if !strings.Contains(lines(want), "durations: lease duration 5s") {
				t.Fatalf("the short lease is not reported:\n%s", lines(want))
			}
			wantSame(t, operator.vet("./..."), want)
			wantSame(t, operator.golangci(""), want)
		})
	}
}

// Both drivers see cgo's output, in which the code has moved.
func TestCgoPackage(t *testing.T) {
	t.Parallel()
	operator := newOperator(t).withEnv("CGO_ENABLED=1")
	operator.write(".golangci.yml", snippet(t, "golangci-config"))
	operator.replace(mainFile, "package main\n", "package main\n\n// static int one(void) { return 1; }\nimport \"C\"\n")
	operator.replace(mainFile, "events.Source()", "events.Source(), C.one()")
	want := operator.lelint()
	wantRules(t, want, operatorRules()...)
	t.Run("go vet", func(t *testing.T) { wantSame(t, operator.during(t).vet("./..."), want) })
	t.Run("golangci-lint", func(t *testing.T) { wantSame(t, operator.during(t).golangci("--enable-only lelint"), want) })
	t.Run("fixes leave code that builds", func(t *testing.T) {
		operator := operator.during(t)
		operator.run(exitClean, snippet(t, "go-fix")+"go build ./...")
		operator.golangci("--enable-only lelint --fix")
		operator.run(exitClean, "go build ./...")
	})
}
