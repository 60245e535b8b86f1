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
		if before == nil || !now.getsVerdict(holder, earlier) {
			continue
		}
		dropped, taken := unshared(before.locks, holder.locks), unshared(holder.locks, before.locks)
		for i := range min(len(dropped), len(taken)) {
			was, is := dropped[i], taken[i]
			keys, message := was.differences(is), changeMessage(was, is, ref, holder.howToStop(before))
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

// predecessor returns what a holder was in the earlier Locks, or nil.
// It allows for a folder that has moved or a workload that was renamed, where only one holder fits.
func (l *Locks) predecessor(holder *lockHolder, now *Locks) *lockHolder {
	if i := slices.IndexFunc(l.holders, holder.isSame); i >= 0 {
		return l.holders[i]
	}
	hasSameFolderNames := func(other *lockHolder) bool {
		return holder.isNamedLike(other) && path.Base(holder.program) == path.Base(other.program) && path.Base(holder.bundle) == path.Base(other.bundle)
	}
	gone, added := l.notIn(now), now.notIn(l)
	for _, fits := range []func(*lockHolder) bool{hasSameFolderNames, holder.isNamedLike, holder.isPlacedLike} {
		if candidates := filter(gone, fits); len(candidates) == 1 && len(filter(added, fits)) == 1 {
			return candidates[0]
		}
	}
	return nil
}

// notIn returns the holders that the other Locks lack.
func (l *Locks) notIn(other *Locks) []*lockHolder {
	return filter(l.holders, func(holder *lockHolder) bool { return !slices.ContainsFunc(other.holders, holder.isSame) })
}

// getsVerdict reports whether a change in a holder's locks is a finding.
func (l *Locks) getsVerdict(holder *lockHolder, earlier *Locks) bool {
	if holder.deployment != nil {
		return holder.deployment.mixesVersions()
	}
	return !l.isSettledAsDeployed(holder, earlier)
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

// howToStop says how to end the old pods first. Only a Deployment that keeps its name can do that by itself.
func (h *lockHolder) howToStop(before *lockHolder) string {
	if d := h.deployment; d != nil && (d.Workload.Kind == "DaemonSet" || d.Workload.Kind == "StatefulSet" || h.workload != before.workload) {
		return "stop the old pods before this release starts"
	}
	return "ship this release with the Recreate strategy"
}

func changeMessage(was, is heldLock, ref, stop string) string {
	var changes []string
	keys := was.differences(is)
	for _, key := range keys {
		changes = append(changes, fmt.Sprintf("the %s was %s and is now %s", key.Noun(), was.describe(key), is.describe(key)))
	}
	remedy := "keep the old lock, or " + stop
	switch oldType, newType := was.parts[election.Lock], is.parts[election.Lock]; {
	case oldType == forLife || newType == forLife:
		remedy = "keep both elections for one release, or " + stop
	case len(keys) == 1 && keys[0] == election.Lock && newType == "leases":
		remedy = fmt.Sprintf("first release a version that uses %q, which needs a client-go before v0.28, or %s", oldType+newType, stop)
	}
	return fmt.Sprintf("since %s, %s, so during the rollout an old and a new pod both lead; %s", ref, rules.List(changes), remedy)
}
