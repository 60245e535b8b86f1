package manifest

import (
	"bytes"
	"regexp"

	"github.com/lelint/lelint/internal/helm"
)

var (
	// anyAction matches an action of a Go or Jinja template.
	anyAction = regexp.MustCompile(`(?s){{.*?}}|{%.*?%}`)
	// actionsAlone matches a line on which only actions stood.
	actionsAlone = regexp.MustCompile(`(?m)^(?:[ \t]*` + helm.Unknown + `)+[ \t]*$`)
)

// withoutActions parses a file that has a problem with a placeholder for each
// template action. It returns nil unless the actions were the problem: braces
// in a string, as in an alert's text, make no template of a file with a syntax error.
func (f *file) withoutActions() *file {
	if f.problem == nil || f.src == nil || f.overLimit {
		return nil
	}
	text := anyAction.ReplaceAllFunc(f.src.text, func(action []byte) []byte {
		return append([]byte(helm.Unknown), bytes.Repeat([]byte("\n"), bytes.Count(action, []byte("\n")))...)
	})
	if bytes.Equal(text, f.src.text) {
		return nil
	}
	plain := parseFile(f.src, bearingKinds.abridge(actionsAlone.ReplaceAll(text, nil)))
	if plain.problem != nil && *plain.problem == *f.problem {
		return nil
	}
	return plain
}

func (f *file) isTemplate() bool { return f.withoutActions() != nil }

// skipTemplate counts a template outside any chart, and reports it if it may deploy a program that elects.
// Most are an operator's assets, for the workloads that it manages.
func (r *reader) skipTemplate(f, plain *file) {
	r.templates++
	o := readObjects(f.src.path, plain.docs)
	runs := false
	if r.opts.Runs != nil && len(o.workloads) > 0 {
		_, runs = r.opts.Runs(&Bundle{Source: o.path, Workloads: o.workloads})
	}
	// Where it does not parse even so, only its words are left to go by.
	mayElect := plain.problem != nil && f.mayDefine(workloadKinds()...) && helm.MentionsElection(string(f.src.text))
	if runs || mayElect {
		r.report(problemAt(Position{File: f.src.path}, "it is a template outside a chart; render it and pipe that to lelint -manifests -"))
	}
}
