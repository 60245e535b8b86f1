package rules

import (
	"bytes"
	"go/ast"
	"go/token"
	"regexp"
	"strings"

	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A Fix is a set of edits to one file.
type Fix struct {
	Description string
	File        *program.File
	Edits       []Edit
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

func (f *Fix) insert(offset int, text string) { f.Edits = append(f.Edits, Edit{offset, offset, text}) }

func (f *Fix) replace(node ast.Node, text string) {
	f.Edits = append(f.Edits, Edit{f.File.Offset(node.Pos()), f.File.Offset(node.End()), text})
}

// lineEnd returns where the line of pos ends, and false if there is more than a comma and a line comment on the way.
func (f *Fix) lineEnd(pos token.Pos) (int, bool) {
	start := f.File.Offset(pos)
	rest, _, found := bytes.Cut(f.File.Text()[start:], []byte("\n"))
	rest = bytes.TrimSuffix(rest, []byte("\r"))
	tail := strings.TrimLeft(string(rest), " \t,")
	return start + len(rest), found && (tail == "" || strings.HasPrefix(tail, "//"))
}

// addElements adds "key: value" elements to a literal, after one that it has.
// Two fixes that use the same element differ in nextLine, and so edit different offsets.
func (f *Fix) addElements(after *ast.KeyValueExpr, nextLine bool, elements ...string) {
	end, alone := f.lineEnd(after.End())
	switch {
	case !alone && nextLine:
		end = f.File.Offset(after.End())
		comment := regexp.MustCompile(`^ */\*.*?\*/`).Find(f.File.Text()[end:])
		f.insert(end+len(comment), ", "+strings.Join(elements, ", "))
	case !alone:
		f.insert(f.File.Offset(after.Pos()), strings.Join(elements, ", ")+", ")
	case nextLine:
		f.insert(end+bytes.IndexByte(f.File.Text()[end:], '\n')+1, strings.Join(elements, ",\n")+",\n")
	default:
		f.insert(end, "\n"+strings.Join(elements, ",\n")+",")
	}
}

// newFix returns an empty fix for the file of a manager's options literal, with
// the literal's elements by field. It returns nil unless the literal is in the
// package, and is the options of this site alone.
func newFix(model *election.Model, site *election.Site) (*Fix, map[string]*ast.KeyValueExpr) {
	if site.API != election.Manager || site.Literal == nil {
		return nil, nil
	}
	for _, other := range model.Sites {
		if other != site && (other.Literal == site.Literal || other.Pos == site.Pos) {
			return nil, nil
		}
	}
	file := model.Package.Program.FileAt(site.Literal.Pos())
	if file.Pkg != model.Package || file.FromCgo() {
		return nil, nil
	}
	elements := map[string]*ast.KeyValueExpr{}
	for _, element := range site.Literal.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			elements[program.TypeName(keyed.Key)] = keyed
		}
	}
	return &Fix{File: file}, elements
}

// lastOf returns the last in the source of the elements for some settings, or nil.
func lastOf(elements map[string]*ast.KeyValueExpr, keys ...election.Key) (last *ast.KeyValueExpr) {
	for _, key := range keys {
		if element := elements[election.ManagerField(key)]; element != nil && (last == nil || element.Pos() > last.Pos()) {
			last = element
		}
	}
	return last
}
