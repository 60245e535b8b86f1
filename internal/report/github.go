package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// GitHub writes a workflow command for each finding, problem and unchecked
// place, which GitHub Actions shows as an annotation.
func GitHub(w io.Writer, run Run) error {
	var b strings.Builder
	for _, f := range run.Findings {
		// The job log shows the message alone, so it repeats the place and the rule.
		message := fmt.Sprintf("%s: %s (%s)", position(f), f.Message, f.Rule)
		fmt.Fprintf(&b, "::%s %s::%s\n", githubLevel(f.Severity), githubProperties(f), githubData(message))
	}
	for _, problem := range run.Problems {
		fmt.Fprintf(&b, "::error title=lelint could not check::%s\n", githubData(problem))
	}
	for _, unchecked := range run.Unchecked {
		if f := unchecked.asFinding(); !unchecked.IsProblem {
			fmt.Fprintf(&b, "::warning %s::%s\n", githubProperties(f), githubData(position(f)+": "+f.Message))
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func githubLevel(severity string) string {
	if severity == "note" {
		return "notice"
	}
	return severity
}

// githubProperties puts the file first, where action.yml looks for it.
func githubProperties(f Finding) string {
	properties := "file=" + githubProperty(f.File)
	if f.Line > 0 {
		properties += fmt.Sprintf(",line=%d", f.Line)
		if f.Column > 0 {
			start, end := columns(f, utf8.RuneCountInString)
			properties += fmt.Sprintf(",col=%d,endColumn=%d", start, max(start, end-1))
		}
	}
	return properties + ",title=" + githubProperty("lelint "+f.Rule)
}

// githubData has no line breaks to encode: Printable leaves none.
func githubData(message string) string {
	return strings.ReplaceAll(Printable(message), "%", "%25")
}

// githubProperty encodes first, so that the runner gets a file's real name back.
func githubProperty(value string) string {
	encoder := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	return Printable(encoder.Replace(value))
}
