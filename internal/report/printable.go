package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns s as one line that neither a terminal nor a GitHub Actions
// runner acts on. Control codes, invisible characters, invalid UTF-8 and the
// marks of a workflow command become Go escapes. It is idempotent.
func Printable(s string) string {
	var b strings.Builder
	for i := 0; i < len(s); {
		text, size := printableAt(s, i)
		b.WriteString(text)
		i += size
	}
	line := b.String()
	// A runner looks for "::" only at the start of a line, after any spaces.
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		return strings.Replace(line, ":", `\x3a`, 1)
	}
	return line
}

// printableAt returns how to show the character at s[i], and its size in s.
func printableAt(s string, i int) (text string, size int) {
	r, size := utf8.DecodeRuneInString(s[i:])
	switch {
	case r == utf8.RuneError && size == 1, opensLegacyCommand(s, i):
		return fmt.Sprintf(`\x%02x`, s[i]), size
	case isVisible(r):
		return s[i : i+size], size
	default:
		return strings.Trim(strconv.QuoteRuneToASCII(r), "'"), size
	}
}

// opensLegacyCommand reports whether s[i] is the bracket of "##[", which a
// runner takes for a workflow command anywhere in a line.
func opensLegacyCommand(s string, i int) bool {
	return s[i] == '[' && strings.HasSuffix(s[:i], "##")
}

// isVisible also rules out the few graphic characters that draw nothing.
func isVisible(r rune) bool {
	return unicode.IsGraphic(r) &&
		!unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
