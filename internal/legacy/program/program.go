// Package program holds the user's own Go source: packages, files and their
// declarations. Files are parsed when first needed, and every driver builds
// the same structure, so that none of them sees more than another.
package program

import (
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"sync"
)

// A Program is a set of packages that share positions.
type Program struct {
	fset  *token.FileSet
	mu    sync.Mutex
	files map[*token.File]*File
}

// New returns a program without packages.
func New() *Program {
	return &Program{fset: token.NewFileSet(), files: map[*token.File]*File{}}
}

// A Location is a position as a file stores it, ignoring //line directives.
type Location struct {
	File                 *File
	Offset, Line, Column int
}

// Locate resolves pos. File is nil if pos is not a position.
func (p *Program) Locate(pos token.Pos) Location {
	file := p.FileAt(pos)
	if file == nil {
		return Location{}
	}
	at := p.fset.PositionFor(pos, false)
	return Location{File: file, Offset: at.Offset, Line: at.Line, Column: at.Column}
}

// FileAt returns the file that holds pos, or nil.
func (p *Program) FileAt(pos token.Pos) *File {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.files[p.fset.File(pos)]
}

// Label names pos for a message. It is relative to the module, so that it
// reads the same in every driver and from every working directory.
func (p *Program) Label(pos token.Pos) string {
	file := p.FileAt(pos)
	if file == nil {
		return "?"
	}
	at := p.fset.Position(pos)
	return fmt.Sprintf("%s:%d", path.Join(file.Pkg.Folder, filepath.Base(at.Filename)), at.Line)
}
