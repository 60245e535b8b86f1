package report

import (
	"testing"
)

func TestTextGutterGrows(t *testing.T) {
	f := marking("a ID", "ID")
	f.Line = 123456
	want := "a.go:123456:3: note: message (rule)\n123456 | a ID\n       |   ^^\n"
	if got := render(t, plainText, runOf(f)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
