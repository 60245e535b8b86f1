package interp

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/trace"
)

// A Func is a function value: own source, a library's function or method, or one that a model supplies.
type Func struct {
	// decl is the function of own source, or the declaration that holds literal.
	decl    *program.Decl
	literal *ast.FuncLit
	// captured holds the variables of a closure, in the order of function.free.
	captured []*cell
	typeArgs []types.Type
	receiver Value
	// copiesReceiver is set if receiver points to what the method gets.
	copiesReceiver bool

	symbol Symbol
	native func(*Call) Value
	// Holds are the values that calling a model's function can get at.
	Holds []Value
	// Fires is set on a model's function that fires an event, and is harmless to run again.
	Fires bool
	// Leads is set on a model's function that counts as a lead.
	Leads bool

	// offered says where it was last run as a callback: for code that ignores signals, and for other code.
	offered [2]*offering
}

// Native returns a function that runs do.
func Native(do func(*Call) Value) *Func { return &Func{native: do} }

// node returns the syntax of a function of own source.
func (f *Func) node() ast.Node {
	if f.literal != nil {
		return f.literal
	}
	return f.decl.Syntax()
}

func (f *Func) syntax() (*ast.FuncType, *ast.BlockStmt) {
	if f.literal != nil {
		return f.literal.Type, f.literal.Body
	}
	return f.decl.Func().Type, f.decl.Func().Body
}

// Syntax returns the declaration or literal of a function of own source, or nil.
func (f *Func) Syntax() ast.Node {
	if f.decl == nil {
		return nil
	}
	return f.node()
}

// Receiver returns what a method value is bound to, or nil.
func (f *Func) Receiver() Value { return f.receiver }

// Literal returns the syntax of a closure, and nil for any other function.
func (f *Func) Literal() *ast.FuncLit { return f.literal }

// Decl returns the declaration that is, or holds, a function of own source.
func (f *Func) Decl() *program.Decl { return f.decl }

// Params returns the number of parameters of a function of own source, or -1.
func (f *Func) Params() int {
	if f.decl == nil {
		return -1
	}
	signature, _ := f.syntax()
	return signature.Params.NumFields()
}

// Results returns the number of results of a function of own source, or -1.
func (f *Func) Results() int {
	if f.decl == nil {
		return -1
	}
	signature, _ := f.syntax()
	return signature.Results.NumFields()
}

// UsesFirstParam reports whether a function may make use of its first argument.
func (f *Func) UsesFirstParam() bool {
	if f.decl == nil {
		return true
	}
	signature, body := f.syntax()
	if signature.Params.NumFields() == 0 || len(signature.Params.List[0].Names) == 0 || body == nil {
		return body == nil
	}
	info := f.decl.Info()
	param := info.Defs[signature.Params.List[0].Names[0]]
	for node := range ast.Preorder(body) {
		if id, ok := node.(*ast.Ident); ok && param != nil && info.Uses[id] == param {
			return true
		}
	}
	return false
}

// A function is what the machine knows of a function declaration or literal, whatever value it is called through.
type function struct {
	leads bool
	// entries counts its calls so far, and active those that have not returned.
	entries, active int
	// paths holds the one on which each call was made.
	paths []*trace.Guard
	// cost counts the steps of its last call.
	cost int
	// generalized is set once it has been run on unknown arguments, in place of all further calls.
	generalized bool

	// free holds the variables that a literal captures, and assigned those of them that it may store to.
	free     []types.Object
	assigned map[types.Object]bool
	// maps holds the map literals in a literal. They may use variables that go/types does not show to be captured.
	maps []*ast.CompositeLit
	// shape is worked out when the function is first entered.
	shape *shape
}

func (m *Machine) function(decl *program.Decl, node ast.Node) *function {
	f := m.functions[node]
	if f == nil {
		f = &function{leads: m.host.Leads(decl, node)}
		if literal, ok := node.(*ast.FuncLit); ok {
			f.findFree(literal, decl.Info())
		}
		m.functions[node] = f
	}
	return f
}

