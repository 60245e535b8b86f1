package deploy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/symbolic"
)

// This file describes a repository's locks in terms that hold from one revision to the next.

// A heldLock is a lock that a program takes. A part that is not known is missing from parts.
type heldLock struct {
	parts map[election.Key]string
	// namespace is the lock's by name, even where parts has it as the pod's own. It may be empty.
	namespace string
	// isSupplied is set for a part that the container gives its value.
	isSupplied map[election.Key]bool
	// site is nil once the Locks are detached.
	site *election.Site
}

// A lockHolder is a program, in one of its subcommands, as it is compiled or as one container runs it.
type lockHolder struct {
	program, command string
	// These are empty for the program as it is compiled.
	workload, container, bundle string
	deployment                  *Deployment

	locks []heldLock
}

// Locks are all that a repository's programs take.
type Locks struct{ holders []*lockHolder }

// forLife is the lock type of a ConfigMap that is held until its pod is deleted.
const forLife = "for life"

// LocksOf lists the locks of some programs and their deployments. root is the repository's folder.
func LocksOf(programs []*Program, deployments []*Deployment, root string) *Locks {
	all := &Locks{}
	inRoot := func(path string) string {
		relative, _ := filepath.Rel(root, path)
		return filepath.ToSlash(relative)
	}
	for _, p := range filter(programs, func(p *Program) bool { return !isAuxiliary(p) }) {
		for _, site := range p.Sites {
			if takesLock(site, election.Defaults()) {
				holder := all.holder(lockHolder{program: inRoot(p.dir), command: strings.Join(site.Command, " ")})
				holder.locks = append(holder.locks, compiledHold(site))
			}
		}
	}
	for _, d := range Distinct(deployments) {
		d = d.whenElecting(deployments)
		for _, site := range filter(d.Sites, d.Runs) {
			holder := all.holder(lockHolder{
				program: inRoot(d.Program.dir), command: strings.Join(site.Command, " "),
				workload: describe(d.Workload), container: d.Container.Name.Value, bundle: inRoot(d.Bundle.Source),
			})
			holder.deployment = d
			if takesLock(site, d.Inputs) {
				holder.locks = append(holder.locks, deployedHold(d, site, d.likelyNamespace(deployments)))
			}
		}
	}
	return all
}

// whenElecting returns the container as it takes a lock: itself, or else as one value of its chart turns election on.
func (d *Deployment) whenElecting(all []*Deployment) *Deployment {
	for _, other := range slices.Concat([]*Deployment{d}, all) {
		isBySetValue := d.isSameContainer(other) && other.Bundle.Variant != nil && other.Bundle.Variant.ValuesFile == ""
		elects := func(site *election.Site) bool { return takesLock(site, other.Inputs) }
		if (other == d || isBySetValue) && slices.ContainsFunc(other.Sites, elects) {
			return other
		}
	}
	return d
}

// likelyNamespace returns the workload's namespace. If the installer chooses that, it is the one that another manifest gives the same workload.
func (d *Deployment) likelyNamespace(all []*Deployment) string {
	for _, other := range slices.Concat([]*Deployment{d}, all) {
		isSameWorkload := other.Program == d.Program && other.Workload.Name == d.Workload.Name
		if namespace := other.Workload.Namespace; isSameWorkload && namespace != "" && namespace != helm.Namespace {
			return namespace
		}
	}
	return ""
}

// Detach drops all that refers to the programs and manifests, so that those need not stay in memory.
func (l *Locks) Detach() {
	for _, holder := range l.holders {
		holder.deployment = nil
		for i := range holder.locks {
			holder.locks[i].site = nil
		}
	}
}

func (l *Locks) holder(wanted lockHolder) *lockHolder {
	for _, old := range l.holders {
		if old.isSame(&wanted) {
			return old
		}
	}
	l.holders = append(l.holders, &wanted)
	return &wanted
}

func (h *lockHolder) isSame(other *lockHolder) bool {
	return h.isNamedLike(other) && h.isPlacedLike(other)
}

func (h *lockHolder) isNamedLike(other *lockHolder) bool {
	return h.command == other.command && h.workload == other.workload && h.container == other.container
}

func (h *lockHolder) isPlacedLike(other *lockHolder) bool {
	return h.command == other.command && h.program == other.program && h.bundle == other.bundle
}

func takesLock(site *election.Site, inputs symbolic.Inputs) bool {
	return site.CanElect && !site.ServesTests && !site.IsMutex() && site.CanBe(election.Enabled, true, inputs)
}

func lockKeys() []election.Key { return []election.Key{election.ID, election.Namespace, election.Lock} }

func compiledHold(site *election.Site) heldLock {
	held := heldLock{parts: map[election.Key]string{}, site: site}
	for _, key := range lockKeys() {
		if text, known := site.OnlyText(key, election.Defaults()); known {
			held.set(key, text)
		}
	}
	return held
}

func deployedHold(d *Deployment, site *election.Site, ownNamespace string) heldLock {
	held := heldLock{parts: map[election.Key]string{}, isSupplied: map[election.Key]bool{}, site: site}
	for _, key := range lockKeys() {
		_, held.isSupplied[key] = d.supplierOf(filter(site.Inputs(key), func(origin symbolic.Origin) bool { return !origin.Compared }))
		text, known := site.OnlyText(key, d.Inputs)
		if key == election.Namespace {
			held.namespace = cmp.Or(text, ownNamespace)
			if text == d.Workload.Namespace || text == helm.Namespace {
				text = ""
			}
		}
		if known && (d.Complete || site.Fixed(key)) {
			held.set(key, text)
		}
	}
	return held
}

func (h heldLock) set(key election.Key, text string) {
	switch library := h.site.Library; {
	case key == election.Lock && library.ForLife:
		h.parts[key] = forLife
	case key == election.Lock && library.DefaultLockUnsure && h.site.Unset(key): // the part stays unknown
	case key == election.ID && text != "":
		h.parts[key] = library.LockName(text)
	case text != "" || key == election.Namespace: // an empty name is for a deployment to fill
		h.parts[key] = text
	}
}

// differences returns the parts in which two locks surely differ, so that holding one does not keep anyone from the other.
func (h heldLock) differences(other heldLock) (keys []election.Key) {
	for _, key := range lockKeys() {
		mine, isKnown := h.parts[key]
		theirs, isAlsoKnown := other.parts[key]
		// A combined type, such as configmapsleases, holds a lock of each of its kinds.
		overlaps := key == election.Lock && slices.ContainsFunc([]string{"configmaps", "endpoints", "leases"}, func(kind string) bool {
			return strings.Contains(mine, kind) && strings.Contains(theirs, kind)
		})
		// The workload may have moved into or out of the lock's namespace.
		staysPut := key == election.Namespace && h.namespace != "" && h.namespace == other.namespace
		if isKnown && isAlsoKnown && mine != theirs && !overlaps && !staysPut {
			keys = append(keys, key)
		}
	}
	return keys
}

// describe puts one part of the lock in words.
func (h heldLock) describe(key election.Key) string {
	switch text := h.parts[key]; {
	case text == forLife && key == election.Lock:
		return "Become's lock for life"
	case text == "":
		return "the pod's own"
	default:
		return strconv.Quote(text)
	}
}
