package mend

import (
	"bytes"
	"go/ast"
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/program"
)

// A Fix is a change to one file.
type Fix struct {
	Description string
	File        *program.File
	Edits       []Edit

	// flags are the names that it defines, and command holds the words of the
	// subcommand that gets them. Defining a flag twice panics, and is no type error.
	flags, command []string
}

// An Edit replaces the bytes of a file from Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

func (f *Fix) offset(pos token.Pos) int { return offsetIn(f.File, pos) }

func offsetIn(file *program.File, pos token.Pos) int { return file.Pkg.Program.Position(pos).Offset }

func sourceOf(file *program.File, node ast.Node) string {
	return string(file.Text[offsetIn(file, node.Pos()):offsetIn(file, node.End())])
}

// holds reports whether a byte of the file is within a node.
func holds(file *program.File, node ast.Node, offset int) bool {
	return offsetIn(file, node.Pos()) <= offset && offset < offsetIn(file, node.End())
}

func (f *Fix) insert(offset int, text string) { f.Edits = append(f.Edits, Edit{offset, offset, text}) }

func (f *Fix) replace(node ast.Node, text string) {
	f.Edits = append(f.Edits, Edit{f.offset(node.Pos()), f.offset(node.End()), text})
}

// lineEnd returns where the line of pos ends, and false if there is more than a comma and a line comment on the way.
func (f *Fix) lineEnd(pos token.Pos) (int, bool) {
	start := f.offset(pos)
	rest, _, found := bytes.Cut(f.File.Text[start:], []byte("\n"))
	rest = bytes.TrimSuffix(rest, []byte("\r"))
	tail := strings.TrimLeft(string(rest), " \t,")
	return start + len(rest), found && (tail == "" || strings.HasPrefix(tail, "//"))
}

// addLinesAfter adds lines below the one on which pos is. It returns false if more code follows on that line.
func (f *Fix) addLinesAfter(pos token.Pos, lines []string) bool {
	end, alone := f.lineEnd(pos)
	if alone {
		f.insert(end, "\n"+strings.Join(lines, "\n"))
	}
	return alone
}

// The two fixes may add to a literal beside the same element. Some drivers refuse
// two insertions at one offset, so addElements and addLastElement never share one.

// addElements adds "key: value" elements to a literal, beside one that it has.
func (f *Fix) addElements(beside *ast.KeyValueExpr, elements []string) {
	if end, alone := f.lineEnd(beside.End()); alone {
		f.insert(end, "\n"+strings.Join(elements, ",\n")+",")
	} else {
		f.insert(f.offset(beside.Pos()), strings.Join(elements, ", ")+", ")
	}
}

// addLastElement adds an element after one that a literal has, and after any that addElements puts there.
func (f *Fix) addLastElement(after *ast.KeyValueExpr, element string) {
	if end, alone := f.lineEnd(after.End()); alone {
		f.insert(end+bytes.IndexByte(f.File.Text[end:], '\n')+1, element+",\n")
		return
	}
	end := f.offset(after.End())
	rest := f.File.Text[end:]
	if bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte("/*")) {
		end += bytes.Index(rest, []byte("*/")) + len("*/")
	}
	f.insert(end, ", "+element)
}
