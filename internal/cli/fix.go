package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/lelint/lelint/internal/fix"
	"github.com/lelint/lelint/internal/mend"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/report"
)

// A rewrite is a file with its fixes applied.
type rewrite struct {
	file  *program.File
	text  []byte
	fixes int
}

func edits(f *mend.Fix) (all []report.Edit) {
	for _, edit := range f.Edits {
		all = append(all, report.Edit(edit))
	}
	return all
}

func (a *analysis) rewrites() ([]rewrite, error) {
	var files []*program.File
	fixes := map[*program.File][][]report.Edit{}
	for _, finding := range a.sourceFindings() {
		if f := finding.Fix; f != nil {
			if fixes[f.File] == nil {
				files = append(files, f.File)
			}
			fixes[f.File] = append(fixes[f.File], edits(f))
		}
	}
	var all []rewrite
	for _, file := range files {
		text, applied, err := fix.Apply(file.Text, fixes[file])
		if err != nil {
			return nil, fmt.Errorf("%s: no file was changed: %w", a.relative(file.Path), err)
		}
		r := rewrite{file: file, text: text}
		for _, done := range applied {
			if done {
				r.fixes++
			}
		}
		all = append(all, r)
	}
	return all, nil
}

// applyFixes writes the files. It returns the number of fixes, and a problem for each file that it could not write.
// An interrupt takes effect between two files.
func (a *analysis) applyFixes() (fixed int, failures []string, err error) {
	all, err := a.rewrites()
	if err != nil {
		return 0, nil, err
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)
	area := a.writable()
	for _, r := range all {
		if err := fix.Write(area, r.file.Path, r.file.Text, r.text); err == nil {
			fixed += r.fixes
			a.sayf("fixed %s", a.relative(r.file.Path))
		} else {
			if failure, ok := errors.AsType[*fs.PathError](err); ok {
				err = failure.Err
			}
			failures = append(failures, fmt.Sprintf("%s is unchanged: %v", a.relative(r.file.Path), err))
		}
		if len(interrupts) > 0 {
			return fixed, nil, fmt.Errorf("%w; each file is either fixed or unchanged", errInterrupted)
		}
	}
	return fixed, failures, nil
}

func (a *analysis) writeDiff() error {
	all, err := a.rewrites()
	for _, r := range all {
		if err == nil {
			_, err = io.WriteString(a.Stdout, fix.Diff(a.relative(r.file.Path), r.file.Text, r.text))
		}
	}
	return err
}
