package deploy

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

// sidecarRights is leaserbac for the standard CSI sidecars, whose source is not in the repository.
func sidecarRights(b *manifest.Bundle, w *manifest.Workload) (findings []rules.Finding) {
	leases, _ := knowledge.LockTypeNamed("leases")
	for _, container := range w.Containers {
		l, elects := sidecarLock(container)
		if !elects {
			continue
		}
		if n, _ := needOf(b, w, l, leases.Resources[0], knowledge.LockVerbs()); n.isDenied {
			message := fmt.Sprintf("the container %q of %s elects%s", container.Name.Value, describe(w), n.consequence(w))
			findings = append(findings, NewFinding("leaserbac", n.severity(), message, n.Pos, nil))
		}
	}
	return findings
}

// RunsSidecar reports whether a bundle has a standard CSI sidecar.
func RunsSidecar(b *manifest.Bundle) bool {
	for _, w := range b.Workloads {
		for _, container := range w.Containers {
			if isSidecar(container) {
				return true
			}
		}
	}
	return false
}

func isSidecar(container manifest.Container) bool {
	reference, _, _ := strings.Cut(container.Image.Value, "@")
	name, tag, _ := strings.Cut(path.Base(reference), ":")
	return knowledge.IsSidecarWithLease(name, tag) && len(container.Command) == 0
}

// sidecarLock returns the lock of a sidecar that is surely told to elect on a Lease with its own account.
func sidecarLock(container manifest.Container) (l lock, elects bool) {
	if !isSidecar(container) {
		return l, false
	}
	l.namespaceKnown = true
	for _, arg := range container.Args {
		switch name, value, hasValue := strings.Cut(strings.TrimLeft(arg.Value, "-"), "="); name {
		case knowledge.SidecarElectFlag:
			on, _ := strconv.ParseBool(value)
			elects = on || !hasValue
		case knowledge.SidecarNamespaceFlag:
			_, known := expand(value, nil)
			l.namespace, l.namespaceKnown = value, known && hasValue
		case knowledge.SidecarLockFlag, "kubeconfig", "master":
			return l, false
		}
	}
	if !l.namespaceKnown {
		l.namespace = ""
	}
	return l, elects
}
