package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/report"
)

// writeExplanations fits the text to so many columns, unless that is 0.
func writeExplanations(w io.Writer, explanations []explanation, columns int) error {
	var text strings.Builder
	for i, e := range explanations {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s  %s\n\n", showPlace(&e.Place), e.API)
		if table := settingsTable(e); fits(table, columns) {
			text.WriteString(table)
		} else {
			writeSettingsList(&text, e, columns)
		}
		text.WriteString("\n")
		for _, line := range meaning(e) {
			words := strings.TrimLeft(line, " ")
			indent := "  " + line[:len(line)-len(words)]
			writeLines(&text, report.Wrap(words, columns, indent, indent+"  "))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func showPlace(place *report.Place) string {
	return report.Printable(fmt.Sprintf("%s:%d", place.File, place.Line))
}

func showValue(value *string) string {
	if value == nil {
		return "?"
	}
	return cmp.Or(report.Printable(*value), `""`)
}

func fits(text string, columns int) bool {
	for line := range strings.Lines(text) {
		if columns > 0 && utf8.RuneCountInString(line) > columns+1 {
			return false
		}
	}
	return true
}

// writeSettingsList is for a terminal that the table would overflow. It shows a deployment's value only where that is not the first origin's.
func writeSettingsList(text *strings.Builder, e explanation, columns int) {
	const form = "  %-17s  "
	indent := fmt.Sprintf(form+"  ", "")
	for key, origins := range e.Settings {
		name := election.Key(key).String()
		for _, o := range origins {
			writeLines(text, report.Wrap(showValue(o.Value)+" ("+showOrigin(o)+")", columns, fmt.Sprintf(form, name), indent))
			name = ""
		}
		for i, d := range e.Deployed {
			if value := showValue(d.Settings[key]); len(origins) != 1 || value != showValue(origins[0].Value) {
				writeLines(text, report.Wrap(fmt.Sprintf("%s as deployed [%d]", value, i+1), columns, fmt.Sprintf(form, ""), indent))
			}
		}
	}
}

func settingsTable(e explanation) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(cells ...string) { _, _ = fmt.Fprintln(table, "  "+strings.Join(cells, "\t")) } // a Builder takes anything
	header := []string{"setting", "value"}
	for i := range e.Deployed {
		header = append(header, fmt.Sprintf("deployed [%d]", i+1))
	}
	row(append(header, "origin")...)
	for key, origins := range e.Settings {
		for i, o := range origins {
			cells := make([]string, len(header))
			if cells[1] = showValue(o.Value); i == 0 {
				cells[0] = election.Key(key).String()
				for j, d := range e.Deployed {
					cells[2+j] = showValue(d.Settings[key])
				}
			}
			row(append(cells, showOrigin(o))...)
		}
	}
	_ = table.Flush()
	return text.String()
}

func showOrigin(o origin) string {
	text := o.Kind
	if o.Kind == "flag" {
		text += " --" + o.Name
	} else if o.Name != "" {
		text += " " + o.Name
	}
	if o.Derived {
		text = "computed from " + text
	}
	if text = report.Printable(text); o.File != "" {
		text += ", " + showPlace(&report.Place{File: o.File, Line: o.Line})
	}
	return text
}

func meaning(e explanation) (lines []string) {
	switch {
	case !e.CanElect:
		return []string{"Election is off."}
	case e.forLife:
		return []string{"The leader keeps the lock until its pod is deleted; there are no timings."}
	case e.Failover == nil:
		lines = append(lines, "No failover times: the default timings are not known, or client-go refuses them.")
	default:
		lines = append(lines, "With timings "+e.Failover.Timings+":")
		lines = append(lines, e.Failover.lines()...)
	}
	for _, s := range e.Shutdown {
		lines = append(lines, s.String())
	}
	for i, d := range e.Deployed {
		line := fmt.Sprintf("[%d] %s, %s", i+1, report.Printable(d.Workload), showPlace(&d.Place))
		if d.HelmSet != "" {
			line += ", with " + report.Printable(d.HelmSet)
		}
		if d.Arguments == grammar.Refused {
			line += ", whose arguments the program refuses"
		}
		if d.Failover == nil || e.Failover != nil && *d.Failover == *e.Failover {
			lines = append(lines, line)
		} else {
			lines = append(append(lines, line+", with timings "+d.Failover.Timings+":"), d.Failover.lines()...)
		}
		for key, reason := range d.Unknown {
			if reason != nil {
				lines = append(lines, fmt.Sprintf("    %s is ? because %s", election.Key(key), report.Printable(*reason)))
			}
		}
		for key, name := range d.HelmValues {
			if name != nil {
				lines = append(lines, fmt.Sprintf("    %s follows the Helm value %s", election.Key(key), report.Printable(*name)))
			}
		}
	}
	return lines
}

func (f *failover) lines() []string {
	release := "the lease is not released"
	if f.Released {
		release = "the lease is released"
	}
	return []string{
		fmt.Sprintf("  no leader after a rollout  up to %s (%s)", f.Rollout, release),
		"  no leader after a crash    up to " + f.Crash,
		"  API outage survived        " + f.Outage,
		fmt.Sprintf("  lease writes a day         %d", f.WritesPerDay),
	}
}

func (s shutdown) String() string {
	context := map[election.Trigger]string{
		election.OnSignal: "that SIGTERM cancels", election.NotOnSignal: "that no signal cancels", election.UnknownTrigger: "whose end is not in view",
	}[s.Context]
	text := fmt.Sprintf("Shutdown: %s (%s) runs on a context %s", s.Call, showPlace(&s.Place), context)
	switch {
	case s.EarlyExit != nil:
		return text + "; the process exits without waiting for it at " + showPlace(s.EarlyExit) + "."
	case s.Work != nil:
		return text + "; more work follows it at " + showPlace(s.Work) + "."
	case !s.Awaited:
		return text + ", in a goroutine or callback."
	case s.Exits:
		return text + "; then the process exits."
	}
	return text + "; what follows it is not in view."
}
