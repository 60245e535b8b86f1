package drivers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// A finding is the part of a report that every driver has.
type finding struct {
	file          string
	line, column  int
	rule, message string
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", f.file, f.line, f.column, f.rule, f.message)
}

func sorted(findings []finding) []finding {
	return slices.SortedFunc(slices.Values(findings), func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line, a.column-b.column, cmp.Compare(a.rule, b.rule), cmp.Compare(a.message, b.message))
	})
}

// lelint returns the findings of the command.
func (f folder) lelint(args ...string) (findings []finding) {
	f.t.Helper()
	for _, found := range harness.Findings(f.t, f.dir, args...) {
		findings = append(findings, finding{found.File, found.Line, found.Column, found.Rule, found.Message})
	}
	return sorted(findings)
}

// vet returns the findings that go vet prints.
func (f folder) vet(args string) []finding {
	f.t.Helper()
	r, status := f.try(`go vet -vettool="$(which lelint)" ` + args)
	return f.checked(r, status, f.parse(r.stderr))
}

// vetJSON returns the findings of go vet -json, each of which must be filed under its rule.
func (f folder) vetJSON(args string) (findings []finding) {
	f.t.Helper()
	r := f.run(exitClean, `go vet -vettool="$(which lelint)" -json `+args)
	for decoder := json.NewDecoder(strings.NewReader(r.stdout)); decoder.More(); {
		var packages map[string]map[string][]struct{ Posn, Message string }
		if err := decoder.Decode(&packages); err != nil {
			f.t.Fatalf("%v in the output of %s", err, r)
		}
		for _, analyzers := range packages {
			for analyzer, diagnostics := range analyzers {
				for _, d := range diagnostics {
					found := f.parse(d.Posn + ": " + d.Message)
					wantRules(f.t, found, analyzer)
					findings = append(findings, found...)
				}
			}
		}
	}
	return sorted(findings)
}

// golangci returns the findings that golangci-lint prints.
func (f folder) golangci(args string) []finding {
	f.t.Helper()
	r, status := f.withGolangci().try("golangci-lint run --path-mode abs " + args)
	return f.checked(r, status, f.parse(r.stdout))
}

func (f folder) withGolangci() folder {
	f.t.Helper()
	return f.withProgram("golangci-lint", harness.GolangciLint(f.t))
}

// checked makes sure that a run which failed for another reason is not taken for a clean one.
func (f folder) checked(r result, status int, findings []finding) []finding {
	f.t.Helper()
	if status != min(len(findings), exitFindings) {
		f.t.Fatalf("exit status %d with %d findings from %s", status, len(findings), r)
	}
	return findings
}

// parse reads the lines "file:line:column: rule: message" of go vet and golangci-lint.
func (f folder) parse(output string) (findings []finding) {
	f.t.Helper()
	format := regexp.MustCompile(`(?m)^(\S.*?\.go):(\d+):(\d+): ([a-z]+): (.*?)(?: \(lelint\))?$`)
	for _, match := range format.FindAllStringSubmatch(output, -1) {
		file, err := filepath.Rel(f.dir, f.path(match[1]))
		check(f.t, err)
		line, _ := strconv.Atoi(match[2]) // the pattern admits only digits
		column, _ := strconv.Atoi(match[3])
		findings = append(findings, finding{filepath.ToSlash(file), line, column, match[4], match[5]})
	}
	return sorted(findings)
}

func wantRules(t *testing.T, findings []finding, want ...string) {
	t.Helper()
	if !slices.EqualFunc(findings, want, func(f finding, rule string) bool { return f.rule == rule }) {
		t.Fatalf("want findings of %q, got:\n%s", want, lines(findings))
	}
}

// wantSame compares a driver's findings with the command's, of which there must be some.
func wantSame(t *testing.T, got, want []finding) {
	t.Helper()
	if len(want) == 0 {
		t.Fatal("no findings to compare with")
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d findings, want %d\nmissing:\n%s\nextra:\n%s", len(got), len(want), lines(without(want, got)), lines(without(got, want)))
	}
}

func without(findings, others []finding) []finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return slices.Contains(others, f) })
}

func lines(findings []finding) string {
	var text strings.Builder
	for _, f := range findings {
		text.WriteString(f.String() + "\n")
	}
	return text.String()
}
