package election

import (
	"strings"
	"time"
)

// An API is the name of the library through which a site elects.
type API string

// A Library says what an election library can do, in the version that a site
// is built with. Rules ask it, and never which library it is.
type Library struct {
	API API
	// Module names the library in a message, and Version is its version, or "".
	Module, Version string

	// ForLife is set if the lock is held until the pod is deleted. There are then no timings, no release and no choice of lock.
	ForLife bool
	// Fields names the field of its options struct for each setting, if one struct holds them all.
	Fields [NumKeys]string
	// Options names the function that makes the option for each setting, if it takes them so.
	Options [NumKeys]string

	// DefaultsLock is set if an empty lock type stands for the library's own choice.
	DefaultsLock bool
	// DefaultLockUnsure is set if that choice depends on a version that is not known.
	DefaultLockUnsure bool
	// DefaultsNamespace is set if an empty namespace stands for the pod's own.
	DefaultsNamespace bool
	// DefaultsID is set if an empty lock name stands for one of the library's.
	DefaultsID bool
	// Naming says how it makes the lock's name from the ID.
	Naming Naming
	// Imposes holds the settings that are the library's business, so that its user has no flag to add.
	Imposes [NumKeys]bool
	// LockUpgrades holds the first release with each lock type, if the library
	// imposes one that still compiles with a client-go that has removed it.
	LockUpgrades map[string]string

	// ReleaseSwitch is what turns release on, or "" if the user has no choice.
	ReleaseSwitch string
	// ReleaseSince is the first version that has the switch, if this one is known to be older.
	ReleaseSince string
	// AwaitsReleaseSince is the first version that waits for the release, if this one is known to be older.
	AwaitsReleaseSince string
	// StopsWorkSince is the first version that waits for the work before it releases, if this one is known to be older.
	StopsWorkSince string
	// StopsWork is set if this version is known to do so.
	StopsWork bool
	// ZeroGrace and NegativeGrace say what such a graceful shutdown timeout does to release.
	ZeroGrace, NegativeGrace GraceEffect

	// ReturnsOnLoss is set if the library reports a lost lease as the error of its call, and not to a callback.
	ReturnsOnLoss bool
	// EndsProcess is set if the library exits when the election ends, so that its call never returns.
	EndsProcess bool
	// SignalContext says where its user gets a context that SIGTERM cancels, if the library has a way of its own.
	SignalContext string
}

// A Naming is a way to make the name of a lock from an ID.
type Naming int

// The namings.
const (
	AsGiven Naming = iota
	// DashesForSlashes turns each '/' into '-'.
	DashesForSlashes
	// DashesForAll turns all but letters and digits into '-'.
	DashesForAll
	// PerReconciler gives each reconciler locks of its own, whose names start with the ID in lower case.
	PerReconciler
)

// HasOneLock reports whether one lock guards all the program's work. Otherwise, the whole name of none is known.
func (l Library) HasOneLock() bool { return l.Naming != PerReconciler }

// A GraceEffect is what a graceful shutdown timeout does to release.
type GraceEffect int

// The effects.
const (
	ReleasesAfterWork GraceEffect = iota
	ReleasesDuringWork
	NeverReleases
)

// GraceEffect returns what a graceful shutdown timeout does to release.
func (l Library) GraceEffect(timeout time.Duration) GraceEffect {
	switch {
	case timeout == 0:
		return l.ZeroGrace
	case timeout < 0:
		return l.NegativeGrace
	}
	return ReleasesAfterWork
}

// LockName returns the name of the object that holds the lock with this ID or, unless HasOneLock, the part before its first added dot.
func (l Library) LockName(id string) string {
	switch l.Naming {
	case DashesForSlashes:
		return strings.ReplaceAll(id, "/", "-")
	case DashesForAll:
		return sanitized(id)
	case PerReconciler:
		return strings.ToLower(id)
	}
	return id
}

func sanitized(id string) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, id)
	if strings.HasSuffix(name, "-") {
		return name + "X"
	}
	return name
}
