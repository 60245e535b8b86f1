package knowledge

import (
	"fmt"
	"strings"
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

// Day returns the day of the commit that a pseudo-version names, as 2006-01-02, or "".
func (v Version) Day() string {
	committed, err := module.PseudoVersionTime(string(v))
	if err != nil {
		return ""
	}
	return committed.Format(time.DateOnly)
}

func addDays(day string, n int) string {
	start, _ := time.Parse(time.DateOnly, day) // the days of the tables are valid
	return start.AddDate(0, 0, n).Format(time.DateOnly)
}

// release returns the release that v is or, unless exact, that it comes after. It is "" if there is none.
func (v Version) release() (release Version, exact bool) {
	if base, err := module.PseudoVersionBase(string(v)); err == nil {
		return Version(base), false
	}
	return v, v != ""
}

// tagged returns "" for a commit that follows no release, which would compare as older than them all.
func (v Version) tagged() Version {
	if release, _ := v.release(); release == "" {
		return ""
	}
	return v
}

// firstOfMajor returns the oldest version that a module path allows, or "".
func firstOfMajor(modulePath string) Version {
	if _, major, _ := module.SplitPathVersion(modulePath); major != "" {
		return Version(major[1:] + ".0.0")
	}
	return ""
}

// VersionedModule returns the module that holds a package if its version changes a verdict, or else "".
func VersionedModule(path string) string {
	for _, root := range VersionedModules() {
		if !within(path, root) {
			continue
		}
		element, _, _ := strings.Cut(strings.TrimPrefix(path[len(root):], "/"), "/")
		if element != "" && semver.Major(element) == element {
			return root + "/" + element
		}
		return root
	}
	return ""
}

// IsVersioned reports whether the version of a module changes a verdict.
func IsVersioned(modulePath string) bool {
	return modulePath != "" && VersionedModule(modulePath) == modulePath
}

// Versions are those of the libraries that a call is built with.
type Versions struct {
	ControllerRuntime, ClientGo Version
	// Called is that of the library that is called. It may be a bare commit.
	Called Version
}

// VersionsOf picks the libraries out of a list of module versions, for a call into the package called.
func VersionsOf(modules map[string]string, called string) Versions {
	v := Versions{ControllerRuntime: release(modules[ControllerRuntime]), ClientGo: release(modules[ClientGo])}
	var minor int
	if _, err := fmt.Sscanf(string(v.ControllerRuntime), "v0.%d.", &minor); err == nil && v.ClientGo == "" && minor >= 5 {
		v.ClientGo = Version(fmt.Sprintf("v0.%d.0", minor+12))
	}
	// These two stand in for a version where a directory replaces the module.
	if version := modules[VersionedModule(called)]; version != "v0.0.0" && !module.IsZeroPseudoVersion(version) {
		v.Called = Version(version)
	}
	return v
}

// CalledBefore reports whether the called library is known to be older than one of its releases.
func (v Versions) CalledBefore(release string) bool { return v.Called.tagged().Before(release) }

// CalledAtLeast reports whether the called library is known to be one of its releases, or newer.
func (v Versions) CalledAtLeast(release string) bool { return v.Called.tagged().AtLeast(release) }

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

// CSIHasRelease is the first csi-lib-utils with WithReleaseOnCancel.
const CSIHasRelease = "v0.22.0"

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
