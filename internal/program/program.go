package program

import (
	"go/ast"
	"go/parser"
	"go/token"
	"sync"

	"github.com/lelint/lelint/internal/place"
)

// A Program is a set of packages that share positions and types.
type Program struct {
	fset *token.FileSet
	// excerpts maps each *token.File to the *excerpt that was parsed into it.
	excerpts sync.Map

	librariesMu sync.Mutex
	libraries   map[string]*Package

	// typesMu guards every types.Package, because checking adds to their scopes.
	typesMu sync.Mutex
}

// New returns a program without packages.
func New() *Program {
	return &Program{fset: token.NewFileSet(), libraries: map[string]*Package{}}
}

// An excerpt is a part of a file that was parsed by itself.
type excerpt struct {
	file *File
	decl *Decl // nil for the whole file
	// shift turns an offset in the parsed text into one in the file.
	shift int
}

// parse parses prefix and then the bytes of the file from start up to end.
func (p *Program) parse(file *File, decl *Decl, prefix string, start, end int, mode parser.Mode) *ast.File {
	text := append([]byte(prefix), file.Text[start:end]...)
	// ParseFile has accepted the whole file, so there is no error to report.
	syntax, _ := parser.ParseFile(p.fset, file.Path, text, mode|parser.SkipObjectResolution)
	p.excerpts.Store(p.fset.File(syntax.FileStart), &excerpt{file, decl, start - len(prefix)})
	return syntax
}

func (p *Program) excerptAt(pos token.Pos) (*excerpt, int) {
	parsed := p.fset.File(pos)
	found, ok := p.excerpts.Load(parsed)
	if !ok {
		return nil, 0
	}
	e := found.(*excerpt)
	return e, max(parsed.Offset(pos)+e.shift, 0)
}

// DeclAt returns the declaration that holds pos, or nil.
func (p *Program) DeclAt(pos token.Pos) *Decl {
	if e, _ := p.excerptAt(pos); e != nil {
		return e.decl
	}
	return nil
}

// Position resolves pos. It ignores //line comments. Places in outlines are nowhere.
func (p *Program) Position(pos token.Pos) place.Position {
	e, offset := p.excerptAt(pos)
	if e == nil || e.file.Pkg.IsLibrary() {
		return place.Position{}
	}
	return e.file.Position(offset)
}
