package fix

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
)

const byteOrderMark = "\ufeff"

// formatLike formats edited, and changes no more than the edits call for. If
// original was not as gofmt would have it, its untidy lines stay as they were.
func formatLike(original, edited []byte) ([]byte, error) {
	after, err := gofmt(original, edited)
	if err != nil {
		return nil, err
	}
	before, err := gofmt(original, original)
	if err != nil || bytes.Equal(before, original) {
		return after, nil
	}
	untidy := map[string]bool{}
	tidied := counterparts(original, before)
	for i, line := range linesOf(original) {
		untidy[line] = untidy[line] || tidied[i] != line
	}
	var out bytes.Buffer
	lines, formatted := linesOf(edited), counterparts(edited, after)
	for i, line := range lines {
		if !untidy[line] && formatted[i] != "" {
			line = formatted[i]
		}
		out.WriteString(line)
	}
	// Lines were matched without their spaces, which count within a string.
	if again, err := gofmt(original, out.Bytes()); err != nil || !bytes.Equal(again, after) {
		return edited, nil
	}
	return out.Bytes(), nil
}

// gofmt formats src, then restores what gofmt would take from original: its byte order mark and its line endings.
func gofmt(original, src []byte) ([]byte, error) {
	// format.Source would also accept a fragment with no package clause.
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the fixed code does not parse: %w", err)
	}
	var out bytes.Buffer
	if bytes.HasPrefix(original, []byte(byteOrderMark)) {
		out.WriteString(byteOrderMark)
	}
	if err := format.Node(&out, fset, file); err != nil {
		return nil, fmt.Errorf("formatting the fixed code: %w", err)
	}
	if mostlyCRLF(original) {
		return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")), nil
	}
	return out.Bytes(), nil
}

func mostlyCRLF(src []byte) bool {
	return 2*bytes.Count(src, []byte("\r\n")) > bytes.Count(src, []byte("\n"))
}

// counterparts returns, for each line of src, the line of formatted that differs
// from it only in white space. That is "" where gofmt has split, joined or dropped such lines.
func counterparts(src, formatted []byte) []string {
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), "") }
	candidates, count := map[string][]string{}, map[string]int{}
	for _, line := range linesOf(formatted) {
		candidates[squeeze(line)] = append(candidates[squeeze(line)], line)
	}
	lines := linesOf(src)
	for _, line := range lines {
		count[squeeze(line)]++
	}
	matched, seen := make([]string, len(lines)), map[string]int{}
	for i, line := range lines {
		if key := squeeze(line); count[key] == len(candidates[key]) {
			matched[i] = candidates[key][seen[key]]
			seen[key]++
		}
	}
	return matched
}

// linesOf splits text after each newline.
func linesOf(text []byte) []string { return strings.SplitAfter(string(text), "\n") }
