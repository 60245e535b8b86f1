package election

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A StrayKind says why a flag does not reach the election.
type StrayKind int

// The kinds of Stray.
const (
	NeverRead  StrayKind = iota // nothing but a log sees its value
	PassedOver                  // and the site has a constant in its place
	Misbound                    // it shares the variable of an unrelated flag
	ReadEarly                   // its variable is copied before Parse
)

// A Stray is a flag that is named for a setting and does not reach it.
type Stray struct {
	Place
	Kind StrayKind
	Flag *flow.Flag
	Key  Key
	// Site is the one that it is meant for, if that is in view.
	Site *Site
	// Other is the unrelated flag of a Misbound one.
	Other *flow.Flag
}

// flagIndex finds the functions that may define an election flag.
func flagIndex() *index {
	return &index{
		mayHold: func(file *program.File) bool {
			return slices.ContainsFunc(file.Imports, knowledge.DefinesFlags) && containsAnyFold(string(file.Text()), "leader", "election", "lease", "renew")
		},
		isSeed: func(file *program.File, node ast.Node) bool {
			text, ok := stringLiteral(node)
			if !ok || len(text) > 64 {
				return false
			}
			_, named := FlagSetting(text)
			return named && slices.ContainsFunc(file.Imports, knowledge.DefinesFlags)
		},
		passesOn: func(decl *program.Decl) bool { return decl.Kind == token.CONST },
	}
}

func stringLiteral(node ast.Node) (string, bool) {
	lit, ok := node.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(lit.Value)
	return text, err == nil
}

func (r *Run) strays() (strays []Stray) {
	if r.machine.Exhausted {
		return nil
	}
	for _, flag := range r.machine.Flags {
		key, named := FlagSetting(flag.Name)
		// A library's other flags come with its switch, wanted or not.
		if !named || flag.Bundled && key != Enabled || flag.Deprecated ||
			containsAnyFold(flag.Usage, "deprecated", "ignored", "no effect", "no-op", "unused", "not used", "no longer", "compatib") {
			continue
		}
		if stray, ok := r.stray(flag, key); ok {
			strays = append(strays, stray)
			r.strayKeys[key] = true
		}
	}
	return strays
}

// HasStray reports whether a flag for the setting exists and does not reach it.
func (s *Site) HasStray(key Key) bool { return s.Run.strayKeys[key] }

func (r *Run) stray(flag *flow.Flag, key Key) (Stray, bool) {
	stray := Stray{Place: Place{flag.Pos, flag.Stack}, Flag: flag, Key: key, Site: r.siteFor(key)}
	if r.anySetting(func(_ *Site, s Setting) bool { return r.reaches(flag, s.Value) }) {
		// It may reach another setting, through the variable of that one's flag.
		stray.Kind, stray.Other = Misbound, r.sharer(flag, func(other *flow.Flag) bool {
			otherKey, named := FlagSetting(other.Name)
			return named && otherKey != key
		})
		return stray, stray.Other != nil && !slices.ContainsFunc(r.Sites, func(s *Site) bool { return r.reaches(flag, s.Settings[key].Value) })
	}
	if r.anySetting(func(site *Site, s Setting) bool {
		stray.Site, stray.Pos = site, flow.EarlyReads(s.Value)[flag]
		return stray.Pos.IsValid()
	}) {
		stray.Kind, stray.Stack = ReadEarly, stray.Site.Stack
		return stray, true
	}
	stray.Site, stray.Pos = r.siteFor(key), flag.Pos
	if stray.Other = r.unrelatedSharer(flag); stray.Other != nil {
		stray.Kind = Misbound
		return stray, true
	}
	// Beside a flag that works, this one is an alias that is kept for old deployments.
	if stray.Site == nil || slices.ContainsFunc(r.Sites, func(s *Site) bool {
		return slices.ContainsFunc(s.Settings[key].Origins, func(o flow.Origin) bool { return o.Flag != nil && NamesElection(o.Name) })
	}) || r.hasEffect(flag) {
		return stray, false
	}
	if pos := stray.Site.Settings[key].Pos; pos.IsValid() && stray.Site.Fixed(key) && (key != Enabled || !stray.Site.guarded) {
		stray.Kind, stray.Place = PassedOver, stray.Site.At(pos)
	}
	return stray, true
}

// hasEffect reports whether anything sees the flag, or another that has the same variable.
func (r *Run) hasEffect(flag *flow.Flag) bool {
	return r.machine.HasEffect(flag) || slices.ContainsFunc(r.machine.Flags, func(other *flow.Flag) bool {
		return other.Shares == flag && r.hasEffect(other)
	})
}

// siteFor returns the site that a flag for the setting is most likely meant for.
func (r *Run) siteFor(key Key) *Site {
	for _, suits := range []func(*Site) bool{
		(*Site).CanElect,
		func(s *Site) bool { return s.Settings[ID].Pos.IsValid() },
		func(s *Site) bool { return s.Settings[key].Pos.IsValid() },
		func(*Site) bool { return true },
	} {
		if i := slices.IndexFunc(r.Sites, suits); i >= 0 {
			return r.Sites[i]
		}
	}
	return nil
}

func (r *Run) anySetting(test func(*Site, Setting) bool) bool {
	return slices.ContainsFunc(r.Sites, func(site *Site) bool {
		return slices.ContainsFunc(site.Settings[:], func(s Setting) bool { return test(site, s) })
	})
}

// reaches reports whether the parsed value of a flag has a part in v.
func (r *Run) reaches(flag *flow.Flag, v flow.Value) bool {
	if slices.ContainsFunc(r.machine.Inputs(v), func(o flow.Origin) bool { return o.Flag == flag }) {
		return true
	}
	return flow.DependsOn(v, flag) && !flow.EarlyReads(v)[flag].IsValid()
}

// unrelatedSharer returns a flag that has nothing to do with election and the same variable, or nil.
func (r *Run) unrelatedSharer(flag *flow.Flag) *flow.Flag {
	related := func(name string) bool {
		return containsAnyFold(name, "leader", "elect", "lease", "lock", "renew", "retry", "namespace", "availab") || slices.Contains(flow.Words(name), "ha")
	}
	return r.sharer(flag, func(other *flow.Flag) bool {
		return len(other.Name) > 2 && !related(other.Name) && !related(other.Usage) && !related(flag.Variable())
	})
}

// sharer returns a flag that has the same variable and passes a test, or nil.
func (r *Run) sharer(flag *flow.Flag, test func(*flow.Flag) bool) *flow.Flag {
	for _, other := range r.machine.Flags {
		if (other.Shares == flag || flag.Shares == other) && test(other) {
			return other
		}
	}
	return nil
}
