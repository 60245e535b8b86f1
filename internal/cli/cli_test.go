package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommands(t *testing.T) {
	dir := files{"main.go": scaffold, "pkg/quiet/quiet.go": "package quiet\n", "docs/a.txt": ""}.write(t)
	for _, test := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"", 1, "main.go:15:3: warning: LeaderElectionReleaseOnCancel is never set, so each rollout goes up to 23.8s", "checked 1 site in 2 packages: 2 findings, 2 fixable"},
		{"./pkg/... -format json", 0, `"findings": []`, "checked 0 sites in 1 package: no findings"},
		{"example.com/op/pkg/quiet", 0, "", "1 package"},
		{"main.go", 1, "(missingflag)", "1 package"},
		{"-fail-on error", 0, "(releaseoncancel)", "2 findings"},
		{"-fail-on error -severity missingflag=error", 1, "error: the election's", ""},
		{"-exclude *.go", 0, "", "no findings"},
		{"-format github", 1, "::warning file=main.go,line=15", ""},
		{"-format sarif", 1, `"ruleId": "missingflag"`, ""},
		{"-diff", 1, "+\t\tLeaderElectionReleaseOnCancel: true,", ""},
		{"explain", 0, "no leader after a rollout  up to 23.8s", "checked 1 site"},
		{"explain -format json", 0, `"writes_per_day": 43200`, ""},
		{"rules", 0, "leaderforlife", ""},
		{"rules identity", 0, "## When to ignore", ""},
		{"version", 0, "lelint ", ""},
		{"-h", 0, "-missingflag.require", ""},
		{"rules nothing", 2, "", "the valid ones are releaseoncancel"},
		{"explian", 2, "", `unknown command "explian"; did you mean "explain"?`},
		{"docs", 2, "", "no Go files"},
		{"-nothing", 2, "", "not defined: -nothing"},
		{"-format xml", 2, "", "text, json, sarif, github"},
		{"explain -format sarif", 2, "", "text, json"},
		{"./nothing/...", 2, "", "pattern ./nothing/...: "},
		{"./docs", 2, "", "no Go files"},
		{"-config nothing.yaml", 2, "", "nothing.yaml: "},
		{"-manifests nothing.yaml", 2, "(releaseoncancel)", "nothing.yaml: "},
	} {
		t.Run(test.args, func(t *testing.T) {
			lelint(dir, strings.Fields(test.args)...).expect(t, test.status, test.stdout, test.stderr)
		})
	}
	if text, _ := os.ReadFile(filepath.Join(dir, "main.go")); string(text) != scaffold {
		t.Error("a command without -fix changed the file")
	}
}

func TestConfigIsFoundFromASubfolder(t *testing.T) {
	dir := files{
		".lelint.yaml":    "disable: [missingflag]\nexclude: [cmd/old]\n",
		"cmd/new/main.go": scaffold, "cmd/old/main.go": scaffold,
	}.write(t)
	lelint(filepath.Join(dir, "cmd")).expect(t, 1, "new/main.go:15", ": 1 finding")
	lelint(dir, "-enable", "missingflag").expect(t, 1, "(missingflag)", ": 1 finding")
}

func TestTheExampleFromTheRoot(t *testing.T) {
	root, err := filepath.Abs(filepath.Join("..", ".."))
	must(t, err)
	r := lelint(root, "./examples/operator/...")
	r.expect(t, 1, "(leaserbac)", "1 container in 1 manifest: 5 findings")

	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	must(t, err)
	_, shown, _ := strings.Cut(strings.ReplaceAll(string(readme), "\r\n", "\n"), "```text\n")
	shown, _, _ = strings.Cut(shown, "```")
	r.expect(t, 1, cmp.Or(shown, "the README's sample"), "")
}

func TestUnusedDirectives(t *testing.T) {
	dir := files{"main.go": strings.Replace(scaffold, "elect,\n", "elect, //lelint:ignore releaseoncancel,lockname on purpose\n", 1)}.write(t)
	lelint(dir, "-disable", "missingflag").expect(t, 0, "", "no findings")
	lelint(dir, "-disable", "missingflag", "-unused-directives").expect(t, 1, "suppresses no finding of lockname,", "1 finding")
	lelint(dir, "-disable", "missingflag,lockname", "-unused-directives").expect(t, 0, "", "no findings")
}

func TestFixKeepsLineEndingsAndBOM(t *testing.T) {
	dir := files{"main.go": "\uFEFF" + strings.ReplaceAll(scaffold, "\n", "\r\n")}.write(t)
	lelint(dir, "-fix").expect(t, 0, "", "no findings, after fixing 2")
	text, err := os.ReadFile(filepath.Join(dir, "main.go"))
	must(t, err)
	if fixed := string(text); !strings.HasPrefix(fixed, "\uFEFF") || strings.Count(fixed, "\n") != strings.Count(fixed, "\r\n") {
		t.Errorf("got %q", fixed)
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, errors.New("broken pipe") }

func TestClosedOutput(t *testing.T) {
	var stderr strings.Builder
	status := Run(Process{Dir: files{"main.go": scaffold}.write(t), Stdout: closedPipe{}, Stderr: &stderr})
	result{status: status, stderr: stderr.String()}.expect(t, 2, "", "broken pipe")
}

func TestNamedButLeftOutByTags(t *testing.T) {
	tagged := "//go:build extra\n\n" + strings.Replace(scaffold, "op.example.com", "Bad_Name", 1)
	dir := files{"quiet.go": "package op\n", "gen.go": "//go:build ignore\n\npackage main\n", "cmd/extra/main.go": tagged}.write(t)
	lelint(dir).expect(t, 0, "", "no findings")
	lelint(dir, "gen.go").expect(t, 2, "", "gen.go: build constraints leave it out")
	lelint(dir, ".", "./cmd/extra").expect(t, 2, "", "cmd/extra: build constraints leave it out")
	t.Setenv("GOFLAGS", "-mod=mod -tags=other,extra")
	lelint(dir).expect(t, 1, "(lockname)", "")
	lelint(dir, "-tags", "other").expect(t, 0, "", "no findings")
	t.Setenv("GOFLAGS", "'-tags=other extra' -mod=mod")
	lelint(dir).expect(t, 1, "(lockname)", "")
}
