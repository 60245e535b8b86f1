package program

import (
	"go/ast"
	"go/token"
)

// Holds reports whether a position is within a node. A nil node holds none.
func Holds(node ast.Node, pos token.Pos) bool {
	return node != nil && node.Pos() <= pos && pos < node.End()
}

// ChannelOf returns the channel that a node receives from, or nil.
func ChannelOf(node ast.Node) ast.Expr {
	if receive, ok := node.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
		return receive.X
	}
	return nil
}
