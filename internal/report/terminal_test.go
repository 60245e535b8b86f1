package report

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func onTerminal(t *testing.T, run Run, columns int, color bool) string {
	t.Helper()
	return render(t, func(w io.Writer, run Run) error { return Terminal(w, run, columns, color) }, run)
}

func TestTerminalPutsTheGravestFirst(t *testing.T) {
	finding := func(severity, rule string) Finding {
		return Finding{Severity: severity, Rule: rule, File: "a.go", Line: 1, Message: "m"}
	}
	run := Run{
		Rules:    []Rule{{Name: "advice", IsAdvice: true}},
		Findings: []Finding{finding("note", "remark"), finding("warning", "advice"), finding("warning", "risk"), finding("error", "fault"), finding("error", "fault")},
	}
	text := onTerminal(t, run, 80, false)
	heads := regexp.MustCompile(`(?m)^\w+ \w+  a.go:1$`).FindAllString(text, -1)
	if want := []string{"error fault  a.go:1", "error fault  a.go:1", "warning risk  a.go:1", "warning advice  a.go:1", "note remark  a.go:1"}; !slices.Equal(heads, want) {
		t.Errorf("got\n%s", text)
	}
	if !strings.HasSuffix(text, "    2 fault\n    1 risk\n    1 advice\n    1 remark\nFor the reasons and the remedy, run: lelint rules fault\n") {
		t.Errorf("got\n%s", text)
	}
	if text := onTerminal(t, Run{}, 80, true); text != "" {
		t.Errorf("without findings, got %q", text)
	}
}

func TestTerminalKeepsToItsWidth(t *testing.T) {
	long := Finding{
		Severity: "warning", Rule: "releaseoncancel", File: strings.Repeat("folder/", 4) + "main.go", Line: 12, Column: 150, Width: 200,
		Message: strings.Repeat("宽字 word ", 40), Source: strings.Repeat("name, ", 80), Fix: &Fix{Description: strings.Repeat("mend it ", 30)},
	}
	for _, columns := range []int{50, 80, 100} {
		for line := range strings.Lines(onTerminal(t, Run{Findings: []Finding{long}}, columns, false)) {
			if cellCount(strings.TrimSuffix(line, "\n")) > columns {
				t.Errorf("wider than %d: %s", columns, line)
			}
		}
	}
}

func TestColourChangesNoText(t *testing.T) {
	colored, plain := onTerminal(t, sampleRun(), 80, true), onTerminal(t, sampleRun(), 80, false)
	if colored == plain || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "") != plain {
		t.Errorf("got\n%s\nand\n%s", colored, plain)
	}
}
