package oracle

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// A site is a call of NewManager, as lelint explain prints it.
type site struct {
	File     string // relative to the module
	Line     int
	Settings map[string][]origin
}

// A verdict is how lelint did on one program.
type verdict struct {
	wrong   []string // values that no origin covers, and sites not found
	inexact []string // unknown origins where the program demands none
	// measured counts the program's measured settings, and exact those of them with no unknown origin.
	measured, exact int
}

// judge holds the sites that lelint found in dir to what the program did.
func judge(p program, dir string, observed []observation, sites []site) verdict {
	byPlace := map[string][]observation{}
	for _, o := range observed {
		file, err := filepath.Rel(dir, o.File)
		if err != nil {
			file = o.File
		}
		place := fmt.Sprintf("%s:%d", filepath.ToSlash(file), o.Line)
		byPlace[place] = append(byPlace[place], o)
	}
	found := map[string]site{}
	for _, s := range sites {
		found[fmt.Sprintf("%s:%d", s.File, s.Line)] = s
	}

	var v verdict
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		v.measured += len(p.measured)
		s, ok := found[place]
		if !ok {
			v.wrong = append(v.wrong, place+": the site is not found")
			continue
		}
		for _, setting := range settingNames() {
			origins := s.Settings[setting]
			if o, missed := firstUncovered(setting, origins, byPlace[place]); missed {
				v.wrong = append(v.wrong, fmt.Sprintf("%s: %s is %q under `%s`, but its origins are %v", place, setting, o.Settings[setting], o.input, origins))
			}
			exact := !slices.ContainsFunc(origins, origin.isUnknown)
			if !exact && slices.Contains(p.exact, setting) {
				v.inexact = append(v.inexact, fmt.Sprintf("%s: %s must be exact, but its origins are %v", place, setting, origins))
			}
			if exact && slices.Contains(p.measured, setting) {
				v.exact++
			}
		}
	}
	return v
}

func firstUncovered(setting string, origins []origin, observed []observation) (observation, bool) {
	for _, seen := range observed {
		covered := false
		for _, o := range origins {
			covered = covered || o.covers(setting, seen.Settings[setting], seen.input)
		}
		if !covered {
			return seen, true
		}
	}
	return observation{}, false
}
