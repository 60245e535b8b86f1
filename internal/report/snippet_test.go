package report

import (
	"strings"
	"testing"
)

func TestSnippet(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	for name, test := range map[string]struct {
		finding        Finding
		line           string
		indent, carets int
	}{
		"tabs":                {marking("\ta\tID: 1", "ID"), "    a    ID: 1", 9, 2},
		"accent":              {marking("é Idé", "Idé"), "é Idé", 2, 3},
		"combining accent":    {marking("e\u0301 ID", "ID"), "e\u0301 ID", 2, 2},
		"wide":                {marking("世界 名前", "名前"), "世界 名前", 5, 4},
		"byte order mark":     {marking("\ufeffpackage a", "package"), "package a", 0, 7},
		"control codes":       {marking("\x1b\xff I\x00D", "I\x00D"), `\x1b\xff I\x00D`, 9, 6},
		"command across mark": {marking("##[ID", "[ID"), `##\x5bID`, 2, 6},
		"no width":            {Finding{Source: "a世b", Column: 2}, "a世b", 1, 2},
		"inside a character":  {Finding{Source: "a世b", Column: 3}, "a世b", 1, 2},
		"width past the end":  {Finding{Source: "abc", Column: 2, Width: 50}, "abc", 1, 2},
		"column past the end": {Finding{Source: "abc", Column: 50}, "abc", 3, 1},
		"just fits":           {marking(x(118)+"ID", "ID"), x(118) + "ID", 118, 2},
		"long tail":           {marking("ID"+x(500), "ID"), "ID" + x(118) + "...", 0, 2},
		"long head":           {marking(x(500)+"ID", "ID"), "..." + x(40) + "ID", 43, 2},
		"long on both sides":  {marking(x(500)+"ID"+x(500), "ID"), "..." + x(40) + "ID" + x(78) + "...", 43, 2},
		"long mark":           {marking(x(500), x(500)), x(120) + "...", 0, 120},
	} {
		t.Run(name, func(t *testing.T) {
			line, underline := snippet(test.finding, windowWidth)
			want := strings.Repeat(" ", test.indent) + strings.Repeat("^", test.carets)
			if line != test.line || underline != want {
				t.Errorf("got\n%s\n%s\nwant\n%s\n%s", line, underline, test.line, want)
			}
		})
	}
}
