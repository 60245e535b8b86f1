package report

import (
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestTextColorAddsOnlyColor(t *testing.T) {
	colored := render(t, func(w io.Writer, run Run) error { return Text(w, run, true) }, sampleRun())
	for _, want := range []string{"\x1b[1;31merror:\x1b[0m", "\x1b[1;33mwarning:\x1b[0m", "\x1b[1;36mnote:\x1b[0m"} {
		if !strings.Contains(colored, want) {
			t.Errorf("no %q in %q", want, colored)
		}
	}
	got := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(colored, "")
	if want := render(t, plainText, sampleRun()); got != want {
		t.Errorf("without its colours:\n%s\nwant\n%s", got, want)
	}
}

func TestTextGutterGrows(t *testing.T) {
	f := marking("a ID", "ID")
	f.Line = 123456
	want := "a.go:123456:3: note: message (rule)\n123456 | a ID\n       |   ^^\n"
	if got := render(t, plainText, runOf(f)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
