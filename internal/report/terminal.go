package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
)

// narrowest is the least room that text is given, however narrow the terminal.
const narrowest = 20

// A style holds the parameters of an ANSI graphics sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	cyan   style = "1;36"
)

// A painter colours text, if it is true.
type painter bool

func (p painter) paint(s style, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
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

// Terminal writes the findings for a person: the gravest first, wrapped, and with a count by rule at the end.
func Terminal(w io.Writer, run Run, columns int, color bool) error {
	p, findings := painter(color), slices.Clone(run.Findings)
	slices.SortStableFunc(findings, func(x, y Finding) int { return cmp.Compare(run.rank(x), run.rank(y)) })
	var b strings.Builder
	var names []string
	counts := map[string]int{}
	for _, f := range findings {
		label, place := f.Severity+" "+f.Rule, Printable(position(f))
		gap := "  "
		if cellCount(label+gap+place) > columns {
			gap = "\n  "
		}
		fmt.Fprintf(&b, "%s %s%s%s\n", p.paint(severityStyle(f.Severity), f.Severity), p.paint(bold, f.Rule), gap, place)
		fmt.Fprintln(&b, strings.Join(Wrap(Printable(f.Message), columns, "  ", "  "), "\n"))
		p.writeSource(&b, f, columns)
		b.WriteString("\n")
		if counts[f.Rule]++; counts[f.Rule] == 1 {
			names = append(names, f.Rule)
		}
	}
	for _, name := range names {
		fmt.Fprintf(&b, "%5d %s\n", counts[name], name)
	}
	if len(names) > 0 {
		fmt.Fprintln(&b, strings.Join(Wrap("For the reasons and the remedy, run: lelint rules "+names[0], columns, "", ""), "\n"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// rank orders findings by severity, and within one puts advice last.
func (run Run) rank(f Finding) int {
	rank := 2 * slices.Index([]string{"error", "warning", "note"}, f.Severity)
	if slices.ContainsFunc(run.Rules, func(rule Rule) bool { return rule.Name == f.Rule && rule.IsAdvice }) {
		rank++
	}
	return rank
}

// Wrap breaks printable text at spaces into lines of at most so many columns; into one if that is 0.
// The first starts with lead, and the others with indent. A word that is too long, such as a path, stays whole.
func Wrap(text string, columns int, lead, indent string) (lines []string) {
	if columns == 0 {
		return []string{lead + text}
	}
	line := lead
	for i, word := range strings.Split(text, " ") {
		switch {
		case i == 0:
			line += word
		case cellCount(line+" "+word) <= max(columns, len(indent)+narrowest):
			line += " " + word
		default:
			lines, line = append(lines, line), indent+word
		}
	}
	return append(lines, line)
}
