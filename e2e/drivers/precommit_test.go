package drivers

import (
	"regexp"
	"strings"
	"testing"
)

// The steps share one repository, because installing the hook compiles lelint.
func TestPreCommit(t *testing.T) {
	t.Parallel()
	const config, commit = ".pre-commit-config.yaml", "git add --all; git commit -q -m Change"
	const refused = 1
	operator := newOperator(t)
	// The hook must bring its own lelint, but need not download the modules again.
	operator = operator.withProgram("lelint", operator.value("which false")).withEnv("GOMODCACHE=" + operator.value("go env GOMODCACHE"))
	revision := operator.addCheckout("../lelint").value("git rev-parse HEAD")
	operator.commitAll()
	operator.write(config, snippet(t, "pre-commit-config"))
	operator.run(exitClean, snippet(t, "pre-commit-install"))
	if !strings.Contains(operator.read(config), "rev: "+revision) {
		t.Fatalf("the revision is not pinned:\n%s", operator.read(config))
	}

	step := func(name string, run func(folder)) {
		if !t.Run(name, func(t *testing.T) { run(operator.during(t)) }) {
			t.FailNow()
		}
	}
	step("findings refuse a commit", func(operator folder) {
		operator.run(refused, commit).says("(releaseoncancel)", "(missingflag)", "(operatornameenv)")
	})
	step("lelint-new judges only the change", func(operator folder) {
		operator.replace(config, "id: lelint", "id: lelint-new")
		operator.run(exitClean, commit).says("Passed")

		operator.replace(manifestFile, "=40s", "=40")
		operator.run(refused, commit).says("(undefinedarg)", "1 finding since HEAD (and 3 from before)")
		operator.replace(manifestFile, "=40", "=40s")

		original := operator.read(mainFile)
		operator.write(mainFile, regexp.MustCompile(`LeaderElectionID: .*,`).ReplaceAllString(original, `LeaderElectionID: "renamed",`))
		operator.run(refused, commit).says("(lockchange)", `is now "renamed"`)

		operator.write(mainFile, "// Copyright\n\n"+original)
		operator.run(exitClean, "git mv "+mainFile+" cmd/moved.go;"+commit).says("Passed")
		operator.write("cmd/moved.go", original)
		operator.run(exitClean, "git mv cmd/moved.go "+mainFile+";"+commit).says("Passed")
		operator.replace(config, "id: lelint-new", "id: lelint")
	})
	step("lelint-fix changes the files", func(operator folder) {
		operator.replace(eventsFile, "OPERATOR_NAME", "HOSTNAME")
		operator.replace(config, "id: lelint", "id: lelint-fix")
		operator.run(refused, commit).says("files were modified by this hook")
		wantFixedMain(operator)
	})
	step("the fixed code passes", func(operator folder) {
		operator.run(exitClean, commit).says("Passed")
	})
	operator.write(config, operator.read(config)+"      - id: lelint\n")
	operator.run(exitClean, commit)

	for name, edit := range map[string]struct{ file, from, to, finding string }{
		"the flags package": {optionsFile, "common.LeaseDuration", "common.LeaseDuration/6", "(durations)"},
		"a manifest":        {manifestFile, "=40s", "=40", "(undefinedarg)"},
		"go.mod":            {"go.mod", "require (", "requires (", "go.mod:"},
	} {
		step("both hooks judge a change to "+name+" alone", func(operator folder) {
			operator.replace(edit.file, edit.from, edit.to)
			operator.run(refused, commit).says(edit.finding, "- hook id: lelint\n", "- hook id: lelint-fix\n")
			operator.replace(edit.file, edit.to, edit.from)
		})
	}
	step("other files do not start the hooks", func(operator folder) {
		operator.write("README.md", "An operator.\n")
		operator.run(exitClean, commit).says("Skipped")
	})
	step("args are flags", func(operator folder) {
		operator.write(config, operator.read(config)+"        args: [-durations.min-outage, 10m]\n")
		operator.run(refused, commit).says("(durations)")
	})
}
