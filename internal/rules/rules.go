// Package rules is the vocabulary that lelint's rules share with the code that
// configures, runs and reports them: [Rule], [Finding] and the rules' names.
//
// The rules themselves are elsewhere. Those on Go source are in package
// analyzers. Those on manifests are in package deploy, which go vet and
// golangci-lint have no use for and the analyzers do not link. Configuration and
// lelint:ignore comments must still accept the name of any rule in any driver,
// which is why the names are listed here.
package rules

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/lelint/lelint/internal/election"
)

// Directive is the rule under which mistakes in lelint:ignore comments are reported.
const Directive = "directive"

// Names returns the name of every rule, in the order in which they are shown.
func Names() []string {
	return []string{
		"releaseoncancel", "missingflag", "replicaconditional", "operatornameenv", "unwired", "durations", "lockname",
		"locktype", "identity", "lostlease", "idleleader", "ineffectiverelease", "unsaferelease", "leaderforlife",
		"leaderonly", "unguardedwork", "sharedlimiter", "copiedlock",
		"undefinedarg", "electionoff", "leaserbac", "sharedlock", "readiness", "lockchange",
		Directive,
	}
}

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

// A Rule is one kind of mistake.
type Rule struct {
	Name     string
	Severity Severity
	// Pages holds its documentation, as the file Name.md.
	Pages fs.FS
	// OnManifests is set if the rule needs the manifests, and so only the command has it.
	OnManifests bool

	// Judge returns the mistakes in the model of a package. It is nil if the rule does not look there.
	Judge func(*election.Model, Options) []Finding
	// JudgeDeployed, if not nil, judges a site again with what a container passes to it.
	JudgeDeployed func(*election.Site, Launch, Options) (Fault, bool)
	// IsAdvice is set if its findings are no mistakes, but ways to do better.
	IsAdvice bool
	// Fixes is set if its findings may ask for a fix.
	Fixes bool
}

// Options are those of the rules that have any.
type Options struct {
	// Require lists the settings that missingflag wants to be configurable.
	Require      []election.Key
	OnlyLockName bool
	Policy       election.Policy
}

// Doc returns the rule's documentation, in Markdown. Its first paragraph is the Summary.
func (r Rule) Doc() string {
	text, _ := fs.ReadFile(r.Pages, r.Name+".md") // a test reads every page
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
		where = "the whole repository with its manifests, in the lelint command only"
	}
	return fmt.Sprintf("# %s\n\nSeverity: %s. Checks %s.\n\n%s", r.Name, r.Severity, where, r.Doc())
}
