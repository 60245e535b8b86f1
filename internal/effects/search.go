package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// Bounds on a search.
const (
	// maxSearched is the most functions and variables, in a command and all that it imports. Each is parsed and type-checked.
	maxSearched = 3000
	// maxAfterObstacle is how many more functions are read, once one may write, to find one that surely does.
	maxAfterObstacle = 25
)

// A search is the state of the work on one command.
type search struct {
	index   *Index
	program *program.Program
	// packages holds the command and then what it imports, so that what is nearest to func main is named.
	packages []*program.Package
	// decls holds their functions and variables, and methods the methods among them by name.
	decls   []*program.Decl
	methods map[string][]*program.Decl

	reachable map[*program.Decl]bool
	traced    map[operand][]value
	walked    map[ast.Node]bool

	// adopted holds, by name, the library methods that stand behind own interfaces.
	adopted map[string][]value
	// dispatched holds the names of the methods that were looked up in adopted.
	dispatched map[string]bool
	// stale is set if adopted has grown since it was consulted.
	stale bool

	found *election.Outliving
	// patience counts down from maxAfterObstacle.
	patience int
}

func newSearch(index *Index, main *program.Package) *search {
	s := &search{
		index: index, program: main.Program, packages: slices.Clone(main.Closure()), patience: maxAfterObstacle,
		methods: map[string][]*program.Decl{}, reachable: map[*program.Decl]bool{},
		adopted: map[string][]value{}, dispatched: map[string]bool{},
	}
	slices.Reverse(s.packages)
	return s
}

func (s *search) run() *election.Outliving {
	if !s.listDecls() {
		return &election.Outliving{}
	}
	for {
		s.traced, s.walked, s.stale = map[operand][]value{}, map[ast.Node]bool{}, false
		s.searchGoStatements()
		for _, decl := range s.decls {
			if s.found != nil {
				break
			}
			s.searchHandovers(decl)
		}
		if s.found != nil || !s.stale {
			return s.found
		}
	}
}

// listDecls fills in decls and methods. It returns false if there are too many.
func (s *search) listDecls() bool {
	for _, pkg := range s.packages {
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				if decl.Kind == token.FUNC || decl.Kind == token.VAR {
					s.decls = append(s.decls, decl)
				}
				if decl.IsMethod() {
					s.methods[decl.Names[0]] = append(s.methods[decl.Names[0]], decl)
				}
			}
		}
		if len(s.decls) > maxSearched {
			return false
		}
	}
	return true
}

// finished reports whether reading on could not improve the answer, or is not worth it.
func (s *search) finished() bool {
	return s.found != nil && (s.found.Certain || s.patience <= 0)
}

func (s *search) searchGoStatements() {
	for _, pkg := range s.packages {
		for _, decl := range s.index.spawners.get(pkg, spawnersOf) {
			if s.finished() {
				return
			}
			if s.found != nil {
				s.patience--
			}
			for node := range ast.Preorder(decl.Syntax()) {
				if stmt, ok := node.(*ast.GoStmt); ok && !s.finished() && s.isReachable(decl) {
					s.follow(stmt.Pos(), s.runBy(decl, stmt.Call))
				}
			}
		}
	}
}

func (s *search) searchHandovers(decl *program.Decl) {
	if decl.IsMethod() && knowledge.IsDeepCopy(decl.Names[0]) {
		return // these are much of an operator's source, and hand nothing over
	}
	for _, handed := range s.handoversIn(decl) {
		if target, ok := handed.interfaceType(); ok {
			s.adopt(handed.operand, target)
			continue
		}
		steps := s.startedBy(handed)
		if len(steps) > 0 && s.found == nil && s.isReachable(decl) {
			s.follow(handed.at, steps)
		}
	}
}

// adopt notes the library methods that a conversion puts behind an own interface:
//
//	type deleter interface{ Delete(context.Context, client.Object, ...client.DeleteOption) error }
//	var d deleter = mgr.GetClient()
func (s *search) adopt(from operand, target *types.Interface) {
	if target.NumMethods() == 0 {
		return
	}
	for _, v := range s.valuesOf(from) {
		if v.kind == ownValue && types.IsInterface(v.typ) && len(s.embeddedLibraries(v.typ)) == 0 {
			continue // whatever it holds was adopted when it was made
		}
		for method := range target.Methods() {
			if !method.Exported() {
				continue
			}
			name := method.Name()
			for _, callee := range s.declaredMember(v, method.Pkg(), name) {
				if callee.kind != ownFunction && !slices.Contains(s.adopted[name], callee) && s.isReachable(from.decl) {
					s.adopted[name] = append(s.adopted[name], callee)
					s.stale = s.stale || s.dispatched[name]
				}
			}
		}
	}
}
