package deploy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

// This file has the part of sharedlock that goes by the code alone.

// A fixedLock is one whose name is compiled in. A lock for life is a ConfigMap, and so meets no Lease.
type fixedLock struct {
	name, namespace string
	forLife         bool
}

// A namesake is a program whose lock has a name that is compiled in.
type namesake struct {
	program *Program
	site    *election.Site
}

// Namesakes returns one finding for each lock name that different programs have compiled in. It leaves deployed ones to sharedLock.
func Namesakes(programs []*Program, deployments []*Deployment) (findings []rules.Finding) {
	var locks []fixedLock
	families := map[fixedLock][]namesake{}
	for _, p := range programs {
		isOfProgram := func(d *Deployment) bool { return d.Program.Package == p.Package }
		if isAuxiliary(p) || slices.ContainsFunc(deployments, isOfProgram) {
			continue
		}
		for _, site := range p.Sites {
			l, isFixed := compiledLock(site)
			// Programs that make one call are editions of one program.
			isEdition := func(other namesake) bool {
				return other.program.Package.Path == p.Package.Path || other.site.Key == site.Key
			}
			if !isFixed || slices.ContainsFunc(families[l], isEdition) {
				continue
			}
			families[l] = append(families[l], namesake{p, site})
			if len(families[l]) == 2 {
				locks = append(locks, l)
			}
		}
	}
	for _, l := range locks {
		findings = append(findings, familyFinding(l, families[l]))
	}
	return findings
}

func familyFinding(l fixedLock, family []namesake) rules.Finding {
	const named = 3
	var folders []string
	for _, member := range family[:min(len(family), named)] {
		folders = append(folders, folderName(member.program))
	}
	if rest := len(family) - named; rest > 0 {
		folders = append(folders, fmt.Sprintf("%d more", rest))
	}
	site := family[1].site
	return rules.Finding{Place: site.At(site.Settings[election.ID].Pos), Site: site, Subject: site.Pos, InGenerated: true, Message: fmt.Sprintf(
		"the programs in %s elect on one lock, %q, so only one of them works in a namespace; give each a lock name of its own", rules.List(folders), l.name)}
}

func folderName(p *Program) string {
	if p.Package.Folder == "." {
		return p.Package.Path
	}
	return p.Package.Folder
}

// compiledLock returns a site's lock, if only a rebuild can change its name.
func compiledLock(site *election.Site) (fixedLock, bool) {
	names := site.Outcomes(election.ID, election.Defaults())
	isConstant := site.Fixed(election.ID) && len(names) == 1 && names[0].Known && !names[0].Linked && !names[0].HasLinkedPart
	if !site.CanElect || site.ServesTests || site.CustomLock || !site.Library.HasOneLock() || site.IsMutex() || !isConstant || names[0].IsZero() {
		return fixedLock{}, false
	}
	l := fixedLock{name: site.Library.LockName(names[0].Text()), forLife: site.Library.ForLife}
	namespace, _ := site.Value(site.Settings[election.Namespace], election.Unconfigured())
	l.namespace = namespace.Text()
	return l, true
}

func isAuxiliary(p *Program) bool {
	return slices.ContainsFunc(strings.Split(p.Package.Path, "/"), func(name string) bool {
		return isAside(name) || slices.Contains([]string{"example", "examples", "sample", "samples", "testdata"}, name)
	})
}
