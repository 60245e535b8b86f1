package report

import (
	"encoding/base64"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// SARIF writes the run as a SARIF 2.1.0 log.
func SARIF(w io.Writer, run Run) error {
	return WriteJSON(w, sarifLog{
		Schema:  sarifSchema,
		Version: "2.1.0",
		Runs: []sarifRun{{
			Tool:        sarifTool{Driver: sarifDriver{Name: "lelint", Version: run.Version, Rules: sarifRules(run.Rules)}},
			Invocations: []sarifInvocation{sarifOutcome(run)},
			ColumnKind:  "utf16CodeUnits",
			Results:     sarifResults(run),
		}},
	})
}

// sarifRules leaves help as written: it is lelint's own, and viewers show its
// code samples verbatim.
func sarifRules(rules []Rule) []sarifRule {
	described := make([]sarifRule, len(rules))
	for i, rule := range rules {
		described[i] = sarifRule{
			ID:                   rule.Name,
			ShortDescription:     sarifMessage{Text: rule.Summary},
			FullDescription:      sarifMessage{Text: rule.Summary},
			Help:                 sarifMessage{Text: rule.Help, Markdown: rule.Help},
			DefaultConfiguration: sarifConfiguration{Level: rule.Severity},
		}
	}
	return described
}

func sarifOutcome(run Run) sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: len(run.Problems) == 0}
	for _, problem := range run.Problems {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "error", Message: sarifLiteral(problem)})
	}
	for _, unchecked := range run.Unchecked {
		if !unchecked.IsProblem {
			invocation.Notifications = append(invocation.Notifications, sarifNotification{
				Level: "warning", Message: sarifLiteral(unchecked.Reason), Locations: []sarifLocation{{PhysicalLocation: sarifPlace(unchecked.asFinding())}},
			})
		}
	}
	return invocation
}

func sarifResults(run Run) []sarifResult {
	prints := fingerprints(run.Findings)
	results := make([]sarifResult, len(run.Findings))
	for i, f := range run.Findings {
		results[i] = sarifResult{
			RuleID:              f.Rule,
			RuleIndex:           slices.IndexFunc(run.Rules, func(r Rule) bool { return r.Name == f.Rule }),
			Level:               f.Severity,
			Message:             sarifLiteral(f.Message),
			Locations:           []sarifLocation{{PhysicalLocation: sarifPlace(f)}},
			RelatedLocations:    sarifSite(f.Site),
			PartialFingerprints: map[string]string{fingerprintScheme: prints[i]},
			Fixes:               sarifFixes(f),
		}
	}
	return results
}

func sarifPlace(f Finding) sarifPhysicalLocation {
	region := sarifTextRegion{StartLine: f.Line, EndLine: f.Line}
	if f.Line > 0 && f.Column > 0 {
		region.StartColumn, region.EndColumn = columns(f, func(s string) int { return len(utf16.Encode([]rune(s))) })
	}
	return sarifPhysicalLocation{ArtifactLocation: sarifFile(f.File), Region: region}
}

func sarifSite(site *Place) []sarifLocation {
	if site == nil {
		return nil
	}
	return []sarifLocation{{
		PhysicalLocation: sarifPlace(Finding{File: site.File, Line: site.Line}),
		Message:          sarifMessage{Text: "Leader election is set up here."},
	}}
}

func sarifFixes(f Finding) []sarifFix {
	if f.Fix == nil || len(f.Fix.Edits) == 0 {
		return nil
	}
	replacements := make([]sarifReplacement, len(f.Fix.Edits))
	for i, edit := range f.Fix.Edits {
		replacements[i] = sarifReplacement{
			DeletedRegion:   sarifByteRegion{ByteOffset: edit.Start, ByteLength: edit.End - edit.Start},
			InsertedContent: sarifContent{Text: edit.Text, Binary: base64.StdEncoding.EncodeToString([]byte(edit.Text))},
		}
	}
	return []sarifFix{{
		Description:     sarifLiteral(f.Fix.Description),
		ArtifactChanges: []sarifArtifactChange{{ArtifactLocation: sarifFile(f.File), Replacements: replacements}},
	}}
}

func sarifFile(name string) sarifArtifactLocation {
	return sarifArtifactLocation{URI: (&url.URL{Path: name}).String(), URIBaseID: "%SRCROOT%"}
}

// sarifLiteral keeps text from being read as a placeholder, {0}, or as a link,
// [text](target). Backslashes before a bracket are doubled, or they would undo
// its escape.
func sarifLiteral(text string) sarifMessage {
	text = strings.NewReplacer("{", "{{", "}", "}}").Replace(Printable(text))
	return sarifMessage{Text: regexp.MustCompile(`(\\*)([\[\]])`).ReplaceAllString(text, `$1$1\$2`)}
}
