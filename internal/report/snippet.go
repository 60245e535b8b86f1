package report

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	// Tabs become spaces because the gutter would shift the terminal's tab stops.
	tab      = "    "
	ellipsis = "..."

	// windowWidth is how much of a line is shown outside a terminal.
	windowWidth = 120
)

// A glyph is one character of a source line as the terminal shows it.
type glyph struct {
	text   string
	cells  int
	marked bool
}

// snippet returns the source line of f, safe to print, and the row beneath it.
func snippet(f Finding, room int) (line, underline string) {
	var shown strings.Builder
	indent, carets := 0, 0
	reached := false
	for _, g := range window(glyphs(f), room) {
		shown.WriteString(g.text)
		switch {
		case g.marked:
			reached = true
			carets += g.cells
		case !reached:
			indent += g.cells
		}
	}
	return shown.String(), strings.Repeat(" ", indent) + strings.Repeat("^", max(carets, 1))
}

// glyphs lays out the source line of f. At least one glyph is marked.
func glyphs(f Finding) []glyph {
	before, marked, after := splitSource(f)
	line := before + marked + after

	var all []glyph
	for i := 0; i < len(line); {
		text, size := printableAt(line, i)
		if line[i] == '\t' {
			text = tab
		}
		all = append(all, glyph{text, cellCount(text), len(before) <= i && i < len(before)+len(marked)})
		i += size
	}
	if marked == "" {
		all = append(all, glyph{marked: true})
	}
	return all
}

// window keeps the part of a long line that holds the start of the mark, a third of the way in.
func window(all []glyph, room int) []glyph {
	if fitting(slices.All(all), room) == len(all) {
		return all
	}
	mark := slices.IndexFunc(all, func(g glyph) bool { return g.marked })
	from := mark - fitting(slices.Backward(all[:mark]), room/3)
	to := from + fitting(slices.All(all[from:]), room)

	cut := glyph{text: ellipsis, cells: len(ellipsis)}
	var shown []glyph
	if from > 0 {
		shown = append(shown, cut)
	}
	shown = append(shown, all[from:to]...)
	if to < len(all) {
		shown = append(shown, cut)
	}
	return shown
}

// fitting returns how many of the leading glyphs fit in room cells.
func fitting(sequence iter.Seq2[int, glyph], room int) int {
	count := 0
	for _, g := range sequence {
		if room -= g.cells; room < 0 {
			break
		}
		count++
	}
	return count
}

// cellCount returns how many terminal columns printable text takes.
func cellCount(text string) int {
	count := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
			// A combining mark shares the cell of the character before it.
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}
