// Package engine builds the election model of a package.
//
// Package reach says which declarations lead to a site, to an election flag, to
// OPERATOR_NAME, to a certificate rotator or to a field named for election. The engine
// runs func main, and then each such declaration that no run has entered yet, on an
// interp.Machine with the library models plugged in. A run may be repeated with what it has
// learnt: an init function that matters, a racy read, a skipped function on
// which a setting depends.
//
// What a run leaves behind is still the machine's: values with pointers into its
// memory, steps, drafts of sites. The rest of this package turns that into the
// plain data of package election, one file for each part of the model.
package engine

import (
	"fmt"
	"go/token"
	"slices"
	"sync"

	"github.com/lelint/lelint/internal/effects"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// A Builder makes models. It is safe for concurrent use on one program.
type Builder struct {
	tables  *knowledge.Tables
	index   *reach.Index
	effects *effects.Index
	// Each of these finds where to start for one part of the model.
	sites, flags, operatorName, fillers, setters, rotators *reach.Leads
	// outlines maps the ast.Node of each function to its *functionOutline.
	outlines sync.Map
	// process finds the code that is followed for what it does to the process.
	process *reach.Leads
	// ownStartups and startups map each *program.Package to the results of ownStartup and startupOf.
	ownStartups, startups sync.Map
}

// NewBuilder returns a Builder. With exhaustive, it parses every declaration instead of first searching the text; the models are the same.
func NewBuilder(exhaustive bool) *Builder {
	b := &Builder{tables: knowledge.New(), index: reach.NewIndex(exhaustive), effects: effects.New()}
	b.sites = b.index.Leads(siteSeeds(b.tables))
	b.flags = b.index.Leads(flagSeeds())
	b.operatorName = b.index.Leads(operatorNameSeeds(b.tables))
	b.fillers = b.index.Leads(fillerSeeds(b.tables))
	b.setters = b.index.Leads(setterSeeds())
	b.rotators = b.index.Leads(rotatorSeeds(b.tables))
	b.process = b.index.Leads(processSeeds(b.tables))
	return b
}

// Build returns the model of a package.
func (b *Builder) Build(pkg *program.Package) *election.Model {
	model := &election.Model{Package: pkg.Path}
	runs := b.runAll(pkg)
	for _, r := range runs {
		if r.entry.IsMain() && len(r.sites) > 0 {
			model.Main = r.frozen
		}
		for _, site := range r.sites {
			model.Sites = append(model.Sites, site.Site)
		}
		model.Strays = append(model.Strays, r.strays()...)
		model.Rotators = append(model.Rotators, r.rotators()...)
		model.ReplicaBranches = append(model.ReplicaBranches, r.replicaBranches()...)
		model.Unchecked = append(model.Unchecked, r.unchecked()...)
	}
	model.OperatorNameReads = b.operatorNameReads(pkg, runs)
	markSharedOptions(model.Sites)
	for _, r := range runs {
		r.searchForObstacles()
	}
	return model
}

// runAll runs func main, and then each lead that no run has entered.
func (b *Builder) runAll(pkg *program.Package) []*run {
	var runs []*run
	shared := newLessons() // the entry points of a package mostly get to a site by the same way
	start := func(purpose *reach.Leads, entries []*program.Decl) {
		for _, entry := range entries {
			entered := slices.ContainsFunc(runs, func(r *run) bool { return r.entry == entry || r.m.Entered(entry.Syntax()) })
			switch {
			case entry.Kind == token.CONST || entered:
			case purpose == b.sites || purpose == b.flags:
				runs = append(runs, b.run(task{entry, purpose}, b.eagerInitialization(pkg), shared))
			default:
				runs = append(runs, b.run(task{entry, purpose}, nil, newLessons()))
			}
		}
	}
	without := func(entries []*program.Decl, drop func(*program.Decl) bool) []*program.Decl {
		return slices.DeleteFunc(slices.Clone(entries), drop)
	}
	if main := pkg.Lookup("main"); main != nil && main.IsMain() && b.sites.Below(pkg) {
		start(b.sites, []*program.Decl{main})
	}
	start(b.sites, without(b.sites.In(pkg), (*program.Decl).IsInit)) // each of these runs the init functions first
	start(b.sites, b.sites.In(pkg))
	start(b.flags, b.flags.In(pkg))
	start(b.operatorName, b.operatorName.In(pkg))
	start(b.fillers, b.fillers.In(pkg))
	start(b.rotators, b.rotators.In(pkg))
	start(b.setters, without(b.setters.In(pkg), func(decl *program.Decl) bool { return !branches(decl) || decl.File.Generated() }))
	return runs
}

// markSharedOptions notes the sites that have their call or their literal in common with another.
func markSharedOptions(sites []*election.Site) {
	uses := map[place.Position]int{}
	for _, site := range sites {
		uses[site.Pos]++
		uses[site.Literal]++
	}
	for _, site := range sites {
		site.SharesOptions = uses[site.Pos] > 1 || site.Literal.IsValid() && uses[site.Literal] > 1
	}
}

func (r *run) unchecked() []election.Unchecked {
	atLimit := fmt.Sprintf("not fully checked: the analysis reached its limit (calls %d deep, or %d steps)", interp.MaxDepth, interp.MaxSteps)
	switch {
	case r.m.Exhausted:
		return []election.Unchecked{{Pos: r.entry.Position(), Reason: atLimit, Fatal: true}}
	case r.m.IsTangled(r.entry.Syntax()):
		return []election.Unchecked{{Pos: r.entry.Position(), Reason: "a function is not judged, because a goto jumps into a loop that another goto makes"}}
	}
	var all []election.Unchecked
	for _, site := range r.sites {
		switch {
		case !site.isCut():
		case r.m.TooDeep:
			all = append(all, election.Unchecked{Pos: site.Pos, Reason: atLimit, Fatal: true})
		default:
			all = append(all, election.Unchecked{Pos: site.Pos, Reason: "a setting is not judged, because it passes through a helper that is too long to follow"})
		}
	}
	return all
}
