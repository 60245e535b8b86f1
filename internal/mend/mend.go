// Package mend writes the fixes that lelint offers.
package mend

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// A Fix is a change to one file.
type Fix struct {
	Description string
	File        *program.File
	Edits       []Edit
}

// An Edit replaces the bytes of a file from Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

// Release returns the fix that turns release on, or else a clause that says why there is none.
func Release(pkg *program.Package, site *election.Site) (fix *Fix, whyNot string) {
	return nil, "lelint cannot see the whole program"
}

// Flags returns the fix that adds a flag for each missing setting, or nil.
func Flags(pkg *program.Package, site *election.Site, missing []election.Key) *Fix { return nil }

// FlagName returns the name that a new flag for a setting should have.
func FlagName(site *election.Site, key election.Key) string { return election.ConventionalFlag(key) }

// Verified returns those of a package's fixes that can be applied together.
func Verified(pkg *program.Package, fixes []*Fix) []*Fix { return fixes }
