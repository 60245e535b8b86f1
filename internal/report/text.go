package report

import (
	"fmt"
	"io"
	"strings"
)

// A style holds the parameters of an ANSI graphics sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	cyan   style = "1;36"
)

// Text writes each finding as a compiler would, with its source line beneath.
// The summary and run.Problems are left to the caller.
func Text(w io.Writer, run Run, color bool) error {
	paint := func(s style, text string) string {
		if !color {
			return text
		}
		return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}

	var b strings.Builder
	for _, f := range run.Findings {
		accent := severityStyle(f.Severity)
		fmt.Fprintf(&b, "%s %s %s %s\n",
			paint(bold, Printable(position(f)+":")), paint(accent, f.Severity+":"),
			Printable(f.Message), paint(faint, "("+f.Rule+")"))

		number := fmt.Sprintf("%5d", f.Line)
		margin := strings.Repeat(" ", len(number))
		if f.Source != "" {
			line, underline := snippet(f)
			fmt.Fprintf(&b, "%s %s\n", paint(faint, number+" |"), line)
			if f.Column > 0 {
				fmt.Fprintf(&b, "%s %s\n", paint(faint, margin+" |"), paint(accent, underline))
			}
		}
		if f.Fix != nil {
			fmt.Fprintf(&b, "%s %s\n", paint(faint, margin+" ="), fixHint(*f.Fix))
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func fixHint(fix Fix) string {
	if fix.Description == "" {
		return "fixable with -fix"
	}
	return "fixable with -fix: " + Printable(fix.Description)
}

func severityStyle(severity string) style {
	switch severity {
	case "error":
		return red
	case "warning":
		return yellow
	default:
		return cyan
	}
}
