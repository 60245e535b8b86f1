package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// position returns file:line:column, without the parts that f lacks.
func position(f Finding) string {
	switch {
	case f.Line < 1:
		return f.File
	case f.Column < 1:
		return fmt.Sprintf("%s:%d", f.File, f.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column)
	}
}

// splitSource cuts the source line around the text that f marks. The cuts fall
// between characters, and marked is empty only past the end of the line.
func splitSource(f Finding) (before, marked, after string) {
	line, start := f.Source, f.Column-1
	// Go counts a byte order mark in its columns; editors do not.
	if rest, ok := strings.CutPrefix(line, byteOrderMark); ok && f.Line == 1 {
		line, start = rest, start-len(byteOrderMark)
	}
	start = max(start, 0)
	end := start + max(f.Width, 1)

	from, to := 0, 0
	for to < min(end, len(line)) {
		_, size := utf8.DecodeRuneInString(line[to:])
		to += size
		if to <= start {
			from = to
		}
	}
	return line[:from], line[from:to], line[to:]
}

// columns returns the first column that f marks and the one after its last, in
// the unit that length counts. Without a source line, a byte is one unit.
func columns(f Finding, length func(string) int) (start, end int) {
	if f.Source == "" {
		return f.Column, f.Column + max(f.Width, 1)
	}
	before, marked, _ := splitSource(f)
	start = 1 + length(before)
	return start, start + length(marked)
}
