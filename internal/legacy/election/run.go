package election

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A Run is the analysis of one entry point.
type Run struct {
	Entry *program.Decl
	Sites []*Site

	builder *Builder
	machine *flow.Machine
	// methods has the model of each manager, elector and builder that was made.
	methods map[flow.Value]func(*flow.Call) (flow.Value, bool)
	locks   map[flow.Value]lockParts
	// late holds what is read once the entry point has run.
	late        []func()
	strayKeys   [NumKeys]bool
	assignments []assignment
}

func (b *Builder) run(entry *program.Decl) *Run {
	r := &Run{Entry: entry, builder: b, locks: map[flow.Value]lockParts{}, methods: map[flow.Value]func(*flow.Call) (flow.Value, bool){}}
	r.machine = flow.New(entry.File.Pkg, b.tables, client{r})
	r.machine.Initialize()
	r.machine.Run(entry)
	if r.machine.Exhausted {
		r.Sites = nil
	}
	for _, read := range r.late {
		read()
	}
	for _, site := range r.Sites {
		site.finish()
	}
	return r
}

// IsMain reports whether the whole program is in view.
func (r *Run) IsMain() bool { return r.Entry.Name == "main" && r.Entry.File.Pkg.IsMain() }

// AwaitsElection reports whether own source asks a manager when it is elected,
// as work does that needs the lease and that the manager does not stop.
func (r *Run) AwaitsElection() bool {
	return slices.ContainsFunc(program.Closure(r.Entry.File.Pkg), func(pkg *program.Package) bool {
		return slices.ContainsFunc(pkg.Files, func(file *program.File) bool { return file.Contains(".Elected()") })
	})
}

// Machine returns the finished machine, which knows the flags and commands.
func (r *Run) Machine() *flow.Machine { return r.machine }

// cutSites returns the sites with a setting that is unknown because of a limit.
func (r *Run) cutSites() (places []token.Pos) {
	for _, site := range r.Sites {
		if slices.ContainsFunc(site.Settings[:], func(s Setting) bool { return slices.ContainsFunc(s.Origins, func(o flow.Origin) bool { return o.Cut }) }) {
			places = append(places, site.Pos)
		}
	}
	return places
}

// client is how a Run directs its machine.
type client struct{ *Run }

func (c client) Matters(file *program.File, node ast.Node) bool {
	return node == c.Entry.Node || c.builder.sites.leadsOn(file, node)
}

// Skips leaves out the packages that register controllers with a manager,
// which are most of an operator and cannot change an election.
func (c client) Skips(callee *program.Decl, call *flow.Call) bool {
	return !c.builder.exhaustive && len(c.methods) > 0 && len(c.builder.sites.of(callee.File.Pkg).decls) == 0 &&
		slices.ContainsFunc(call.Args, func(arg flow.Value) bool { return c.methods[arg] != nil }) &&
		!c.machine.AfterMark() && !callee.File.Contains(".Start(") && !callee.File.Contains(".Run(") && !callee.File.Contains("\tgo ")
}

func (c client) Models(call *flow.Call) (flow.Value, bool) {
	if method := c.methods[call.Recv]; method != nil {
		return method(call)
	}
	if maker, ok := c.builder.tables.Locks[call.Callee]; ok {
		return c.makeLock(maker, call), true
	}
	entry, ok := c.builder.tables.Entries[call.Callee]
	if !ok {
		return nil, false
	}
	switch entry.Kind {
	case knowledge.NewManager:
		return c.newManager(call, entry.Arg), true
	case knowledge.RunOrDie:
		if len(call.Args) == 1 { // before Kubernetes 1.12
			c.newElector(call, 0).campaign(call, flow.NewContext(&flow.Event{}, call.Pos))
		} else {
			c.newElector(call, entry.Arg).campaign(call, call.Arg(0))
		}
	case knowledge.NewElector:
		return c.electorObject(call, entry.Arg), true
	case knowledge.Become:
		c.become(call, entry.Arg)
	case knowledge.NewCSIElector:
		return c.newCSIElector(call, entry.Arg), true
	case knowledge.RunCSIElector:
		c.runCSIElector(call, entry.Arg)
	case knowledge.NewCommandConfig:
		return c.newCommandConfig(call, entry.Arg), true
	case knowledge.NewCommandBuilder:
		return c.newCommandBuilder(call), true
	}
	return &flow.Unknown{Pos: call.Pos}, true
}

// object returns a library object whose methods go to model.
func (r *Run) object(pkg, name string, pos token.Pos, model func(*flow.Call) (flow.Value, bool)) *flow.Unknown {
	object := flow.NewObject(knowledge.Symbol{Pkg: pkg, Name: name}, pos)
	r.methods[object] = model
	return object
}
