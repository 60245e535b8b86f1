package engine

import (
	"go/ast"
	"slices"

	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models/scheme"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/symbolic"
)

// Bounds on the runs of one entry point.
const (
	maxRuns = 16
	// maxWanted is how many of the calls after an election one run asks for.
	maxWanted = 4
	// rerunSteps is what they may take together before the last one starts.
	rerunSteps = 250_000
	// modestSteps is what they may take together while they still ask for code that might change a setting.
	// Options that half the program can reach are seldom proved unchanged by reading it.
	// An entry point other than func main gets half: a package may have many, and its importers run the same code again.
	modestSteps = 60_000
)

// lessons are what one run passes on to the next.
type lessons struct {
	*interp.Lessons
	schemes scheme.Lessons
}

func newLessons() *lessons { return &lessons{Lessons: interp.NewLessons()} }

// run runs an entry point until it has nothing more to learn, and makes the model's data of the last run.
func (b *Builder) run(t task, eager []*program.Decl, lessons *lessons) *run {
	steps, modest := 0, modestSteps
	if !t.entry.IsMain() {
		modest /= 2
	}
	for n := 1; ; n++ {
		lessons.Unsound, lessons.Last = false, n == maxRuns || steps > rerunSteps
		r := b.newRun(t, lessons)
		r.m.Run(t.entry, slices.Concat(eager, lessons.schemes.Initialization(t.entry.File.Pkg)), r.line.RunPending)
		r.elections.Finish()
		r.dropSuperseded()
		steps += r.m.Ticks()

		needed, helpful := r.missed()
		// A scheme's functions are a bounded part of the program, but come into view only one run after another.
		if steps <= modest || lessons.schemes.IsActive() {
			needed = append(needed, helpful...)
		}
		news := false
		for _, fn := range needed {
			news = lessons.Follow(fn) || news
			r.schemes.Learn(fn)
		}
		if lessons.Last || r.m.Exhausted || !news && !lessons.Unsound {
			r.finish()
			return r
		}
	}
}

// missed returns the skipped code that makes a setting, and any other that a site would be better known for.
func (r *run) missed() (needed, helpful []ast.Node) {
	for _, site := range r.elections.Sites {
		settings := missedBy(settingsOf(site)...)
		needed, helpful = append(needed, settings.Skipped...), append(helpful, settings.ExposedTo...)

		var guards []interp.Value
		for g := site.Path; g != nil && site.Guarded; g = g.Parent {
			if !g.Branch.Incidental {
				guards = append(guards, r.m.Cond(g))
			}
		}
		switches := missedBy(guards...)
		helpful = slices.Concat(helpful, switches.Skipped, switches.ExposedTo)
		for _, campaign := range site.Campaigns {
			helpful = append(helpful, missedBy(r.contexts.Root(campaign.Given)).Skipped...)
		}
		if len(site.Campaigns) == 0 && r.entry.IsMain() { // elsewhere, the caller mostly starts it
			helpful = append(helpful, r.skippedWith[site.Handle]...)
		}
	}
	if len(r.elections.Sites) > 0 || r.entry.IsMain() { // a skipped function may add the command or the option that elects
		helpful = slices.Concat(helpful, r.line.Skipped, r.injector.Skipped)
	}
	for _, unproved := range r.schemes.Unproved {
		for _, skipped := range r.skippedWith[unproved] {
			if r.lessons.schemes.Concerns(r.prog.DeclAt(skipped.Pos()).File.Pkg) {
				helpful = append(helpful, skipped)
			}
		}
	}
	return needed, append(helpful, r.wanted...)
}

func settingsOf(site *libs.Site) []interp.Value {
	values := []interp.Value{site.Identity.Value, site.GracefulTimeout.Value}
	for _, setting := range site.Settings {
		values = append(values, setting.Value)
	}
	return values
}

// missedBy returns the skipped code that stands between some values and knowing them.
func missedBy(values ...interp.Value) (all interp.Missed) {
	interp.Walk(func(v interp.Value) bool {
		switch v := v.(type) {
		case *interp.Unknown:
			all.Skipped, all.ExposedTo = append(all.Skipped, v.Skipped...), append(all.ExposedTo, v.ExposedTo...)
			return false
		case *interp.Op:
			return v.Name != symbolic.IsNil // mostly a test of an error, which no more reading will settle
		}
		return true
	}, values...)
	return all
}