func (f *function) findFree(literal *ast.FuncLit, info *types.Info) {
	f.assigned = map[types.Object]bool{}
	ast.PreorderStack(literal.Body, nil, func(node ast.Node, stack []ast.Node) bool {
		if lit, ok := node.(*ast.CompositeLit); ok {
			if _, isMap := underlying(info.TypeOf(lit)).(*types.Map); isMap {
				f.maps = append(f.maps, lit)
			}
		}
		id, ok := node.(*ast.Ident)
		if !ok {
			return true
		}
		v, ok := info.Uses[id].(*types.Var)
		if !ok || v.IsField() || v.Pkg() == nil || v.Parent() == v.Pkg().Scope() || program.Holds(literal, v.Pos()) {
			return true
		}
		if _, listed := f.assigned[v]; !listed {
			f.free = append(f.free, v)
		}
		f.assigned[v] = f.assigned[v] || mayStoreTo(id, v.Type(), stack[len(stack)-1])
		return true
	})
}

// mayStoreTo reports whether a use of a variable may change the variable itself.
func mayStoreTo(id *ast.Ident, typ types.Type, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		for _, target := range parent.Lhs {
			if target == id {
				return true
			}
		}
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SelectorExpr, *ast.IndexExpr, *ast.SliceExpr:
		switch typ.Underlying().(type) {
		case *types.Pointer, *types.Interface, *types.Map, *types.Slice:
			return false
		}
		return true
	case *ast.IncDecStmt, *ast.RangeStmt, *ast.ParenExpr:
		return true
	}
	return false
}

// closure evaluates a function literal.
func (m *Machine) closure(literal *ast.FuncLit) Value {
	fn := &Func{decl: m.frame.decl, literal: literal, typeArgs: m.frame.typeArgs}
	known := m.function(fn.decl, literal)
	for _, object := range known.free {
		c := m.frame.locals[object]
		if c == nil { // a goto has jumped over its declaration
			c = m.newCell(&Unknown{Pos: literal.Pos()})
		}
		c.referenced = true
		fn.captured = append(fn.captured, c)
	}
	for _, lit := range known.maps {
		m.allowForUntyped(lit)
	}
	if known.leads {
		m.closures = append(m.closures, fn)
	}
	return fn
}

// declared returns the function that a name or qualified name means.
func (m *Machine) declared(object *types.Func, expr ast.Expr) Value {
	decl := m.root.Program.DeclOf(object)
	symbol := Symbol{object.Pkg().Path(), object.Name()}
	if decl == nil || decl.File.Pkg != m.frame.decl.File.Pkg && m.host.Replaces(symbol) {
		return &Func{symbol: symbol}
	}
	id, plain := ast.Unparen(expr).(*ast.Ident)
	if !plain {
		id = ast.Unparen(expr).(*ast.SelectorExpr).Sel
	}
	fn := &Func{decl: decl}
	for arg := range m.frame.info.Instances[id].TypeArgs.Types() {
		fn.typeArgs = append(fn.typeArgs, m.resolve(arg))
	}
	return fn
}

// Leads reports whether v may be a function that is a lead, or a closure over one.
func (m *Machine) Leads(v Value) bool { return m.leadsWithin(v, maxEmbedding) }

func (m *Machine) leadsWithin(v Value, depth int) bool {
	for _, alternative := range Alternatives(v) {
		var inner []Value
		switch alternative := alternative.(type) {
		case *Box:
			inner = []Value{alternative.Value}
		case *Unknown:
			inner = []Value{alternative.Prior}
		case *Func:
			if alternative.Leads || alternative.decl != nil && m.function(alternative.decl, alternative.node()).leads {
				return true
			}
			inner = append(inner, alternative.Holds...)
			for _, c := range alternative.captured {
				inner = append(inner, c.value)
			}
		}
		for _, part := range inner {
			if m.tick(); depth > 0 && !m.Exhausted && m.leadsWithin(part, depth-1) {
				return true
			}
		}
	}
	return false
}

// LibrarySymbol returns the function or variable of a library that v is, or the zero Symbol.
func LibrarySymbol(v Value) Symbol {
	switch v := v.(type) {
	case *Func:
		return v.symbol
	case *Unknown:
		if v.isSymbol {
			return v.From
		}
	}
	return Symbol{}
}
