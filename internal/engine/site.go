package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A site is a finished site with the draft that it was made from.
type site struct {
	*election.Site
	draft *libs.Site
}

// dropSuperseded forgets what trial runs of loops and callbacks have recorded.
func (r *run) dropSuperseded() {
	sites := &r.elections.Sites
	*sites = slices.DeleteFunc(*sites, func(s *libs.Site) bool { return s.Path.IsSuperseded() || r.m.Exhausted })
	for _, s := range *sites {
		s.Campaigns = slices.DeleteFunc(s.Campaigns, func(c *libs.Campaign) bool {
			return c.End.Path.IsSuperseded() || c.End.Path.IsDead() && !s.Path.IsDead()
		})
		s.Runnables = slices.DeleteFunc(s.Runnables, func(added libs.Runnable) bool { return added.Thread != nil && added.Thread.Path.IsSuperseded() })
	}
	r.env.Reads = slices.DeleteFunc(r.env.Reads, func(read models.EnvRead) bool { return read.Path.IsDead() })
	r.assignments = slices.DeleteFunc(r.assignments, func(a assignment) bool { return a.path.IsSuperseded() || a.path.IsDead() })
}

// finish makes the model's data of the run.
func (r *run) finish() {
	r.freezer = r.newFreezer()
	r.frozen = &election.Entry{
		Name: r.entry.Name(), Pos: r.entry.Position(), IsMain: r.entry.IsMain(),
		Graph: r.freezer.graph, CommandLine: r.commandLine(), FedFlags: r.line.Fed,
	}
	if len(r.elections.Sites) == 0 {
		return
	}
	timeline := r.newTimeline()
	for _, draft := range r.elections.Sites {
		finished := r.finishSite(draft)
		finished.Runnables, finished.HidesRunnables = timeline.runnables(draft), draft.Handle != nil && draft.Handle.Escaped
		for _, campaign := range draft.Campaigns {
			finished.Shutdowns = append(finished.Shutdowns, timeline.shutdown(draft, campaign))
		}
		finished.Standby = timeline.standby(finished)
		r.sites = append(r.sites, finished)
	}
}

func (r *run) finishSite(draft *libs.Site) *site {
	s := &election.Site{
		Place: r.place(draft.Pos, draft.Stack), Library: draft.Library, Versions: draft.Versions, Entry: r.frozen,
		Command: draft.Command.Words(), InCommand: draft.Command != nil,
		Dead: draft.Path.IsDead(), Guarded: draft.Guarded, CustomLock: draft.CustomLock, OwnCluster: draft.OwnCluster,
		ServesTests: r.prog.DeclAt(draft.Pos).File.ImportsAny(knowledge.IsTesting),
	}
	s.Key, s.SharedLimiter = s.Pos.Key(), r.sharedLimiter(draft)
	for stack := draft.Stack; stack != nil; stack = stack.Parent {
		s.Callers = append(s.Callers, r.position(stack.Func))
	}
	if draft.Literal != nil {
		s.Literal, s.ParsedFlags = r.position(draft.Literal.Pos), r.line.ParsedFlags(draft.Command, r.parsesAt[draft.Literal])
	}
	if draft.Guarded {
		draft.Settings[election.Enabled] = r.guard(draft)
	}
	s.Path = r.relevantPath(draft)
	s.Route, s.WholeRoute = r.route(draft.Path, draft.Guarded)
	for key := range election.NumKeys {
		s.Settings[key] = r.setting(draft.Settings[key], s.PathFor(key))
	}
	s.Identity, s.GracefulTimeout = r.setting(draft.Identity, s.Path), r.setting(draft.GracefulTimeout, s.Path)
	s.TestsIdentity = r.testsVariableOf(s.Identity)
	addDecidingInputs(s, election.Enabled)
	addDecidingInputs(s, election.Release)
	s.CanElect = !s.Dead && s.CanBe(election.Enabled, true, symbolic.Inputs{})
	s.NamespaceList = r.namespaceList(s, draft)
	return &site{s, draft}
}

func (r *run) setting(field interp.Field, path []symbolic.Fact) election.Setting {
	ref := r.freezer.ref(field.Value)
	return election.Setting{Value: ref, Pos: r.position(field.Pos), Origins: r.freezer.graph.Origins(ref, path)}
}

