package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/models/envstruct"
	"github.com/lelint/lelint/internal/models/fx"
	"github.com/lelint/lelint/internal/models/scheme"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/trace"
)

// A task is an entry point, with the search that has found it.
type task struct {
	entry   *program.Decl
	purpose *reach.Leads
}

// A run is one run of an entry point. It is the machine's Host.
type run struct {
	*Builder
	task
	prog    *program.Program
	lessons *lessons
	m       *interp.Machine

	env       *models.Environment
	contexts  *models.Contexts
	text      *models.Text
	line      *cmdline.Line
	elections *libs.Run
	injector  *fx.Model
	schemes   *scheme.Model
	models    []models.Model
	opaque    models.Opaque
	servers   *models.Servers

	// parsesAt holds, for each struct literal of a library, how often the command line had been parsed by then.
	parsesAt map[*interp.Literal]int
	// seen holds the plain values that unread code has been given. carried holds those in a struct that only own code has.
	seen, carried []interp.Value
	// skippedWith holds the skipped functions that each library object was handed to.
	skippedWith map[*interp.Object][]ast.Node
	// wanted holds the skipped functions that may lead to a site, or follow an election.
	wanted []ast.Node
	// skips holds the path of each call that was skipped.
	skips []*trace.Guard
	// handedOn holds the plain values that own code which was not run can get at.
	handedOn    []interp.Value
	assignments []assignment
	// callees holds what each step calls, where that was not read.
	callees map[*trace.Step]callee
	// holders holds the skipped functions that each channel was handed to, and nil for any other code that was not read.
	holders map[*trace.Event][]ast.Node
	// mayCatchSignals is set once a call has been met that may keep SIGTERM from killing the process.
	mayCatchSignals bool

	// These are set once the run is over.
	freezer *freezer
	frozen  *election.Entry
	sites   []*site
}

func (b *Builder) newRun(t task, lessons *lessons) *run {
	pkg := t.entry.File.Pkg
	r := &run{Builder: b, task: t, prog: pkg.Program, lessons: lessons, parsesAt: map[*interp.Literal]int{}, skippedWith: map[*interp.Object][]ast.Node{}}
	r.callees, r.holders = map[*trace.Step]callee{}, map[*trace.Event][]ast.Node{}
	r.m = interp.New(pkg, b.index, r, lessons.Lessons)
	r.env, r.contexts, r.text = models.NewEnvironment(r.m), models.NewContexts(r.m), models.NewText(r.m)
	if b.startupOf(pkg).loadsEnv {
		r.env.AssumeLoaded()
	}
	r.line = cmdline.New(r.m, b.tables, r.env, r.contexts, pkg.Versions)
	if b.startupOf(pkg).rewritesArgs {
		r.line.AssumeArgsRewritten()
	}
	r.elections = &libs.Run{M: r.m, Tables: b.tables, Contexts: r.contexts, Env: r.env, Line: r.line, Modules: pkg.Versions}
	r.models = []models.Model{r.elections, r.line, r.env, r.contexts, models.NewGroups(r.m, r.contexts), models.Process{M: r.m}, models.Values{M: r.m, Tables: b.tables}, r.text}
	r.injector = fx.New(r.m, knowledge.Version(pkg.Versions[knowledge.Fx]))
	r.schemes = scheme.New(r.m, &scheme.Registry{Index: b.index, Root: pkg}, &lessons.schemes)
	r.models = append(r.models, r.injector, r.schemes, envstruct.Model{M: r.m, Env: r.env})
	r.opaque, r.servers = models.Opaque{M: r.m, Tables: b.tables}, &models.Servers{M: r.m}
	return r
}

// Leads implements interp.Host.
func (r *run) Leads(decl *program.Decl, node ast.Node) bool {
	return r.Builder.sites.Within(decl, node)
}

// Replaces implements interp.Host. What the tables know is a library even in the library's own repository.
func (r *run) Replaces(symbol interp.Symbol) bool {
	return r.tables.Knows(r.tables.Resolve(symbol.Pkg, symbol.Name))
}

