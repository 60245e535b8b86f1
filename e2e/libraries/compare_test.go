package libraries

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"maps"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

// differences lists what an outline states that is not true of the library.
func (s *shelf) differences(outlined *sourcePackage) (all []string) {
	actual := s.releasesOf(outlined.path)
	if len(actual) == 0 {
		return []string{"no listed release has the package"}
	}
	if outlined.name != actual[0].name {
		all = append(all, mismatch("package name", outlined.name, actual[0].name))
	}
	for _, name := range slices.Sorted(maps.Keys(outlined.decls)) {
		all = append(all, s.declarationDifferences(name, outlined.decls[name])...)
	}
	return all
}

func mismatch(subject, outlined, actual string) string {
	return fmt.Sprintf("%s: the outline has %q, the library %q", subject, outlined, actual)
}

func (s *shelf) declarationDifferences(name string, outlined *declaration) []string {
	actual := s.find(knowledge.Symbol{Pkg: outlined.pkg.path, Name: name})
	if actual == nil {
		return []string{name + ": not in the library"}
	}
	in := spellerFor(actual)
	if hasMembers(outlined) && actual.isAlias {
		// An outline may spell out the struct or interface behind an alias, such as urfave/cli's generic flags.
		generic, args := splitInstance(actual.typ)
		if target := s.resolve(actual, generic); target != nil {
			expanded := *target
			expanded.typeParams = nil
			in, actual = spellerFor(target, in.each(args)...), &expanded
		}
	}
	if got, want := s.describe(outlined), s.describe(actual); got != want {
		return []string{mismatch(name, got, want)}
	}
	if outlined.kind == token.CONST {
		if _, value := s.constantValue(actual); value.Kind() == constant.Unknown {
			return []string{name + ": its value cannot be worked out"}
		}
	}
	return s.memberDifferences(name, outlined, in)
}

func hasMembers(d *declaration) bool { return memberKind(d) != "" }

func memberKind(d *declaration) string {
	if d.kind == token.TYPE && !d.isAlias {
		switch d.typ.(type) {
		case *ast.StructType:
			return "struct"
		case *ast.InterfaceType:
			return "interface"
		}
	}
	return ""
}

// describe returns all that has to agree in a declaration, apart from its members.
func (s *shelf) describe(d *declaration) string {
	in := spellerFor(d)
	head := d.kind.String()
	if d.typeParams != nil {
		head += "[" + in.list(d.typeParams) + "]"
	}
	if _, onPointer := d.receiver.(*ast.StarExpr); onPointer {
		head += " on a pointer"
	}
	switch {
	case d.kind == token.CONST:
		typ, value := s.constantValue(d)
		return head + " " + typ + " = " + value.ExactString()
	case d.kind == token.VAR:
		return head + " " + s.variableType(d)
	case d.isAlias:
		return head + " = " + in.spell(d.typ)
	case hasMembers(d):
		return head + " " + memberKind(d)
	}
	return head + " " + in.spell(d.typ)
}

// memberDifferences compares each listed field or interface method with that of the type that actual spells.
func (s *shelf) memberDifferences(name string, outlined *declaration, actual speller) (all []string) {
	members, names := actual.decl.members(), actual.decl.fieldNames()
	previous := -1
	for _, member := range outlined.members() {
		subject := name + "." + member.name
		index := slices.Index(names, member.name)
		if index < 0 {
			all = append(all, subject+": not in the library")
			continue
		}
		if got, want := spellerFor(outlined).member(member), actual.member(members[index]); got != want {
			all = append(all, mismatch(subject, got, want))
		}
		// A literal without keys depends on the order of the fields.
		if index < previous && memberKind(outlined) == "struct" {
			all = append(all, subject+": out of order")
		}
		previous = index
	}
	return all
}
