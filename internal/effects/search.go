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

// The budget, in declarations of a command and of all that it imports.
const (
	// maxSearched is the most functions and variables that can be shown to be free of obstacles. Each is parsed and type-checked.
	maxSearched = 3000
	// maxGlanced is the most among which go statements are still looked at, to name an obstacle.
	maxGlanced = 40000
	// maxRead is how many are read for that.
	maxRead = 30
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

	// read holds the declarations that were type-checked to follow a go statement or a name.
	read      map[*program.Decl]bool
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
		methods: map[string][]*program.Decl{}, read: map[*program.Decl]bool{}, reachable: map[*program.Decl]bool{},
		adopted: map[string][]value{}, dispatched: map[string]bool{},
	}
	slices.Reverse(s.packages)
	return s
}

func (s *search) run() *election.Outliving {
	tooLarge := &election.Outliving{}
	if !s.listDecls() {
		return tooLarge
	}
	for {
		s.traced, s.walked, s.stale = map[operand][]value{}, map[ast.Node]bool{}, false
		s.searchGoStatements()
		if s.found == nil && len(s.decls) > maxSearched {
			return tooLarge
		}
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
	count := 0
	for _, pkg := range s.packages {
		for _, file := range pkg.Files {
			count += len(file.Decls)
		}
	}
	if count > maxGlanced {
		return false
	}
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
	}
	return true
}

// finished reports whether reading on could not improve the answer, or is not worth it.
func (s *search) finished() bool {
	return s.isOverBudget() || s.found != nil && (s.found.Certain || s.patience <= 0)
}

// isOverBudget reports whether the glance at a large program must end. What is
// worked out from then on is incomplete, and must not be reported.
func (s *search) isOverBudget() bool { return len(s.decls) > maxSearched && len(s.read) > maxRead }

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
