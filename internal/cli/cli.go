// Package cli is the lelint command: its subcommands, flags and exit status.
//
// It decides nothing about leader election. A run reads the options, loads the
// packages (package source), checks them (check), joins them to the manifests
// (deploy), and hands the findings to a format (report) or the fixes to the disk
// (fix). What is left here is which files the user asked about, paths relative to
// the working directory, and the output of explain.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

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
	return p.lint(p.Args)
}

// sayf writes a line to standard error, where a failure cannot be reported.
func (p *Process) sayf(format string, args ...any) {
	_, _ = fmt.Fprintln(p.Stderr, "lelint:", report.Printable(fmt.Sprintf(format, args...)))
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
