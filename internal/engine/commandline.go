package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/symbolic"
)

// commandLine returns how the run has parsed its arguments.
func (r *run) commandLine() grammar.CommandLine {
	line := grammar.CommandLine{Flags: r.freezer.graph.Flags, Opaque: r.line.Opaque}
	for _, c := range r.line.Commands {
		if c.Parent != nil {
			line.Subcommands = append(line.Subcommands, c.Name)
		}
	}
	for _, parser := range r.line.Parsers {
		if parser.Path.IsSuperseded() || parser.Path.IsDead() {
			continue
		}
		frozen := parser.Parser
		frozen.Route, _ = r.route(parser.Path, false)
		if !frozen.Fatal || frozen.FatalOnlyToArguments {
			if !slices.ContainsFunc(r.elections.Sites, func(s *libs.Site) bool { return r.survivesRefusal(s, parser) }) {
				frozen.Fatal, frozen.FatalOnlyToArguments = true, false
			}
		}
		for _, refusal := range parser.Refusals {
			refusal.Command.Refusals = append(refusal.Command.Refusals, r.freezer.ref(refusal.Cond))
		}
		line.Parsers = append(line.Parsers, &frozen)
	}
	return line
}

// survivesRefusal reports whether the program may get to a site though a parser has refused its arguments.
func (r *run) survivesRefusal(site *libs.Site, parser *cmdline.Parser) bool {
	isElsewhere := parser.Within != nil && site.Command != parser.Within
	if site.Path.IsDead() || isElsewhere || parser.Runs != nil && site.Command.Within(parser.Runs) {
		return false
	}
	if parser.Err == nil {
		return true
	}
	var tests []symbolic.Fact
	for g := site.Path; g != nil; g = g.Parent {
		if cond := r.m.Cond(g); dependsOn(parser.Err, cond) {
			tests = append(tests, symbolic.Fact{Cond: r.freezer.ref(cond), Holds: g.Holds})
		}
	}
	if len(tests) == 0 {
		return true
	}
	failed := []symbolic.Fact{{Cond: r.freezer.ref(r.m.IsNil(parser.Err))}}
	passes, complete := symbolic.Explore(r.freezer.graph, failed, symbolic.Inputs{}, func(w *symbolic.World) bool {
		return !slices.ContainsFunc(tests, func(test symbolic.Fact) bool { return w.Holds(test.Cond) != test.Holds })
	})
	return !complete || slices.Contains(passes, true)
}
