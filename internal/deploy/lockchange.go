package deploy

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

// LockChanges returns the findings of lockchange, in Go source and in manifests. ref names the earlier revision.
func LockChanges(earlier, now *Locks, ref string) (inSource, inManifests []rules.Finding) {
	for _, holder := range now.holders {
		before := earlier.predecessor(holder, now)
		if before == nil || holder.deployment != nil && !holder.deployment.mixesVersions() || holder.deployment == nil && now.isSettledAsDeployed(holder, earlier) {
			continue
		}
		dropped, taken := unshared(before.locks, holder.locks), unshared(holder.locks, before.locks)
		for i := range min(len(dropped), len(taken)) {
			was, is := dropped[i], taken[i]
			keys, message := was.differences(is), changeMessage(was, is, ref)
			if key := keys[0]; was.isSupplied[key] || is.isSupplied[key] {
				inManifests = append(inManifests, NewFinding("lockchange", rules.Error, "as deployed, "+message, holder.deployment.Source(is.site, key), is.site))
			} else {
				inSource = append(inSource, rules.Finding{Place: is.site.At(is.site.Settings[key].Pos), Message: message, Site: is.site, Subject: is.site.Pos})
			}
		}
	}
	slices.SortStableFunc(inManifests, func(a, b rules.Finding) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
	return inSource, slices.CompactFunc(inManifests, func(a, b rules.Finding) bool { return a.Pos == b.Pos })
}

// mixesVersions reports whether an update may run an old and a new pod at once.
func (d *Deployment) mixesVersions() bool {
	w := d.Workload
	return !w.Recreates && (w.Overlaps || w.Kind == "DaemonSet" || !w.ReplicasKnown || w.Replicas > 1)
}

// predecessor returns what a holder was in the earlier Locks, or nil. It allows for folders that have moved.
func (l *Locks) predecessor(holder *lockHolder, now *Locks) *lockHolder {
	isKin := func(other *lockHolder) bool {
		return other.workload == holder.workload && other.command == holder.command
	}
	isAt := func(at *lockHolder) func(*lockHolder) bool {
		return func(other *lockHolder) bool {
			return isKin(other) && other.program == at.program && other.bundle == at.bundle
		}
	}
	if i := slices.IndexFunc(l.holders, isAt(holder)); i >= 0 {
		return l.holders[i]
	}
	gone := slices.DeleteFunc(slices.Clone(l.holders), func(old *lockHolder) bool { return !isKin(old) || slices.ContainsFunc(now.holders, isAt(old)) })
	added := slices.DeleteFunc(slices.Clone(now.holders), func(other *lockHolder) bool { return !isKin(other) || slices.ContainsFunc(l.holders, isAt(other)) })
	for _, old := range gone {
		if len(gone) == 1 && len(added) == 1 || path.Base(old.program) == path.Base(holder.program) && path.Base(old.bundle) == path.Base(holder.bundle) {
			return old
		}
	}
	return nil
}

// isSettledAsDeployed reports whether a program has a deployment that gets a verdict of its own.
func (l *Locks) isSettledAsDeployed(compiled *lockHolder, earlier *Locks) bool {
	for _, holder := range l.holders {
		isItsOwn := holder.deployment != nil && holder.program == compiled.program && holder.command == compiled.command
		if isItsOwn && (!holder.deployment.mixesVersions() || earlier.predecessor(holder, l) != nil) {
			return true
		}
	}
	return false
}

// unshared returns the locks that surely differ from all the others.
func unshared(locks, others []heldLock) []heldLock {
	return slices.DeleteFunc(slices.Clone(locks), func(lock heldLock) bool {
		return slices.ContainsFunc(others, func(other heldLock) bool { return len(lock.differences(other)) == 0 })
	})
}

func changeMessage(was, is heldLock, ref string) string {
	var changes []string
	keys := was.differences(is)
	for _, key := range keys {
		changes = append(changes, fmt.Sprintf("the %s was %s and is now %s", key.Noun(), was.describe(key), is.describe(key)))
	}
	const recreate = "ship this release with the Recreate strategy"
	remedy := "keep the old lock, or " + recreate
	switch oldType, newType := was.parts[election.Lock], is.parts[election.Lock]; {
	case oldType == forLife || newType == forLife:
		remedy = "keep both elections for one release, or " + recreate
	case len(keys) == 1 && keys[0] == election.Lock && newType == "leases":
		remedy = fmt.Sprintf("first release a version that uses %q, which needs a client-go before v0.28, or %s", oldType+newType, recreate)
	}
	return fmt.Sprintf("since %s, %s, so during the rollout an old and a new pod both lead; %s", ref, rules.List(changes), remedy)
}
