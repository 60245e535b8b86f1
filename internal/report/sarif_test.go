package report

import "testing"

func TestSARIFLiteral(t *testing.T) {
	for text, want := range map[string]string{
		"{0} T{}":       "{{0}} T{{}}",
		"[a](1)":        `\[a\](1)`,
		`\[a\](1)`:      `\\\[a\\\](1)`,
		`C:\dir` + "\n": `C:\dir\n`,
	} {
		if got := sarifLiteral(text).Text; got != want {
			t.Errorf("sarifLiteral(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSARIFFile(t *testing.T) {
	for name, want := range map[string]string{
		"../cmd/main.go":    "../cmd/main.go",
		"a b/é#?%[1].go":    "a%20b/%C3%A9%23%3F%25%5B1%5D.go",
		"mailto:someone.go": "./mailto:someone.go",
	} {
		if got := sarifFile(name).URI; got != want {
			t.Errorf("sarifFile(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestSARIFColumnsCountUTF16(t *testing.T) {
	for name, test := range map[string]struct {
		finding    Finding
		start, end int
	}{
		"tab":             {marking("\tID", "ID"), 2, 4},
		"accent":          {marking("é Idé", "Idé"), 3, 6},
		"surrogate pair":  {marking("😀 ID", "ID"), 4, 6},
		"byte order mark": {marking("\ufeffpackage a", "package"), 1, 8},
		"no source":       {Finding{Line: 1, Column: 5}, 5, 6},
	} {
		want := sarifTextRegion{StartLine: 1, EndLine: 1, StartColumn: test.start, EndColumn: test.end}
		if got := sarifPlace(test.finding).Region; got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
