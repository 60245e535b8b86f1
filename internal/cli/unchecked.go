package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
)

func located(file string, line, column int, text string) string {
	switch {
	case line == 0:
		return fmt.Sprintf("%s: %s", file, text)
	case column == 0:
		return fmt.Sprintf("%s:%d: %s", file, line, text)
	}
	return fmt.Sprintf("%s:%d:%d: %s", file, line, column, text)
}

// addUnchecked lists the places that a limit of the engine kept from being judged.
func (a *analysis) addUnchecked(model *election.Model) {
	for _, unchecked := range model.Unchecked {
		if pos := unchecked.Pos; !unchecked.Fatal {
			a.addUnjudged(pos.File, pos.Line, unchecked.Reason)
		} else if !a.opts.excludes(pos.File) {
			a.addProblem(pos.File, pos.Line, 0, unchecked.Reason)
		}
	}
}

// addWithheld lists each generated file that has findings.
func (a *analysis) addWithheld(findings []rules.Finding) {
	byFile := map[string][]string{}
	for _, f := range findings {
		if a.shows(f.Pos.File) && !slices.Contains(byFile[f.Pos.File], f.Rule) {
			byFile[f.Pos.File] = append(byFile[f.Pos.File], f.Rule)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		a.addUnjudged(file, 0, fmt.Sprintf("the file is generated, so the findings of %s in it are left out; mend its generator, or exclude it", strings.Join(byFile[file], ", ")))
	}
}

// addProblem records input that could not be read, which fails the run. One that concerns no file is not listed as unchecked.
func (a *analysis) addProblem(file string, line, column int, cause string) {
	text := cause
	if file != "" {
		text = located(a.relative(file), line, column, cause)
	}
	if slices.Contains(a.problems, text) {
		return
	}
	if a.problems = append(a.problems, text); file != "" {
		a.unchecked = append(a.unchecked, report.Unchecked{File: a.relative(file), Line: line, Reason: cause, IsProblem: true})
	}
}

// addUnjudged records, once, a place that could hold a mistake and was not judged. It fails the run only under -strict.
func (a *analysis) addUnjudged(file string, line int, reason string) {
	entry := report.Unchecked{File: a.relative(file), Line: line, Reason: reason}
	if !a.opts.excludes(file) && !slices.Contains(a.unchecked, entry) {
		a.unchecked = append(a.unchecked, entry)
	}
}
