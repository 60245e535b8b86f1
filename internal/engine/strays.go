package engine

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/symbolic"
)

// wiring says how the flags of a run reach the settings of its sites.
type wiring struct {
	*run
	// reaches holds, for each flag, the settings that its parsed value has a part in.
	reaches map[int]*[election.NumKeys]bool
	// early holds, for each flag, a read of it before Parse that ends in a setting.
	early map[int]earlyRead
	// served holds the settings that some flag named for election does reach.
	served [election.NumKeys]bool
	// sharers holds, for each flag, the others that have its variable.
	sharers map[int][]*cmdline.Flag
	uses    *flagUses
}

type earlyRead struct {
	pos  token.Pos
	site *site
}

// strays returns the flags that are named for a setting and do not reach it.
func (r *run) strays() []election.Stray {
	// Whether a setter is run at all can depend on the name of a local variable.
	if r.m.Exhausted || len(r.line.Flags) == 0 || r.purpose == r.setters {
		return nil
	}
	w := r.newWiring()
	var strays []election.Stray
	var strayKeys [election.NumKeys]bool
	for _, flag := range r.line.Flags {
		key, named := election.FlagSetting(flag.Name)
		// A library's other flags come with its switch, wanted or not.
		if !named || flag.Bundled && key != election.Enabled || isRetired(flag) || flag.Path.IsSuperseded() || flag.Path.IsDead() {
			continue
		}
		if stray, ok := w.stray(flag, key); ok {
			strays, strayKeys[key] = append(strays, stray), true
		}
	}
	for _, site := range r.sites {
		for key, stray := range strayKeys {
			site.Settings[key].Stray = site.Settings[key].Stray || stray
		}
	}
	return strays
}

// isRetired reports whether the program tells its users that a flag does nothing.
func isRetired(flag *cmdline.Flag) bool {
	return flag.Deprecated || containsAnyFold(flag.Usage, "deprecated", "ignored", "no effect", "no-op", "unused", "not used", "no longer", "compatib")
}

