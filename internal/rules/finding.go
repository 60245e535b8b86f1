package rules

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/mend"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Finding is a mistake, at the thing to change.
type Finding struct {
	// Place is in Go source or, with only a file, line and column, in a manifest.
	place.Place
	Message string
	Site    *election.Site // nil if it has none

	// Subject and Variant identify the mistake, so that a package does not
	// report again what one of its imports has.
	Subject place.Position
	Variant string
	// Deferred is set if only an importer can tell whether this is a mistake. The
	// finding is not shown, but a directive on its line still silences the importers.
	Deferred bool
	// InGenerated is set if it is to be shown even in a generated file, since it stands for many.
	InGenerated bool
	// OfDefaults is set if it is no mistake where deployments are in view, since they are judged instead.
	OfDefaults bool
	// Wants is the fix that would mend it.
	Wants Remedy

	// The code that runs the rule fills in the rest.
	Rule     string
	Severity Severity
	// Fix is set if the wanted fix is proven safe. It edits the file of the finding.
	Fix *mend.Fix
}

// A Remedy is a change to the site of a finding. The zero Remedy is none.
type Remedy struct {
	// Release turns release on.
	Release bool
	// Flags defines a flag for each of these settings.
	Flags []election.Key
}

// IsZero reports whether no change is wanted.
func (r Remedy) IsZero() bool { return !r.Release && len(r.Flags) == 0 }

// A Fault is a wrong value of a site, for one way of starting the program. It
// becomes a finding in the code or in the manifest, whichever supplies the value.
type Fault struct {
	// Keys are the settings involved, the one to change first.
	Keys []election.Key
	// Origins are the flags and variables involved, if the value is not one of the settings.
	Origins []symbolic.Origin
	Message string
}

// A Launch is how a container starts the program of a site.
type Launch struct {
	Inputs symbolic.Inputs
	// PerPod returns the field of the pod, such as metadata.name, that a setting is taken from, or "".
	PerPod func(election.Key) string
	// HelmValues names the value of a chart behind each setting, if any.
	HelmValues [election.NumKeys]string
	// Overlaps is set if two of its pods can run at once.
	Overlaps bool
	// Shared names what an origin holds if two of its pods can have the same, as "the node's name". Otherwise it returns "".
	Shared func(symbolic.Origin) string
}
