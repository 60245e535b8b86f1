package fix

import (
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/report"
)

const sample = "package a\n\nvar v = T{\n\tA: 1, // one\n}\n"

func replacing(src, old, text string) report.Edit {
	start := strings.Index(src, old)
	return report.Edit{Start: start, End: start + len(old), Text: text}
}

func insertingBefore(src, anchor, text string) report.Edit {
	start := strings.Index(src, anchor)
	return report.Edit{Start: start, End: start, Text: text}
}

func TestApply(t *testing.T) {
	addB, addC := insertingBefore(sample, "}", "B: 2,\n"), insertingBefore(sample, "}", "C: 3,\n")
	setA := replacing(sample, "A: 1", "A: 9")
	for name, test := range map[string]struct {
		fixes   [][]report.Edit
		fields  string
		applied []bool
	}{
		"formats": {
			[][]report.Edit{{insertingBefore(sample, "}", "Long:2,\n")}},
			"\tA:    1, // one\n\tLong: 2,\n", []bool{true},
		},
		"insertions keep their order": {
			[][]report.Edit{{addC}, {addB}},
			"\tA: 1, // one\n\tC: 3,\n\tB: 2,\n", []bool{true, true},
		},
		"identical edits merge": {
			[][]report.Edit{{addB, setA}, {setA, addB, addC}, {addC}},
			"\tA: 9, // one\n\tB: 2,\n\tC: 3,\n", []bool{true, true, true},
		},
		"an overlapping fix is left out whole": {
			[][]report.Edit{{setA}, {addB, replacing(sample, "1", "5")}, {addC}},
			"\tA: 9, // one\n\tC: 3,\n", []bool{true, false, true},
		},
		"an insertion inside a replacement overlaps": {
			[][]report.Edit{{setA}, {insertingBefore(sample, "1", "-")}},
			"\tA: 9, // one\n", []bool{true, false},
		},
		"edits that touch do not overlap": {
			[][]report.Edit{{setA}, {insertingBefore(sample, "A", "Z: 0,\n")}, {insertingBefore(sample, ",", "9")}},
			"\tZ: 0,\n\tA: 99, // one\n", []bool{true, true, true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			out, applied, err := Apply([]byte(sample), test.fixes)
			want := "package a\n\nvar v = T{\n" + test.fields + "}\n"
			if err != nil || string(out) != want || !slices.Equal(applied, test.applied) {
				t.Errorf("got %q, %v, %v\nwant %q, %v", out, applied, err, want, test.applied)
			}
		})
	}
}

func TestApplyWithoutEditsDoesNotFormat(t *testing.T) {
	const src = "package   a"
	out, applied, err := Apply([]byte(src), [][]report.Edit{nil})
	if err != nil || string(out) != src || !slices.Equal(applied, []bool{false}) {
		t.Errorf("got %q, %v, %v", out, applied, err)
	}
}

func TestApplyKeepsEncoding(t *testing.T) {
	const head = "//go:build linux\n\n// Package a is\n// short.\npackage a\n\n/*\nblock\n\ncomment\n*/\nconst raw = `x\ny`\n\nvar v = T{\n"
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for name, encode := range map[string]func(string) string{
		"CRLF": crlf,
		"BOM":  func(s string) string { return byteOrderMark + s },
		"both": func(s string) string { return byteOrderMark + crlf(s) },
	} {
		src, want := encode(head+"}\n"), encode(head+"\tB: 2,\n}\n")
		out, _, err := Apply([]byte(src), [][]report.Edit{{insertingBefore(src, "}", "B: 2,\n")}})
		if err != nil || string(out) != want {
			t.Errorf("%s: got %q, %v\nwant %q", name, out, err, want)
		}
	}
}

func TestApplyErrors(t *testing.T) {
	for name, test := range map[string]struct {
		edits []report.Edit
		want  string
	}{
		"syntax error":      {[]report.Edit{replacing(sample, "}", "")}, "does not parse"},
		"no package clause": {[]report.Edit{replacing(sample, "package a", "")}, "does not parse"},
		"negative":          {[]report.Edit{{Start: -1}}, "of a file of"},
		"backwards":         {[]report.Edit{{Start: 2, End: 1}}, "of a file of"},
		"past the end":      {[]report.Edit{{End: len(sample) + 1}}, "of a file of"},
		"overlaps itself":   {[]report.Edit{{End: 4}, {Start: 2, End: 6}}, "twice"},
	} {
		out, _, err := Apply([]byte(sample), [][]report.Edit{test.edits})
		if out != nil || err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %q, %v; want an error with %q", name, out, err, test.want)
		}
	}
}

func TestApplyLeavesUntidyLinesAlone(t *testing.T) {
	const head = "package a\n\nimport (\n\t\"os\"\n\t\"flag\"\n)\n\n\nfunc f( ) { g();h() }\n\nconst raw = `\n  A: 1,\n`\n\nvar v = T{\n"
	src := head + "\tB: 1,\n\tC :2,\n}   \n"
	want := head + "\tB:    1,\n\tC :2,\n\tLong: 3,\n}   \n"
	out, _, err := Apply([]byte(src), [][]report.Edit{{insertingBefore(src, "}   ", "Long:3,\n")}})
	if err != nil || string(out) != want {
		t.Errorf("got %q, %v\nwant %q", out, err, want)
	}
}
