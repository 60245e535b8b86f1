package knowledge

import (
	"fmt"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// A Version is the version of a library. The empty one is unknown: it is
// neither before nor at least any other.
type Version string

// Before reports whether v is known to be older than other. A pre-release counts as its release.
func (v Version) Before(other string) bool {
	return v != "" && semver.Compare(string(v), other+"-0") < 0
}

// AtLeast reports whether v is known to be other or newer.
func (v Version) AtLeast(other string) bool { return v != "" && !v.Before(other) }

// Versions are those of the libraries that a package is built with.
type Versions struct{ ControllerRuntime, ClientGo Version }

// VersionsOf picks the libraries out of a list of module versions.
func VersionsOf(modules map[string]string) Versions {
	v := Versions{release(modules[ControllerRuntime]), release(modules[ClientGo])}
	var minor int
	if _, err := fmt.Sscanf(string(v.ControllerRuntime), "v0.%d.", &minor); err == nil && v.ClientGo == "" && minor >= 5 {
		v.ClientGo = Version(fmt.Sprintf("v0.%d.0", minor+12))
	}
	return v
}

// release drops the versions that say nothing: a bare commit, and client-go's old v11 and v12 tags.
func release(version string) Version {
	if base, err := module.PseudoVersionBase(version); err == nil && base == "" {
		return ""
	}
	if semver.Major(version) != "v0" || version == "v0.0.0" {
		return ""
	}
	return Version(version)
}

// The controller-runtime versions in which behaviour changed.
const (
	ManagerRequiresID       = "v0.5.0"
	ManagerHasRelease       = "v0.7.0"
	ManagerAwaitsRelease    = "v0.8.2"
	ManagerAwaitsReconciles = "v0.9.0"
)

// DefaultManagerID is the lock name of a manager without an ID, before ManagerRequiresID.
const DefaultManagerID = "controller-leader-election-helper"

// DefaultManagerLock returns the lock type of a manager that sets none.
func (v Versions) DefaultManagerLock() string {
	switch {
	case v.ControllerRuntime.Before("v0.7.0"):
		return "configmaps"
	case v.ControllerRuntime.Before("v0.12.0"):
		return "configmapsleases"
	}
	return "leases"
}

// ReleasesWithoutWaiting reports whether a manager with this graceful shutdown
// timeout gives up its lease while its runnables still run.
func (v Versions) ReleasesWithoutWaiting(timeout time.Duration) bool {
	manager := v.ControllerRuntime
	if timeout < 0 {
		return manager.AtLeast("v0.11.0") && manager.Before("v0.14.5")
	}
	return timeout == 0 && !manager.Before("v0.11.0")
}

// NeverReleases reports whether a manager with this graceful shutdown timeout never stops its elector.
func (v Versions) NeverReleases(timeout time.Duration) bool {
	return timeout == 0 && v.ControllerRuntime.Before("v0.11.0")
}
