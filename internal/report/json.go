package report

import "io"

type jsonDocument struct {
	Findings  []jsonFinding `json:"findings"`
	Unchecked []Unchecked   `json:"unchecked"`
}

type jsonFinding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Fixable  bool   `json:"fixable"`
	Site     *Place `json:"site"`
}

// JSON writes the findings as one object. Scripts rely on its fields: add to
// them, but never rename or remove one.
func JSON(w io.Writer, run Run) error {
	findings := make([]jsonFinding, len(run.Findings))
	for i, f := range run.Findings {
		findings[i] = jsonFinding{
			Rule:     f.Rule,
			Severity: f.Severity,
			Message:  f.Message,
			File:     f.File,
			Line:     f.Line,
			Column:   f.Column,
			Fixable:  f.Fix != nil,
			Site:     f.Site,
		}
	}
	return WriteJSON(w, jsonDocument{Findings: findings, Unchecked: append([]Unchecked{}, run.Unchecked...)})
}
