// Package place names places in Go source as plain data.
//
// A token.Pos means something only beside its file set. The election model is
// handed to rules, to other analyzers and to encoders, so it holds these instead.
package place

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// A Position is a place in a file of own source. The zero Position is nowhere.
type Position struct {
	// File is the path under which the file was read.
	File string
	// Package is the import path of the file's package.
	Package string
	// Name is the file's path within its module, with forward slashes.
	Name string
	// Offset and Column count bytes, from 0 and from 1.
	Offset, Line, Column int
}

// IsValid reports whether p is somewhere.
func (p Position) IsValid() bool { return p.Line > 0 }

// String names p for a message. It reads the same in every driver and from every working directory.
func (p Position) String() string {
	if !p.IsValid() {
		return "?"
	}
	return fmt.Sprintf("%s:%d", p.Name, p.Line)
}

// Module returns the path of the module that p is in.
func (p Position) Module() string { return strings.TrimSuffix(p.Package, "/"+path.Dir(p.Name)) }

// Key identifies p across runs and checkouts, as long as its file is unchanged.
func (p Position) Key() string {
	return fmt.Sprintf("%s %s:%d:%d", p.Package, p.Name, p.Line, p.Column)
}

// Compare orders positions by file and then by offset.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Offset, other.Offset))
}

// A Place is a position together with one way of getting there.
type Place struct {
	Pos Position
	// Calls are the calls that lead to Pos, innermost first.
	Calls []Position
}
