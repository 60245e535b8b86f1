package rules

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func TestPage(t *testing.T) {
	rule := Rule{Name: "shop", Severity: Note, Pages: fstest.MapFS{"shop.md": {Data: []byte("The shop\r\nis shut.\r\n\r\n## Why\r\n")}}}
	if got := rule.Summary(); got != "The shop is shut." {
		t.Errorf("the summary is %q", got)
	}
	if got := rule.Page(); !strings.HasPrefix(got, "# shop\n\nSeverity: note. Checks Go source") || !strings.HasSuffix(got, "\n## Why\n") {
		t.Errorf("the page is %q", got)
	}
}

func TestWords(t *testing.T) {
	for want, got := range map[string]string{
		"":           List(nil),
		"a":          List([]string{"a"}),
		"a, b and c": List([]string{"a", "b", "c"}),
		"23.8s":      Span(23799 * time.Millisecond),
		"4m11s":      Span(251400 * time.Millisecond),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
