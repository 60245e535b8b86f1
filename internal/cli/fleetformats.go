package cli

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/lelint/lelint/internal/report"
)

// inCode is the control of a setting that only a rebuild changes.
const inCode = "code"

func writeFleetTable(w io.Writer, rows []fleetRow) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write := func(cells ...string) {
		for i := range cells {
			cells[i] = strings.ReplaceAll(report.Printable(cmp.Or(cells[i], "-")), "\t", " ")
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // a Builder takes anything
	}
	write("REPOSITORY", "PROGRAM", "DEPLOYMENT", "LOCK", "RELEASE", "TIMINGS", "OUTAGE", "ROLLOUT", "CRASH", "TIMINGS SET BY")
	for _, row := range rows {
		lock, figures := row.lock, []string{row.release, unknownCell, unknownCell, unknownCell, unknownCell, briefly(row.timingControls)}
		switch f := row.failover; {
		case row.isOff:
			lock, figures = "(election is off)", make([]string, len(figures))
		case row.forLife:
			figures = []string{"", "for life", "", "", "", ""}
		case f != nil:
			copy(figures[1:], []string{f.Timings, f.Outage, f.Rollout, f.Crash})
		}
		if row.isShared {
			lock += " *"
		}
		write(append([]string{row.repository, row.program, row.deployment, lock}, figures...)...)
	}
	_ = table.Flush()
	text.WriteString("\nOUTAGE is the API outage that the leader survives.\nROLLOUT and CRASH are the longest times without a leader.\n")
	if slices.ContainsFunc(rows, func(row fleetRow) bool { return row.isShared }) {
		text.WriteString("* Another program has the same lock name.\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// briefly lists the controls of the timings, as in --leader-elect-{lease-duration,renew-deadline,retry-period}.
func briefly(controls [3]string) string {
	names := []string{cmp.Or(controls[0], inCode), cmp.Or(controls[1], inCode), cmp.Or(controls[2], inCode)}
	if names[0] == names[1] && names[1] == names[2] {
		return names[0]
	}
	prefix := names[0]
	for !strings.HasPrefix(names[1], prefix) || !strings.HasPrefix(names[2], prefix) {
		prefix = prefix[:strings.LastIndexAny(prefix[:len(prefix)-1], "-_.")+1]
	}
	if len(prefix) <= len("--") {
		return strings.Join(names, ", ")
	}
	return prefix + "{" + names[0][len(prefix):] + "," + names[1][len(prefix):] + "," + names[2][len(prefix):] + "}"
}

func writeFleetCSV(w io.Writer, rows []fleetRow) error {
	records := [][]string{{
		"repository", "program", "deployment", "file", "elects", "lock", "namespace", "shared_lock", "release",
		"lease_duration_seconds", "renew_deadline_seconds", "retry_period_seconds", "outage_seconds", "rollout_seconds", "crash_seconds",
		"set_lease_duration", "set_renew_deadline", "set_retry_period", "set_release",
	}}
	yesNo := map[bool]string{true: "yes", false: "no"}
	for _, row := range rows {
		if row.isOff {
			row.lock, row.namespace, row.release, row.failover = "", "", "", nil
		}
		var record []string
		for _, text := range []string{row.repository, row.program, row.deployment, row.file, yesNo[!row.isOff], row.lock, row.namespace, yesNo[row.isShared], row.release} {
			record = append(record, textCell(text))
		}
		figures := make([]string, 6)
		if row.failover != nil {
			s := row.failover.Seconds
			for i, number := range []float64{s.Lease, s.Renew, s.Retry, s.Outage, s.Rollout, s.Crash} {
				figures[i] = strconv.FormatFloat(number, 'f', -1, 64)
			}
		}
		record = append(record, figures...)
		for _, control := range append(row.timingControls[:], row.releaseControl) {
			record = append(record, textCell(controlInWords(control, row.forLife)))
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// controlInWords puts a word before a flag, which a spreadsheet would take for a formula.
func controlInWords(control string, forLife bool) string {
	switch {
	case forLife:
		return ""
	case strings.HasPrefix(control, "-"):
		return "flag " + control
	}
	return cmp.Or(control, inCode)
}

// textCell puts an apostrophe before text that a spreadsheet would take for a formula, a number or a date.
func textCell(text string) string {
	text = report.Printable(text)
	start := strings.TrimLeft(text, " \t")
	isFigure := strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.,:/-eE% ") == ""
	if isFigure || start != "" && strings.ContainsAny(start[:1], "=+-@") {
		return "'" + text
	}
	return text
}
