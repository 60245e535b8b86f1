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

	// DefaultsLock is set if an empty lock type stands for the library's own choice.
	DefaultsLock bool
	// DefaultLockUnsure is set if that choice depends on a version that is not known.
	DefaultLockUnsure bool
	// DefaultsNamespace is set if an empty namespace stands for the pod's own.
	DefaultsNamespace bool
	// DefaultsID is set if an empty lock name stands for one of the library's.
	DefaultsID bool
	// CleansID is set if it turns all but letters and digits of the lock name into '-'.
	CleansID bool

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
}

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

// LockName returns the name of the object that holds the lock with this ID.
func (l Library) LockName(id string) string {
	if !l.CleansID {
		return id
	}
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
