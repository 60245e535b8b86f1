package drivers

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// actionPath is where the documented workflows check lelint out.
const actionPath = "./.lelint"

// A step is one of a workflow or of a composite action.
type step struct {
	Uses, Run        string
	WorkingDirectory string `yaml:"working-directory"`
	With, Env        map[string]string
}

// inputsIn returns what a workflow passes to the action.
func inputsIn(t *testing.T, workflow string) map[string]string {
	t.Helper()
	var parsed struct {
		Jobs map[string]struct{ Steps []step }
	}
	check(t, yaml.Unmarshal([]byte(workflow), &parsed))
	steps := parsed.Jobs["lelint"].Steps
	i := slices.IndexFunc(steps, func(s step) bool { return s.Uses == actionPath })
	if i < 0 {
		t.Fatalf("no step uses %s:\n%s", actionPath, workflow)
	}
	return steps[i].With
}

// runAction runs the action's scripts as a runner would. The last must end with the given status, and publish it.
func runAction(workspace folder, inputs map[string]string, status int) result {
	t := workspace.t
	t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}
	check(t, yaml.Unmarshal([]byte(workspace.in(actionPath).read("action.yml")), &action))
	contexts := map[string]string{"github.action_path": workspace.path(actionPath)}
	for name, input := range action.Inputs {
		contexts["inputs."+name] = input.Default
	}
	for name, value := range inputs {
		contexts["inputs."+name] = value
	}
	expand := func(text string) string {
		return regexp.MustCompile(`\$\{\{.*?\}\}`).ReplaceAllStringFunc(text, func(expression string) string {
			value, ok := contexts[strings.Trim(expression, "${} ")]
			if !ok {
				t.Fatalf("cannot evaluate %s", expression)
			}
			return value
		})
	}

	outputs := workspace.path("../outputs")
	workspace.write(outputs, "")
	runner := workspace.withEnv("GITHUB_WORKSPACE="+workspace.dir, "GITHUB_OUTPUT="+outputs, "RUNNER_TEMP="+workspace.path("../runner"))
	run := func(s step, status int) result {
		shell := runner.in(expand(s.WorkingDirectory))
		for name, value := range s.Env {
			shell = shell.withEnv(name + "=" + expand(value))
		}
		return shell.run(status, expand(s.Run))
	}
	scripts := slices.DeleteFunc(action.Runs.Steps, func(s step) bool { return s.Run == "" })
	for _, s := range scripts[:len(scripts)-1] {
		run(s, exitClean)
	}
	r := run(scripts[len(scripts)-1], status)
	if got, want := workspace.read(outputs), fmt.Sprintf("exit-code=%d\n", status); got != want {
		t.Errorf("outputs %q, want %q", got, want)
	}
	return r
}

func TestAction(t *testing.T) {
	t.Parallel()
	workspace := newOperator(t)
	annotating, scanning := snippet(t, "workflow"), snippet(t, "workflow-sarif")
	workspace.write(".github/workflows/annotate.yml", annotating)
	workspace.write(".github/workflows/scan.yml", scanning)
	workspace.write(".github/workflows/since.yml", snippet(t, "workflow-since"))
	workspace.commitAll()
	workspace.addCheckout(actionPath)

	t.Run("actionlint", func(t *testing.T) {
		workspace := workspace.during(t)
		workspace.run(exitClean, "actionlint")
		// This shows that actionlint did read action.yml.
		workspace.write(".github/workflows/scan.yml", strings.Replace(scanning, "format:", "formats:", 1))
		workspace.run(1, "actionlint").says(`input "formats" is not defined`)
	})
	t.Run("annotations", func(t *testing.T) {
		// The mistakes in lelint's own checkout are not the project's.
		runAction(workspace.during(t), inputsIn(t, annotating), exitFindings).
			says("::warning file=cmd/main.go,line=22,", "::notice file=cmd/main.go,line=23,", "1 site", "in 1 manifest: 3 findings")
	})
	t.Run("code scanning", func(t *testing.T) {
		workspace := workspace.during(t)
		runAction(workspace, inputsIn(t, scanning), exitFindings)
		check(t, validate(sarifSchema(workspace), workspace.read("lelint.sarif")))
	})
	t.Run("paths start at the repository's root", func(t *testing.T) {
		workspace := workspace.during(t)
		runAction(workspace, map[string]string{"working-directory": "internal"}, exitFindings).says("file=" + eventsFile + ",")
		report := runAction(workspace, map[string]string{"working-directory": "internal", "format": "sarif"}, exitFindings).stdout
		if got := sarifResults(t, report)[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; got != eventsFile {
			t.Errorf("URI %q, want %q", got, eventsFile)
		}
	})
	t.Run("since", func(t *testing.T) {
		workspace, inputs := workspace.during(t), inputsIn(t, snippet(t, "workflow-since"))
		runAction(workspace, inputs, exitFailed).says("no such revision")
		workspace.run(exitClean, "git commit -q --allow-empty -m Change")
		runAction(workspace, inputs, exitClean).says("no findings since HEAD^ (and 3 from before)")
	})
	t.Run("inputs become flags", func(t *testing.T) {
		workspace := workspace.during(t)
		workspace.write("ci.yaml", "disable: [releaseoncancel]\n")
		runAction(workspace, map[string]string{
			"patterns": "./cmd\n./internal/...", "config": "ci.yaml", "fail-on": "error", "manifests": "none", "args": "-disable missingflag",
		}, exitClean).says("packages: 1 finding")
		runAction(workspace, map[string]string{"fail-on": "fatal"}, exitFailed).says(`unknown severity "fatal"`)
	})
}
