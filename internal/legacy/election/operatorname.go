package election

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A NameUse is what OPERATOR_NAME is read for.
type NameUse int

// The uses, from the least to the most telling.
const (
	OtherUse     NameUse = iota
	LockFallback         // it names the lock unless a flag does
	NamesLock
)

// An OperatorNameRead is a read of OPERATOR_NAME, at the call or tag that names it.
type OperatorNameRead struct {
	Place
	Use NameUse
	// Site is the one whose lock it names, and Flag the one that it is a fallback for.
	Site *Site
	Flag string
}

// operatorNameIndex finds the code that names the variable, itself or through constants and variables.
func operatorNameIndex(tables *knowledge.Tables) *index {
	return &index{
		mayHold: func(file *program.File) bool {
			return slices.ContainsFunc([]string{knowledge.OperatorNameVariable, `"NAME"`, `"_NAME"`, "operator_name", "GetOperatorName", "OperatorNameEnvVar"}, file.Contains)
		},
		isSeed: func(file *program.File, node ast.Node) bool {
			if text, ok := stringLiteral(node); ok {
				// The name may be put together behind a prefix.
				return slices.Contains([]string{knowledge.OperatorNameVariable, "operator_name", "NAME", "_NAME"}, text)
			}
			symbol := symbolAt(tables, file, node)
			return tables.Roles[symbol] == knowledge.OperatorName || tables.Constants[symbol].Text == knowledge.OperatorNameVariable
		},
		passesOn: func(decl *program.Decl) bool {
			if decl.Kind != token.VAR {
				return decl.Kind == token.CONST
			}
			for node := range ast.Preorder(decl.Spec) {
				if _, reads := node.(*ast.CallExpr); reads {
					return false
				}
			}
			return true
		},
	}
}

func (b *Builder) operatorNameReads(pkg *program.Package, runs []*Run) []*OperatorNameRead {
	reads := taggedReads(pkg)
	for _, run := range runs {
		for _, env := range run.machine.EnvReads {
			if env.Name != knowledge.OperatorNameVariable {
				continue
			}
			place := b.namingCall(pkg.Program, env)
			i := slices.IndexFunc(reads, func(read *OperatorNameRead) bool { return read.Pos == place.Pos })
			if i < 0 {
				i, reads = len(reads), append(reads, &OperatorNameRead{Place: place})
			}
			for _, site := range run.Sites {
				reads[i].consider(site, env)
			}
		}
	}
	return reads
}

func (read *OperatorNameRead) consider(site *Site, env *flow.Env) {
	id := site.Settings[ID]
	if !flow.DependsOn(id.Value, env) || read.Use == NamesLock {
		return
	}
	read.Use, read.Site = NamesLock, site
	for _, origin := range id.Origins {
		if origin.Kind == flow.FromFlag {
			read.Use, read.Flag = LockFallback, origin.Name
		}
	}
}

// namingCall walks out of any wrappers to the call in the code that names the variable.
func (b *Builder) namingCall(prog *program.Program, env *flow.Env) Place {
	for place := (Place{env.Pos, env.Stack}); place.Pos.IsValid(); {
		file := prog.FileAt(place.Pos)
		holds := func(node ast.Node) bool { return node.Pos() <= place.Pos && place.Pos < node.End() }
		for _, decl := range b.operatorName.of(file.Pkg).decls {
			// The wrapper may be a closure in the function that names it.
			if holds(decl.Node) && (place.Stack == nil || !holds(place.Stack.Func) || b.operatorName.leadsOn(file, place.Stack.Func)) {
				return place
			}
		}
		if place.Stack == nil {
			break
		}
		place = Place{place.Stack.Call, place.Stack.Parent}
	}
	return Place{env.Pos, env.Stack}
}

// taggedReads returns the struct tags of a package that name the variable.
func taggedReads(pkg *program.Package) (reads []*OperatorNameRead) {
	for _, file := range pkg.Files {
		if !file.Contains(knowledge.OperatorNameVariable) {
			continue
		}
		for node := range ast.Preorder(file.Syntax()) {
			if field, ok := node.(*ast.Field); ok && slices.Contains(flow.EnvNames(field), knowledge.OperatorNameVariable) {
				reads = append(reads, &OperatorNameRead{Place: Place{Pos: field.Tag.Pos()}})
			}
		}
	}
	return reads
}
