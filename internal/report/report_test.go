package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

type format func(io.Writer, Run) error

func plainText(w io.Writer, run Run) error { return Text(w, run) }

// formats are keyed by the extension of their golden files.
func formats() map[string]format {
	return map[string]format{"txt": plainText, "json": JSON, "sarif": SARIF, "github": GitHub}
}

func render(t *testing.T, write format, run Run) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func runOf(findings ...Finding) Run { return Run{Findings: findings} }

// marking returns a finding on line 1 that marks the first field in source.
func marking(source, field string) Finding {
	return Finding{
		Rule: "rule", Severity: "note", Message: "message", File: "a.go",
		Line: 1, Column: strings.Index(source, field) + 1, Width: len(field), Source: source,
	}
}

func sampleRun() Run {
	return Run{
		Version: "v1.2.3",
		Rules: []Rule{
			{Name: "missingflag", Severity: "note", Summary: "A setting needs a rebuild.", Help: "Add a `flag`."},
			{Name: "releaseoncancel", Severity: "warning", Summary: "The lease is kept.", Help: "Set it in `Options{}`."},
		},
		Findings: []Finding{
			{
				Rule: "releaseoncancel", Severity: "warning", Message: "each rollout waits 15s & <more>",
				File: "cmd/main.go", Line: 61, Column: 3, Width: 14, Source: "\t\tLeaderElection: enabled,",
				Site: &Place{File: "cmd/main.go", Line: 58},
				Fix: &Fix{Description: "release the lease", Edits: []Edit{
					{Start: 0, End: 3},
					{Start: 900, End: 900, Text: "\nLeaderElectionReleaseOnCancel: true,"},
				}},
			},
			{
				Rule: "missingflag", Severity: "note", Message: "ids[0] is fixed in Options{}, 100%",
				File: "my café/a,b#.go", Line: 7, Column: 18, Width: 2, Source: `xy := f("é😀",id)`,
			},
			{Rule: "undescribed", Severity: "error", Message: "no source line", File: "role.yaml", Line: 4},
			{Rule: "undescribed", Severity: "error", Message: "no line", File: "go.mod"},
		},
		Problems: []string{"b.go:1:1: expected 'package', found {"},
		Unchecked: []Unchecked{
			{File: "b.go", Line: 1, Reason: "expected 'package', found {", IsProblem: true},
			{File: "chart/Chart.yaml", Line: 5, Reason: "a dependency is missing"},
		},
	}
}

// Set UPDATE_GOLDEN=1 to rewrite the files.
func TestGolden(t *testing.T) {
	for extension, write := range formats() {
		for name, run := range map[string]Run{"sample": sampleRun(), "empty": {}} {
			t.Run(name+"."+extension, func(t *testing.T) {
				path, got := filepath.Join("testdata", name+"."+extension), render(t, write, run)
				if os.Getenv("UPDATE_GOLDEN") != "" {
					if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
						t.Fatal(err)
					}
				}
				golden, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				// Git may check the file out with CRLF.
				want := strings.ReplaceAll(string(golden), "\r\n", "\n")
				if diff := udiff.Unified("want", "got", want, got); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for name, write := range formats() {
		if err := write(closed, sampleRun()); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v, want the pipe's error", name, err)
		}
	}
}

func FuzzUserTextStaysText(f *testing.F) {
	for _, text := range []string{
		"::error::x", " \u00a0::error::x", ":", "a\n::error::x", "a\r::error::x", "a ##[error]x", "#\ufe0f#[error]",
		"\x1b[2J", "\u009b2J", "\u202eabc", "\xff\xfe", "\ufeffpackage", strings.Repeat("世\t", 200),
	} {
		for _, column := range []int{-1, 0, 1, 2, 300, 5000} {
			f.Add(text, column, 3)
		}
	}
	f.Fuzz(func(t *testing.T, text string, column, width int) {
		run := Run{Problems: []string{text}, Findings: []Finding{{
			Rule: "rule", Severity: "note", Message: text, File: text, Line: 1, Column: column, Width: width, Source: text,
			Site: &Place{File: text, Line: 1}, Fix: &Fix{Description: text, Edits: []Edit{{Text: text}}},
		}}}
		for name, write := range formats() {
			out := render(t, write, run)
			if !utf8.ValidString(out) || strings.Contains(out, "##[") ||
				strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !isVisible(r) }) {
				t.Errorf("%s is unsafe: %q", name, out)
			}
			commands, want := 0, 0
			if name == "github" {
				want = len(run.Findings) + len(run.Problems)
			}
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			if commands != want {
				t.Errorf("%s has %d workflow commands, want %d: %q", name, commands, want, out)
			}
		}
	})
}
