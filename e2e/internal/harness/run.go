package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"slices"
	"testing"
)

// exitFindings is the status with which lelint says that it ran and found something.
const exitFindings = 1

// Position is a line of a file, whose path is relative to where lelint ran.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Finding is one entry of lelint's JSON report.
type Finding struct {
	Position
	Column   int       `json:"column"`
	Rule     string    `json:"rule"`
	Severity string    `json:"severity"`
	Message  string    `json:"message"`
	Fixable  bool      `json:"fixable"`
	Site     *Position `json:"site"`
}

// Site is one election that lelint explains.
type Site struct {
	Position
	API         string       `json:"api"`
	Failover    Failover     `json:"failover"`
	Deployments []Deployment `json:"deployments"`
}

// Deployment is a container that reaches a site.
type Deployment struct {
	Position
	Arguments string `json:"arguments"`
	// Settings are nil where they are unknown.
	Settings map[string]*string `json:"settings"`
}

// Failover holds the bounds that lelint works out for a site. Times are in Go's duration syntax.
type Failover struct {
	Rollout      string `json:"rollout"`
	Crash        string `json:"crash"`
	Outage       string `json:"outage"`
	WritesPerDay int    `json:"writes_per_day"`
}

// Findings runs "lelint -format json args..." in dir.
func Findings(tb testing.TB, dir string, args ...string) []Finding {
	tb.Helper()
	var report struct {
		Findings []Finding `json:"findings"`
	}
	runJSON(tb, dir, slices.Concat([]string{"-format", "json"}, args), &report)
	return report.Findings
}

// Sites runs "lelint explain -format json args..." in dir.
func Sites(tb testing.TB, dir string, args ...string) []Site {
	tb.Helper()
	var report struct {
		Sites []Site `json:"sites"`
	}
	runJSON(tb, dir, slices.Concat([]string{"explain", "-format", "json"}, args), &report)
	return report.Sites
}

func runJSON(tb testing.TB, dir string, args []string, report any) {
	tb.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), Lelint(tb), args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == exitFindings {
		err = nil
	}
	if err == nil {
		err = json.Unmarshal(stdout, report)
	}
	if err != nil {
		tb.Fatalf("lelint %q in %s: %v\n%s%s", args, dir, err, stdout, &stderr)
	}
}
