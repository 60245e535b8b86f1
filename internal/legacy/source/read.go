package source

import (
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lelint/lelint/internal/legacy/program"
)

// MaxFileSize is the size of the largest Go file that is read.
const MaxFileSize = 16 << 20

// A readFile has neither a file nor a problem if the build constraints leave it out.
type readFile struct {
	file    *program.File
	problem *Problem
}

// readFiles reads and parses the files of some directories. Only an outline
// of each is kept: most files are never looked at again.
func readFiles(dirs []string, listings map[string]listing) map[string][]readFile {
	results := map[string][]readFile{}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, dir := range dirs {
		l := listings[dir]
		files := make([]readFile, len(l.files))
		results[dir] = files
		for i, path := range l.files {
			group.Go(func() error {
				files[i] = read(path, l.includes)
				return nil
			})
		}
	}
	_ = group.Wait() // failures are in the results
	return results
}

func read(path string, includes func(string, []byte) bool) readFile {
	text, err := readLimited(path)
	if err != nil {
		return readFile{problem: problemAt(path, err)}
	}
	if !includes(path, text) {
		return readFile{}
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
	if syntaxErrors, ok := errors.AsType[scanner.ErrorList](err); ok {
		first := syntaxErrors[0]
		return readFile{problem: &Problem{path, first.Pos.Line, first.Pos.Column, "syntax error: " + first.Msg}}
	}
	return readFile{file: &program.File{Outline: program.OutlineOf(syntax), Path: path, Text: func() []byte { return text }}}
}

// readOthers returns the Go files beside those of a package, as far as they can be read.
func readOthers(pkg *program.Package) (texts [][]byte) {
	dir := filepath.Dir(pkg.Files[0].Path)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) == ".go" && !slices.ContainsFunc(pkg.Files, func(file *program.File) bool { return file.Path == path }) {
			text, _ := readLimited(path)
			texts = append(texts, text)
		}
	}
	return texts
}

func readLimited(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
	}
	return os.ReadFile(path)
}

func problemAt(path string, err error) *Problem {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return &Problem{File: path, Cause: err.Error()}
}
