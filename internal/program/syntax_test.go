package program_test

import (
	"go/ast"
	"go/token"
	"testing"

	"github.com/lelint/lelint/internal/program"
)

func TestHolds(t *testing.T) {
	name := &ast.Ident{NamePos: 10, Name: "ab"}
	for pos, want := range map[token.Pos]bool{9: false, 10: true, 11: true, 12: false} {
		if got := program.Holds(name, pos); got != want {
			t.Errorf("Holds at %d = %v, want %v", pos, got, want)
		}
	}
	if program.Holds(nil, 10) {
		t.Error("a nil node holds a position")
	}
}

func TestChannelOf(t *testing.T) {
	done := ast.NewIdent("done")
	if got := program.ChannelOf(&ast.UnaryExpr{Op: token.ARROW, X: done}); got != done {
		t.Errorf("<-done receives from %v", got)
	}
	for _, node := range []ast.Node{&ast.UnaryExpr{Op: token.NOT, X: done}, done, nil} {
		if got := program.ChannelOf(node); got != nil {
			t.Errorf("%T receives from %v", node, got)
		}
	}
}
