package program

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/lelint/lelint/internal/place"
)

// A File is one Go file.
type File struct {
	Path string
	// Text is the file as it is stored.
	Text []byte
	// PackageName is the name in its package clause.
	PackageName string
	// GoVersion is the language version that its build constraint sets, or "".
	GoVersion string
	Imports   []Import
	// Decls are its declarations other than imports, in source order.
	Decls []*Decl
	Pkg   *Package

	linesOnce sync.Once
	lines     []int // the offset at which each line starts

	syntaxOnce sync.Once
	syntax     *ast.File

	scopeOnce sync.Once
	scope     fileScope
}

// An Import is an import declaration. Name is empty unless the file gives one.
type Import struct{ Name, Path string }

// ParseFile lists what a file declares. The error is a scanner.ErrorList.
func ParseFile(path string, text []byte) (*File, error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	file := &File{Path: path, Text: text, PackageName: syntax.Name.Name, GoVersion: syntax.GoVersion, Imports: importsOf(syntax)}
	file.Decls = declarations(file, syntax)
	return file, nil
}

func importsOf(syntax *ast.File) []Import {
	imports := make([]Import, len(syntax.Imports))
	for i, spec := range syntax.Imports {
		imports[i].Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil {
			imports[i].Name = spec.Name.Name
		}
	}
	return imports
}

// ImportsAny reports whether the file imports a package whose path passes the test.
func (f *File) ImportsAny(test func(path string) bool) bool {
	for _, imported := range f.Imports {
		if test(imported.Path) {
			return true
		}
	}
	return false
}

// Syntax returns the syntax tree of the whole file, with comments. Its nodes
// are not those of the file's Decls, and have no types.
func (f *File) Syntax() *ast.File {
	f.syntaxOnce.Do(func() { f.syntax = f.Pkg.Program.parse(f, nil, "", 0, len(f.Text), parser.ParseComments) })
	return f.syntax
}

// Generated reports whether a tool writes the file.
func (f *File) Generated() bool {
	header, _ := parser.ParseFile(token.NewFileSet(), f.Path, f.Text, parser.PackageClauseOnly|parser.ParseComments)
	return ast.IsGenerated(header)
}

// Position returns the position of a byte of the file.
func (f *File) Position(offset int) place.Position {
	f.linesOnce.Do(func() {
		start := 0
		for line := range bytes.Lines(f.Text) {
			f.lines = append(f.lines, start)
			start += len(line)
		}
	})
	line := sort.SearchInts(f.lines, offset+1)
	return place.Position{
		File: f.Path, Package: f.Pkg.Path, Name: path.Join(f.Pkg.Folder, filepath.Base(f.Path)),
		Offset: offset, Line: line, Column: offset - f.lines[line-1] + 1,
	}
}

// DeclAt returns the declaration that holds a byte of the file, or nil.
func (f *File) DeclAt(offset int) *Decl {
	i := sort.Search(len(f.Decls), func(i int) bool { return f.Decls[i].end > offset })
	if i == len(f.Decls) || f.Decls[i].start > offset {
		return nil
	}
	return f.Decls[i]
}

// Contains reports whether the text of the file, comments and all, includes s.
// It may narrow what is parsed, but must never decide a result.
func (f *File) Contains(s string) bool { return f.index(s, 0) >= 0 }

// DeclsWith returns the declarations whose text, comments and all, includes s.
func (f *File) DeclsWith(s string) []*Decl {
	var found []*Decl
	for at := f.index(s, 0); at >= 0; {
		next := at + 1
		if decl := f.DeclAt(at); decl != nil {
			found, next = append(found, decl), decl.end
		}
		at = f.index(s, next)
	}
	return found
}

// index returns the first offset of s at or after from, or -1.
func (f *File) index(s string, from int) int {
	// A search is much faster when it starts at a rare byte.
	rare := max(strings.IndexFunc(s, func(r rune) bool { return unicode.IsUpper(r) || r == '_' || r == '-' }), 0)
	head, tail := []byte(s[:rare]), []byte(s[rare:])
	for at := from + rare; at <= len(f.Text); at++ {
		i := bytes.Index(f.Text[at:], tail)
		if i < 0 {
			break
		}
		if at += i; bytes.HasSuffix(f.Text[:at], head) {
			return at - rare
		}
	}
	return -1
}
