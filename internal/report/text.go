package report

import (
	"fmt"
	"io"
	"strings"
)

// Text writes each finding as a compiler would, with its source line beneath.
// The summary and run.Problems are left to the caller.
func Text(w io.Writer, run Run) error {
	var b strings.Builder
	for _, f := range run.Findings {
		fmt.Fprintf(&b, "%s %s: %s (%s)\n", Printable(position(f)+":"), f.Severity, Printable(f.Message), f.Rule)
		painter(false).writeSource(&b, f, 0)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// writeSource writes the line of a finding, its mark and its fix. columns is 0 where there is no limit.
func (p painter) writeSource(b *strings.Builder, f Finding, columns int) {
	number := fmt.Sprintf("%5d", f.Line)
	margin := strings.Repeat(" ", len(number))
	room := windowWidth
	if columns > 0 {
		room = max(columns-len(number+" | ")-2*len(ellipsis), narrowest)
	}
	if f.Source != "" {
		line, underline := snippet(f, room)
		fmt.Fprintf(b, "%s %s\n", p.paint(faint, number+" |"), line)
		if f.Column > 0 {
			fmt.Fprintf(b, "%s %s\n", p.paint(faint, margin+" |"), p.paint(severityStyle(f.Severity), underline))
		}
	}
	if f.Fix != nil {
		fmt.Fprintln(b, strings.Join(Wrap(fixHint(*f.Fix), columns, margin+" = ", margin+"   "), "\n"))
	}
}

func fixHint(fix Fix) string {
	if fix.Description == "" {
		return "fixable with -fix"
	}
	return "fixable with -fix: " + Printable(fix.Description)
}
