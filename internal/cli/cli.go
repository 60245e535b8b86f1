// Package cli is the lelint command: its subcommands, flags and exit status.
//
// It decides nothing about leader election. A run reads the options, loads the
// packages (package source), checks them (check), joins them to the manifests
// (deploy), and hands the findings to a format (report) or the fixes to the disk
// (fix). What is left here is which files the user asked about, paths relative to
// the working directory, and the output of explain.
//
// Patterns in different repositories are analysed one checkout at a time. With
// -since, each is analysed twice: as it was (package revision), and as it is.
package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lelint/lelint/internal/report"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// A Process is what the command is run with.
type Process struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Dir is the working directory; the current one if empty.
	Dir string
	// Columns is the width of the terminal at Stdout. If it is 0, Run finds out whether there is one.
	Columns int
}

// Run runs the command and returns its exit status.
func Run(p Process) int {
	status, err := p.run()
	if errors.Is(err, flag.ErrHelp) {
		status, err = exitClean, writeUsage(p.Stdout)
	}
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			p.sayf("%s", strings.TrimSuffix(line, "\n"))
		}
		return exitFailed
	}
	return status
}

func (p *Process) run() (status int, err error) {
	if p.Dir == "" {
		if p.Dir, err = os.Getwd(); err != nil {
			return exitFailed, err
		}
	}
	p.Dir = inRepository(p.Dir)
	p.Columns = cmp.Or(p.Columns, columnsOf(p.Stdout))
	command := ""
	if len(p.Args) > 0 {
		command = p.Args[0]
	}
	switch command {
	case "explain":
		return p.explain(p.Args[1:])
	case "rules":
		return exitClean, p.rules(p.Args[1:])
	case "version", "-version", "--version":
		_, err := fmt.Fprintln(p.Stdout, "lelint", version())
		return exitClean, err
	case "help":
		return exitClean, flag.ErrHelp
	}
	if meant := p.nearestCommand(command); meant != "" {
		return exitFailed, fmt.Errorf("unknown command %q; did you mean %q?", command, meant)
	}
	return p.lint(p.Args)
}

// nearestCommand returns the subcommand that a word is a slip for, or "" if it may be a flag or a pattern.
func (p *Process) nearestCommand(word string) string {
	const slips = 2
	if strings.ContainsAny(word, "-./") || has(p.Dir, word) {
		return ""
	}
	for _, command := range []string{"explain", "rules", "version", "help"} {
		if levenshtein.ComputeDistance(strings.ToLower(word), command) <= slips {
			return command
		}
	}
	return ""
}

// sayf writes a line to standard error, where a failure cannot be reported.
func (p *Process) sayf(format string, args ...any) {
	text := report.Printable(fmt.Sprintf(format, args...))
	_, _ = fmt.Fprintln(p.Stderr, strings.Join(report.Wrap(text, columnsOf(p.Stderr), "lelint: ", "  "), "\n"))
}

// relative returns a path as it is shown: from the working directory, with forward slashes.
func (p *Process) relative(path string) string { return relativeTo(p.Dir, path) }

func relativeTo(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (p *Process) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Dir, path)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
