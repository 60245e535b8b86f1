package source

import (
	"errors"
	"go/scanner"
	"io/fs"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lelint/lelint/internal/program"
)

// A readFile has neither a file nor a problem if the build constraints leave it out.
type readFile struct {
	file    *program.File
	problem *Problem
}

// readFiles reads and parses the files of some directories.
func (d disk) readFiles(dirs []string, listings map[string]listing) map[string][]readFile {
	results := map[string][]readFile{}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, dir := range dirs {
		l := listings[dir]
		files := make([]readFile, len(l.files))
		results[dir] = files
		for i, path := range l.files {
			group.Go(func() error {
				files[i] = d.readGoFile(path, l.includes)
				return nil
			})
		}
	}
	_ = group.Wait() // failures are in the results
	return results
}

func (d disk) readGoFile(path string, includes func(string, []byte) bool) readFile {
	text, err := d.readFile(path)
	if err != nil {
		return readFile{problem: problemAt(path, err)}
	}
	if !includes(path, text) {
		return readFile{}
	}
	file, err := program.ParseFile(path, text)
	if syntaxErrors, ok := errors.AsType[scanner.ErrorList](err); ok {
		first := syntaxErrors[0]
		return readFile{problem: &Problem{path, first.Pos.Line, first.Pos.Column, "syntax error: " + first.Msg}}
	}
	return readFile{file: file}
}

// ReadFile reads and parses one Go file, within the same limits as Load.
func ReadFile(fsys fs.FS, path string) (*program.File, error) {
	text, err := disk{fsys}.readFile(path)
	if err != nil {
		return nil, err
	}
	return program.ParseFile(path, text)
}

// Others returns a function for the field of that name in a package. It reads nothing until it is called.
func Others(fsys fs.FS, pkg *program.Package) func() [][]byte {
	return sync.OnceValue(func() [][]byte { return disk{fsys}.readOthers(pkg) })
}

// readOthers returns the Go files beside those of a package, as far as they can be read.
func (d disk) readOthers(pkg *program.Package) (texts [][]byte) {
	dir := filepath.Dir(pkg.Files[0].Path)
	entries, _ := d.readDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) == ".go" && pkg.File(path) == nil {
			text, _ := d.readFile(path)
			texts = append(texts, text)
		}
	}
	return texts
}

func problemAt(path string, err error) *Problem {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return &Problem{File: path, Cause: err.Error()}
}
