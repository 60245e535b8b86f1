package compat_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/lelint/lelint/internal/cli"
)

// A project is a folder with the files of an archive in testdata.
type project struct{ dir string }

func unpack(t *testing.T, name string) project {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	must(t, err)
	// The go command reports paths with their links resolved.
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	p := project{dir}
	for _, file := range archive.Files {
		p.write(t, file.Name, string(file.Data))
	}
	return p
}

func (p project) write(t *testing.T, name, text string) {
	t.Helper()
	path := filepath.Join(p.dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func (p project) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	must(t, err)
	return string(text)
}

func (p project) replace(t *testing.T, name, old, replacement string) {
	t.Helper()
	text := p.read(t, name)
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", name, old)
	}
	p.write(t, name, strings.Replace(text, old, replacement, 1))
}

type output struct {
	status         int
	stdout, stderr string
}

// lelint runs the command with arguments that are separated by spaces.
func (p project) lelint(args string) output { return p.lelintWithInput(args, "") }

func (p project) lelintWithInput(args, stdin string) output {
	var stdout, stderr strings.Builder
	status := cli.Run(cli.Process{Args: strings.Fields(args), Dir: p.dir, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr})
	return output{status, stdout.String(), stderr.String()}
}

func (o output) expect(t *testing.T, status int, inStdout string) {
	t.Helper()
	if o.status != status || !strings.Contains(o.stdout, inStdout) {
		t.Errorf("want status %d and %q; got status %d and\n%s%s", status, inStdout, o.status, o.stdout, o.stderr)
	}
}

func (o output) decode(t *testing.T, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), into); err != nil {
		t.Fatalf("%v in:\n%s%s", err, o.stdout, o.stderr)
	}
}

// findings returns "folder:rule" for each finding of a JSON report.
func (o output) findings(t *testing.T) []string {
	t.Helper()
	var report struct{ Findings []struct{ File, Rule string } }
	o.decode(t, &report)
	var found []string
	for _, finding := range report.Findings {
		found = append(found, findingLabel(finding.File, finding.Rule))
	}
	return found
}

func findingLabel(file, rule string) string { return filepath.Base(filepath.Dir(file)) + ":" + rule }

// expectFindings compares labels with a list that is separated by spaces. Rules added since the release may report anything.
func expectFindings(t *testing.T, found []string, list string) {
	t.Helper()
	var got []string
	for _, label := range found {
		if _, rule, _ := strings.Cut(label, ":"); releasedSeverities()[rule] != "" {
			got = append(got, label)
		}
	}
	slices.Sort(got)
	if want := slices.Sorted(strings.FieldsSeq(list)); !slices.Equal(got, want) {
		t.Errorf("findings:\n got %v\nwant %v", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
