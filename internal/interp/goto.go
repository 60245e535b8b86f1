package interp

import (
	"go/ast"
	"go/token"
	"slices"
)

// A shape describes the gotos of a function.
type shape struct {
	// gotos holds, for each label, where it is jumped to from.
	gotos map[string][]token.Pos
	// tangled is set if a goto jumps into the loop that another one makes. Such a function is not run.
	tangled bool
}

func shapeOf(body *ast.BlockStmt) *shape {
	s := &shape{}
	var labels []*ast.LabeledStmt
	blockEnd := map[*ast.LabeledStmt]token.Pos{}
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case ast.Expr:
			return false // a function literal has labels of its own
		case *ast.LabeledStmt:
			labels, blockEnd[node] = append(labels, node), stack[len(stack)-1].End()
		case *ast.BranchStmt:
			if node.Tok == token.GOTO {
				if s.gotos == nil {
					s.gotos = map[string][]token.Pos{}
				}
				s.gotos[node.Label.Name] = append(s.gotos[node.Label.Name], node.Pos())
			}
		}
		return true
	})
	for _, head := range labels {
		for _, other := range labels {
			inLoop := s.isJumpedBackTo(head) && head.Pos() < other.Pos() && other.Pos() < blockEnd[head]
			s.tangled = s.tangled || inLoop && s.isJumpedToFromBefore(other, head.Pos())
		}
	}
	return s
}

func (s *shape) isJumpedBackTo(label *ast.LabeledStmt) bool {
	from := s.gotos[label.Label.Name]
	return len(from) > 0 && slices.Max(from) > label.Pos()
}

func (s *shape) isJumpedToFromBefore(label *ast.LabeledStmt, pos token.Pos) bool {
	from := s.gotos[label.Label.Name]
	return len(from) > 0 && slices.Min(from) < pos
}

// labeledBlock runs statements of a function with gotos. A label is a junction for
// those that jump forward to it. One that is jumped back to makes a loop of the rest of its block.
func (m *Machine) labeledBlock(stmts []ast.Stmt) {
	f := m.frame
	if f.labels == nil {
		f.labels = map[string]*junction{}
	}
	// loopAt is the first label that is jumped back to.
	loopAt := slices.IndexFunc(stmts, func(stmt ast.Stmt) bool {
		label, ok := stmt.(*ast.LabeledStmt)
		return ok && f.shape.isJumpedBackTo(label)
	})
	straight := stmts
	if loopAt >= 0 {
		straight = stmts[:loopAt+1]
	}
	for _, stmt := range slices.Backward(straight) { // the first label must be the innermost junction
		if label, ok := stmt.(*ast.LabeledStmt); ok {
			f.labels[label.Label.Name] = m.junction()
		}
	}
	for i, stmt := range straight {
		label, labeled := stmt.(*ast.LabeledStmt)
		if labeled {
			m.meet(f.labels[label.Label.Name], nil)
		}
		if i == loopAt {
			m.gotoLoop(label, stmts[i+1:])
		} else {
			m.exec(stmt, "")
		}
	}
}

// A loopHead is a labeled statement inside the loop that its own label makes.
type loopHead struct{ *ast.LabeledStmt }

func (m *Machine) gotoLoop(head *ast.LabeledStmt, rest []ast.Stmt) {
	if m.Stopped() {
		return
	}
	f := m.frame
	exit := m.junction()
	m.loop(head, exit, func() {
		again := m.junction()
		f.labels[head.Label.Name] = again
		m.labeledBlock(append([]ast.Stmt{loopHead{head}}, rest...))
		if !m.Stopped() {
			m.arrive(exit, nil)
		}
		m.meet(again, nil)
	})
	m.meet(exit, nil)
}
