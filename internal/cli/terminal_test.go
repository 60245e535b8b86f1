package cli

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestOutputFitsATerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	dir := files{"main.go": tunable(), "a/op.yaml": workload("", "--leader-elect, --election-lease=90s"), "b/op.yaml": workload("", "")}.write(t)
	for args, want := range map[string]string{
		"":                 "warning releaseoncancel  main.go:",
		"explain":          "1m30s as deployed [1]",
		"rules":            "leaderforlife",
		"rules lockchange": "- a step to or from",
	} {
		const columns = 80
		var stdout, stderr strings.Builder
		Run(Process{Args: strings.Fields(args), Dir: dir, Stdout: &stdout, Stderr: &stderr, Columns: columns})
		for line := range strings.Lines(stdout.String()) {
			if utf8.RuneCountInString(line) > columns+1 {
				t.Errorf("lelint %s: too wide: %s", args, line)
			}
		}
		if !strings.Contains(stdout.String(), want) {
			t.Errorf("lelint %s: no %q in\n%s", args, want, &stdout)
		}
	}
}
