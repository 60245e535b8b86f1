// Package report writes findings as text, JSON, SARIF or GitHub annotations.
//
// Its input is a [Run] of strings and numbers, with no tie to the model or the
// rules, and each format is one file. Messages and source lines can hold any text
// of the user's, so each format escapes what a terminal or a CI log would act on.
package report

// A Finding is one mistake, ready to print.
type Finding struct {
	Rule     string
	Severity string // error, warning or note
	Message  string // one line; may quote the user's code
	File     string // relative to the working directory, with forward slashes
	Line     int
	Column   int    // in bytes, from 1
	Width    int    // bytes to underline from Column; 0 marks one character
	Source   string // the text of Line, without its line ending
	Site     *Place // the call that makes the manager or elector, if there is one
	Fix      *Fix
}

// A Place is a line of a file.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Fix is a set of edits to the file of its finding.
type Fix struct {
	Description string
	Edits       []Edit
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// A Rule describes a rule to the formats that carry help text.
type Rule struct {
	Name     string
	Severity string
	Summary  string // one sentence
	Help     string // Markdown
	IsAdvice bool
}

// A Run is everything that one invocation prints.
type Run struct {
	Version   string
	Rules     []Rule
	Findings  []Finding // in output order
	Problems  []string  // what could not be checked; SARIF records the run as failed
	Unchecked []Unchecked
}

// Unchecked is a place that could hold a mistake and was not judged.
type Unchecked struct {
	File   string `json:"file"`
	Line   int    `json:"line"` // 0 for the whole file
	Reason string `json:"reason"`
	// IsProblem is set if Run.Problems has it too.
	IsProblem bool `json:"-"`
}

func (u Unchecked) asFinding() Finding {
	return Finding{Rule: "did not judge", Message: u.Reason, File: u.File, Line: u.Line}
}
