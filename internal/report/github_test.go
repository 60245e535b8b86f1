package report

import "testing"

func TestGitHubEscaping(t *testing.T) {
	f := Finding{Rule: "rule", Severity: "note", File: "a:b,line=9%0A\r\n.go", Message: "%0A\n::error::x"}
	want := `::notice file=a%3Ab%2Cline=9%250A%0D%0A.go,title=lelint rule` +
		`::a:b,line=9%250A\r\n.go: %250A\n::error::x (rule)` + "\n"
	if got := render(t, GitHub, runOf(f)); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