// Call implements interp.Host.
func (r *run) Call(raw *interp.Call) interp.Value {
	call := models.NewCall(r.tables, raw)
	symbol, effect := r.opaque.Classify(call)
	r.servers.Observe(symbol, call)
	r.elections.Observe(symbol, call)
	defer r.noteCallee(len(r.m.Steps), call)
	r.mayCatchSignals = r.mayCatchSignals || call.Role.CatchesSignals()
	for _, model := range r.models {
		if result := model.Call(call); result != nil {
			return result
		}
	}
	if effect == knowledge.Anything && !knowledge.IgnoresSignals(symbol.Pkg) {
		r.mayCatchSignals = r.mayCatchSignals || !r.m.Thread().Leading
		r.line.MayHaveParsed(strings.Contains(symbol.Short(), "Flag") && !knowledge.AddsNoElectionFlag(symbol.Pkg))
		if knowledge.MaySetUpViper(symbol) {
			r.line.MayHaveSetUpViper()
		}
	}
	r.noteUnknownCallee(raw)
	return r.opaque.Call(call)
}

// Skipped implements interp.Host.
func (r *run) Skipped(fn *interp.Func, how *interp.Escape) {
	r.callees[r.m.Steps[len(r.m.Steps)-1]] = callee{fn: fn}
	r.mayCatchSignals = r.mayCatchSignals || !r.m.Thread().Leading
	r.skips = append(r.skips, r.m.Path())
	if r.startupOf(fn.Decl().File.Pkg).definesFlags {
		r.line.MayHaveParsed(false)
	}
	if r.mayDefineFlags(fn.Decl()) {
		r.line.MayHaveDefined(how)
	}
	if how.Skipped == nil {
		return
	}
	if r.actsOnProcess(fn) {
		r.env.Havoc(how.Pos)
		r.line.Havoc(how.Pos)
	}
	// The first calls after an election settle what is said of it. A whole program may follow one.
	if r.isInAftermath() && len(r.wanted) < maxWanted {
		r.wanted = append(r.wanted, how.Skipped)
	}
}

// isInAftermath reports whether the current point comes after an election, other than in a callback for unread code.
func (r *run) isInAftermath() bool { return r.m.Thread().Kind != trace.Callback && r.m.IsPastMark() }

// noteUnknownCallee asks for the skipped code that has made the callee, where the call may matter.
func (r *run) noteUnknownCallee(call *interp.Call) {
	maker := interp.SkippedFor(call.Recv)
	if maker == nil || call.Expr == nil {
		return
	}
	if r.isInAftermath() && len(r.wanted) < maxWanted || r.Leads(r.prog.DeclAt(call.Pos), call.Expr.Fun) {
		r.wanted = append(r.wanted, maker)
	}
}

// Variable implements interp.Host.
func (r *run) Variable(symbol interp.Symbol) interp.Value {
	if r.tables.Resolve(symbol.Pkg, symbol.Name) == knowledge.NeverStop() {
		return &interp.Object{Event: &trace.Event{}}
	}
	return r.line.Variable(symbol)
}

// Built implements interp.Host.
func (r *run) Built(s *interp.Struct) {
	if r.m.IsLibraryType(s.Literal.Type) {
		r.parsesAt[s.Literal] = r.line.Parses()
		r.line.Built(s)
	}
}

// Allocated implements interp.Host.
func (r *run) Allocated(p *interp.Pointer, typ types.Type) { r.line.Allocated(p, typ) }

// Assigned implements interp.Host.
func (r *run) Assigned(a interp.Assignment) {
	r.line.Assigned(a)
	r.elections.Assigned(a)
	r.noteAssignment(a)
}

// Added implements interp.Host.
func (r *run) Added(v interp.Value, pos token.Pos, extends bool) { r.noteElement(v, pos, extends) }

// Escaped implements interp.Host.
func (r *run) Escaped(v interp.Value, how *interp.Escape, direct bool) {
	object, isObject := v.(*interp.Object)
	if !isObject && how.Own && !how.Caller && len(r.env.Reads) > 0 {
		r.handedOn = append(r.handedOn, v)
	}
	switch {
	case isObject:
		r.contexts.Escaped(object, how)
		// The libraries that leave signals alone only stop their own work when a channel closes.
		if onlyStops := !how.Own && knowledge.IgnoresSignals(how.Via.Pkg); object.IsChannel() && !how.Caller && !onlyStops {
			r.holders[object.Event] = append(r.holders[object.Event], how.Skipped)
		}
		r.line.Escaped(object, how)
		if how.Skipped != nil {
			r.skippedWith[object] = append(r.skippedWith[object], how.Skipped)
		}
	case len(r.line.Flags) == 0:
	case how.Own && !how.Caller && !direct:
		r.carried = append(r.carried, v)
	default:
		r.seen = append(r.seen, v)
	}
}
