// Package rules judges the election model. Each rule has a file, and its
// documentation is the Markdown file of the same name.
package rules

import (
	"embed"
	"fmt"
	"go/token"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/legacy/election"
)

//go:embed *.md deployed/*.md
var pages embed.FS

// A Severity is error, warning or note.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Severities lists the severities, the lowest first.
func Severities() []Severity { return []Severity{Note, Warning, Error} }

// Directive is the rule under which mistakes in lelint:ignore comments are reported.
const Directive = "directive"

// A Rule is one kind of mistake.
type Rule struct {
	Name     string
	Severity Severity
	// OnManifests is set if the rule needs the manifests, and so only the command has it.
	OnManifests bool

	judge func(*election.Model, Options) []Finding
}

// All returns the rules.
func All() []Rule {
	return []Rule{
		{Name: "releaseoncancel", Severity: Warning, judge: releaseOnCancel},
		{Name: "missingflag", Severity: Note, judge: missingFlag},
		{Name: "replicaconditional", Severity: Warning, judge: replicaConditional},
		{Name: "operatornameenv", Severity: Warning, judge: operatorNameEnv},
		{Name: "unwired", Severity: Error, judge: unwired},
		{Name: "durations", Severity: Error, judge: eachElecting(durations)},
		{Name: "lockname", Severity: Error, judge: eachElecting(lockName)},
		{Name: "locktype", Severity: Error, judge: eachElecting(lockType)},
		{Name: "identity", Severity: Error, judge: eachElecting(identity)},
		{Name: "lostlease", Severity: Error, judge: eachElecting(lostLease)},
		{Name: "ineffectiverelease", Severity: Warning, judge: eachElecting(ineffectiveRelease)},
		{Name: "unsaferelease", Severity: Warning, judge: eachElecting(unsafeRelease)},
		{Name: "leaderforlife", Severity: Warning, judge: eachElecting(leaderForLife)},
		{Name: "undefinedarg", Severity: Error, OnManifests: true},
		{Name: "electionoff", Severity: Error, OnManifests: true},
		{Name: "leaserbac", Severity: Error, OnManifests: true},
		{Name: "sharedlock", Severity: Warning, OnManifests: true},
		{Name: Directive, Severity: Warning},
	}
}

// Names returns the names of the rules.
func Names() []string {
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	return names
}

// Doc returns the rule's documentation, in Markdown. Its first paragraph is the Summary.
func (r Rule) Doc() string {
	path := r.Name + ".md"
	if r.OnManifests {
		path = "deployed/" + path
	}
	text, _ := pages.ReadFile(path) // a test reads every page
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Summary says in one sentence what the rule reports.
func (r Rule) Summary() string {
	first, _, _ := strings.Cut(r.Doc(), "\n\n")
	return strings.Join(strings.Fields(first), " ")
}

// Page returns the rule's page in the manual.
func (r Rule) Page() string {
	where := "Go source, in every driver"
	if r.OnManifests {
		where = "manifests, in the lelint command only"
	}
	return fmt.Sprintf("# %s\n\nSeverity: %s. Checks %s.\n\n%s", r.Name, r.Severity, where, r.Doc())
}

// Judge returns the rule's findings in a model.
func (r Rule) Judge(model *election.Model, opts Options) []Finding {
	if r.judge == nil {
		return nil
	}
	return r.judge(model, opts)
}

// Options are those of the rules that have any.
type Options struct {
	// Require lists the settings that missingflag wants to be configurable.
	Require      []election.Key
	OnlyLockName bool
	MinOutage    time.Duration
}

// A Finding is a mistake, at the thing to change.
type Finding struct {
	election.Place
	Message string
	Site    *election.Site // nil if it has none
	// Subject identifies the mistake, with Variant, so that a package does not
	// report again what one of its imports has.
	Subject token.Pos
	Variant string
	Fix     *Fix
}

func atSite(site *election.Site, pos token.Pos, message string) Finding {
	return Finding{Place: site.At(pos), Message: message, Site: site, Subject: site.Pos}
}

// eachElecting makes a rule of a judgement of one site at which election can be on in production.
func eachElecting(judge func(*election.Site, Options) []Finding) func(*election.Model, Options) []Finding {
	return func(model *election.Model, opts Options) (findings []Finding) {
		for _, site := range model.Sites {
			if site.CanElect() && !site.ServesTests() {
				findings = append(findings, judge(site, opts)...)
			}
		}
		return findings
	}
}
