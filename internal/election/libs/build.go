package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Build says which version of a library a call is built with.
type Build struct {
	// Package is the import path that is called.
	Package  string
	Versions knowledge.Versions
	// Eras are those of its history that it may be from.
	Eras []knowledge.Era
}

func (r *Run) buildOf(importPath string) Build {
	versions := knowledge.VersionsOf(r.Modules, importPath)
	return Build{importPath, versions, versions.Eras(importPath)}
}

// agreed returns a fact about the library, and whether it is the same in each era that it may be from.
func agreed[T comparable](b Build, fact func(knowledge.Era) T) (T, bool) {
	first := fact(b.Eras[0])
	for _, era := range b.Eras {
		if fact(era) != first {
			return first, false
		}
	}
	return first, true
}

// lockType returns the library's lock type, or an unknown.
func (b Build) lockType() interp.Value {
	if lock, sure := agreed(b, func(era knowledge.Era) string { return era.Lock }); sure {
		return libraryDefault(symbolic.Text(lock))
	}
	return &interp.Unknown{}
}

// releases returns whether the library releases its lock, or an unknown.
func (b Build) releases() interp.Value {
	if releases, sure := agreed(b, func(era knowledge.Era) bool { return era.Releases }); sure {
		return libraryDefault(symbolic.Bool(releases))
	}
	return &interp.Unknown{}
}

// timing returns one of the library's default timings, or an unknown.
func (b Build) timing(key election.Key) interp.Value {
	timings, sure := agreed(b, func(era knowledge.Era) knowledge.Timings { return era.Timings })
	if sure && timings != (knowledge.Timings{}) {
		return defaultTiming(timings, key)
	}
	return &interp.Unknown{}
}

// lockUpgrades returns election.Library.LockUpgrades.
func (b Build) lockUpgrades() map[string]string {
	if isText, sure := agreed(b, func(era knowledge.Era) bool { return era.LockIsText }); !isText || !sure {
		return nil
	}
	upgrades := map[string]string{}
	for _, era := range knowledge.History(b.Package) {
		if upgrades[era.Lock] == "" {
			upgrades[era.Lock] = era.Since
		}
	}
	return upgrades
}

// writtenAt returns a library's default as a constant of the call at pos, which hands it to the program.
func writtenAt(v interp.Value, pos token.Pos) interp.Value {
	if value, known := interp.Constant(v); known {
		return &interp.Const{Scalar: value, Pos: pos}
	}
	return &interp.Unknown{Pos: pos}
}

// imposing returns election.Library.Imposes for some settings.
func imposing(keys ...election.Key) (imposed [election.NumKeys]bool) {
	for _, key := range keys {
		imposed[key] = true
	}
	return imposed
}