func containsAnyFold(text string, parts ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func (r *run) newWiring() *wiring {
	w := &wiring{run: r, reaches: map[int]*[election.NumKeys]bool{}, early: map[int]earlyRead{}, sharers: map[int][]*cmdline.Flag{}}
	for _, flag := range r.line.Flags {
		if flag.Shares != 0 {
			w.sharers[flag.ID] = append(w.sharers[flag.ID], r.line.Flags[flag.Shares-1])
			w.sharers[flag.Shares] = append(w.sharers[flag.Shares], flag)
		}
	}
	for _, s := range r.sites {
		for key := range election.NumKeys {
			interp.Walk(func(v interp.Value) bool { return w.note(s, key, v) }, s.draft.Settings[key].Value)
			for _, origin := range s.Settings[key].Origins {
				w.served[key] = w.served[key] || origin.Flag != nil && election.NamesElection(origin.Name)
			}
		}
	}
	return w
}

// note notes one part of a setting, and reports whether to look below it.
func (w *wiring) note(s *site, key election.Key, part interp.Value) bool {
	input, ok := part.(*interp.Input)
	if !ok || input.Kind != symbolic.FromFlag {
		return true
	}
	if input.ReadEarly.IsValid() && w.line.Resolve(input, w.entry.IsMain()) == cmdline.GotDefault {
		s.Settings[key].Stray = true
		if w.early[input.Flag].site == nil {
			w.early[input.Flag] = earlyRead{input.ReadEarly, s}
		}
		return false
	}
	if w.reaches[input.Flag] == nil {
		w.reaches[input.Flag] = new([election.NumKeys]bool)
	}
	w.reaches[input.Flag][key] = true
	return true
}

func (w *wiring) stray(flag *cmdline.Flag, key election.Key) (election.Stray, bool) {
	frozen := w.frozen.Graph.Flag(flag.ID)
	stray := election.Stray{Place: frozen.Place, Flag: frozen, Key: key}
	if reached := w.reaches[flag.ID]; reached != nil {
		// It may reach another setting only, through the variable of that one's flag.
		other := w.sharer(flag, func(other *cmdline.Flag) bool {
			otherKey, named := election.FlagSetting(other.Name)
			return named && otherKey != key
		})
		if other == nil || reached[key] {
			return stray, false
		}
		stray.Kind, stray.Other, stray.Site = election.Misbound, other, w.siteFor(key)
		return stray, true
	}
	if read := w.early[flag.ID]; read.site != nil {
		stray.Kind, stray.Site, stray.Place = election.ReadEarly, read.site.Site, read.site.At(w.position(read.pos))
		if !flag.IsParsed() {
			stray.Kind, stray.Place = election.NeverParsed, frozen.Place
		}
		return stray, true
	}
	stray.Site = w.siteFor(key)
	if stray.Other = w.unrelatedSharer(flag); stray.Other != nil {
		stray.Kind = election.Misbound
		return stray, true
	}
	// Beside a flag that works, this one is an alias that is kept for old deployments.
	if stray.Site == nil || w.served[key] || !w.lacksSwitch(key) && w.hasEffect(flag) {
		return stray, false
	}
	if pos := stray.Site.Settings[key].Pos; pos.IsValid() && stray.Site.Fixed(key) && (key != election.Enabled || !stray.Site.Guarded) {
		stray.Kind, stray.Place = election.PassedOver, stray.Site.At(pos)
	}
	return stray, true
}

// lacksSwitch reports whether the setting is the on/off switch, and the program names a lock but has no line that could turn election on.
// Whatever else it does with a flag for that, the flag does not do its job.
func (w *wiring) lacksSwitch(key election.Key) bool {
	if key != election.Enabled || !w.entry.IsMain() || slices.ContainsFunc(w.sites, func(s *site) bool { return !s.Unset(election.Enabled) }) {
		return false
	}
	return slices.ContainsFunc(w.sites, func(s *site) bool { return s.Settings[election.ID].Pos.IsValid() })
}

// siteFor returns the site that a flag for the setting is most likely meant for, or nil.
func (w *wiring) siteFor(key election.Key) *election.Site {
	for _, suits := range []func(*site) bool{
		func(s *site) bool { return s.CanElect },
		func(s *site) bool { return s.Settings[election.ID].Pos.IsValid() },
		func(s *site) bool { return s.Settings[key].Pos.IsValid() },
		func(*site) bool { return true },
	} {
		if i := slices.IndexFunc(w.sites, suits); i >= 0 {
			return w.sites[i].Site
		}
	}
	return nil
}

// unrelatedSharer returns a flag that has nothing to do with election and the same variable, or nil.
func (w *wiring) unrelatedSharer(flag *cmdline.Flag) *symbolic.Flag {
	related := func(name string) bool {
		return containsAnyFold(name, "leader", "elect", "lease", "lock", "renew", "retry", "namespace", "availab") || slices.Contains(election.Words(name), "ha")
	}
	// Without a site in view, only the name of a field or package variable can tell whose the variable is.
	if holder := flag.Holder(); isLocal(holder) && len(w.sites) == 0 || !isLocal(holder) && related(holder.Name) {
		return nil
	}
	return w.sharer(flag, func(other *cmdline.Flag) bool {
		return len(other.Name) > 2 && !related(other.Name) && !related(other.Usage)
	})
}

func isLocal(holder interp.Holder) bool { return !holder.IsField && holder.Decl == nil }

// sharer returns a flag that has the same variable and passes a test, or nil.
func (w *wiring) sharer(flag *cmdline.Flag, test func(*cmdline.Flag) bool) *symbolic.Flag {
	for _, other := range w.sharers[flag.ID] {
		if test(other) {
			return w.frozen.Graph.Flag(other.ID)
		}
	}
	return nil
}

// hasEffect reports whether anything but a log sees the flag, or a later one that has the same variable.
func (w *wiring) hasEffect(flag *cmdline.Flag) bool {
	if w.uses == nil {
		w.uses = w.newFlagUses()
	}
	if w.uses.maySee(flag) || !w.entry.File.Pkg.IsMain() && !isLocal(flag.Holder()) && ast.IsExported(flag.Holder().Name) {
		return true
	}
	for _, other := range w.sharers[flag.ID] {
		if other.ID > flag.ID && w.hasEffect(other) {
			return true
		}
	}
	return false
}
