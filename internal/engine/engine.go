// Package engine builds the election model of a package.
package engine

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// A Builder makes models. It is safe for concurrent use on one program.
type Builder struct{}

// NewBuilder returns a Builder.
func NewBuilder(exhaustive bool) *Builder { return &Builder{} }

// Build returns the model of a package.
func (b *Builder) Build(pkg *program.Package) *election.Model { return &election.Model{Package: pkg.Path} }