// testsVariableOf reports whether any condition of the run depends on a variable that is an origin of a setting.
func (r *run) testsVariableOf(setting election.Setting) (tests bool) {
	for _, origin := range setting.Origins {
		if origin.Kind != symbolic.FromEnv {
			continue
		}
		interp.Walk(func(v interp.Value) bool {
			input, isInput := v.(*interp.Input)
			tests = tests || isInput && input.Kind == symbolic.FromEnv && input.Name == origin.Name
			_, isUnknown := v.(*interp.Unknown) // such as the error of a call that is given it
			return !tests && !isUnknown
		}, r.m.Tested...)
	}
	return tests
}

// addDecidingInputs adds to the origins of a switch those of the conditions that set it.
func addDecidingInputs(s *election.Site, key election.Key) {
	setting := &s.Settings[key]
	for _, input := range s.Inputs(key) {
		listed := slices.ContainsFunc(setting.Origins, func(o symbolic.Origin) bool { return o.Kind == input.Kind && o.Name == input.Name })
		if !listed && (input.Kind != symbolic.Opaque || s.Fixed(key)) {
			setting.Origins = append(setting.Origins, input)
		}
	}
}

// relevantPath returns the conditions on the way to a site that have a part in common with its settings.
func (r *run) relevantPath(draft *libs.Site) []symbolic.Fact {
	relevant := partsOf(settingsOf(draft)...)
	var facts []symbolic.Fact
	for g := draft.Path; g != nil; g = g.Parent {
		if cond := r.m.Cond(g); !g.Branch.Dead && sharesPart(cond, relevant) {
			facts = append(facts, symbolic.Fact{Cond: r.freezer.ref(cond), Holds: g.Holds})
		}
	}
	return facts
}

// partsOf says, of each value that some others are built from, whether it is more than a constant.
func partsOf(values ...interp.Value) map[interp.Value]bool {
	relevant := map[interp.Value]bool{}
	interp.Walk(func(v interp.Value) bool {
		_, constant := interp.Constant(v)
		relevant[v] = !constant
		return true
	}, values...)
	return relevant
}

// sharesPart reports whether a condition is built from a relevant value. It remembers the answers in relevant.
func sharesPart(cond interp.Value, relevant map[interp.Value]bool) bool {
	shares, known := relevant[cond]
	if op, ok := cond.(*interp.Op); ok && !known {
		for _, arg := range op.Args {
			shares = sharesPart(arg, relevant) || shares
		}
		relevant[cond] = shares
	}
	return shares
}

// namespaceList returns the flag or variable that the lock's namespace always comes from, if the program also takes it for a list.
func (r *run) namespaceList(s *election.Site, draft *libs.Site) *symbolic.Origin {
	origins := s.Settings[election.Namespace].Origins
	if len(r.text.Splits) == 0 || len(origins) == 0 || origins[0].Derived || origins[0].Name == "" {
		return nil
	}
	source := origins[0]
	hasSource := func(origins []symbolic.Origin) bool {
		return slices.ContainsFunc(origins, func(o symbolic.Origin) bool { return o.Kind == source.Kind && o.Name == source.Name })
	}
	for _, outcome := range s.Outcomes(election.Namespace, symbolic.Inputs{}) {
		if !hasSource(outcome.Origins) {
			return nil
		}
	}
	found := false
	for _, split := range r.text.Splits {
		if !hasSource(r.freezer.graph.Origins(r.freezer.ref(split.Whole), nil)) {
			continue
		}
		// A program that gets here only for some lengths of the list has probably refused the others.
		if r.pathDependsOn(draft.Path, split.Parts) {
			return nil
		}
		found = true
	}
	if !found {
		return nil
	}
	return &source
}

func (r *run) pathDependsOn(path *trace.Guard, target interp.Value) bool {
	var conds []interp.Value
	for g := path; g != nil; g = g.Parent {
		if !g.Branch.Incidental {
			conds = append(conds, r.m.Cond(g))
		}
	}
	return dependsOn(target, conds...)
}

// dependsOn reports whether target has a part in any of the values.
func dependsOn(target interp.Value, values ...interp.Value) (found bool) {
	interp.Walk(func(v interp.Value) bool {
		found = found || v == target
		return !found
	}, values...)
	return found
}

// isCut reports whether a setting is the result of a function that was not followed.
func (s *site) isCut() bool {
	for key, setting := range s.draft.Settings {
		isGuard := s.Guarded && election.Key(key) == election.Enabled
		if !isGuard && len(missedBy(interp.Alternatives(setting.Value)...).Skipped) > 0 {
			return true
		}
	}
	return false
}
