package cli

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/confine"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/symbolic"
)

// unknownCell stands for a value that lelint cannot work out.
const unknownCell = "?"

// A fleetRow is one election of one program, as it is compiled or as one container runs it.
type fleetRow struct {
	// root is the checkout's folder, and repository its name in the table.
	root, repository string
	program          string
	// deployment names the workload, and file says where it is. Both are empty for a program that has none.
	deployment, file string
	isOff, forLife   bool
	lock, namespace  string
	// isShared is set if another program in the table has the same lock name.
	isShared bool
	release  string
	// failover is nil if the timings are not known.
	failover *failover
	// timingControls say what to set to change each of the three timings, and releaseControl the same for release.
	timingControls [3]string
	releaseControl string
}

// fleetRows returns the rows of a checkout.
func (a *analysis) fleetRows() (rows []fleetRow) {
	root, deployments := confine.RepositoryOf(a.opts.home), deploy.Distinct(a.deployments)
	for _, views := range a.sites() {
		for _, site := range views {
			if !site.CanElect || site.ServesTests || site.IsMutex() {
				continue
			}
			var ofSite []fleetRow
			for _, d := range deployments {
				if d.Runs(site) {
					ofSite = append(ofSite, a.deployedRow(d, site))
				}
			}
			if len(ofSite) == 0 {
				ofSite = []fleetRow{rowOf(site, site.Undeployed())}
			}
			for _, row := range ofSite {
				row.root, row.repository = root, a.repositoryName(root)
				row.program = strings.Join(append([]string{relativeTo(root, filepath.Dir(site.Entry.Pos.File))}, site.Command...), " ")
				if !slices.ContainsFunc(rows, row.isLike) {
					rows = append(rows, row)
				}
			}
		}
	}
	slices.SortStableFunc(rows, func(x, y fleetRow) int { return cmp.Compare(x.program, y.program) })
	return rows
}

// repositoryName is a checkout's path as the user would give it, or else its last element.
func (a *analysis) repositoryName(root string) string {
	if name := a.relative(root); name != "." && filepath.IsLocal(name) {
		return name
	}
	return filepath.Base(root)
}

// isLike reports whether two rows differ at most in their files, as those of an overlay and its bundle do.
func (row fleetRow) isLike(other fleetRow) bool {
	other.file = row.file
	return reflect.DeepEqual(row, other)
}

func rowOf(site *election.Site, inputs symbolic.Inputs) fleetRow {
	row := fleetRow{forLife: site.Library.ForLife, lock: unknownCell, namespace: unknownCell, release: unknownCell, releaseControl: site.Control(election.Release)}
	if name, known := site.OnlyText(election.ID, inputs); known {
		row.lock = site.Library.LockName(name)
	}
	if namespace, known := site.OnlyText(election.Namespace, inputs); known {
		row.namespace = namespace
	}
	asGiven := inputs
	asGiven.AnySwitches = false // that is only to turn election on
	on, off := site.CanBe(election.Release, true, asGiven), site.CanBe(election.Release, false, asGiven)
	if site.KnowsTimings(inputs) {
		row.failover = failoverOf(site, inputs, on && !off)
	}
	switch {
	case !on || row.failover != nil && !off && !row.failover.Released:
		row.release = "no"
	case !off:
		row.release = "yes"
	}
	for i, key := range election.Timings() {
		row.timingControls[i] = site.Control(key)
	}
	return row
}

func (a *analysis) deployedRow(d *deploy.Deployment, site *election.Site) fleetRow {
	inputs := d.Inputs
	if !d.Complete {
		inputs = symbolic.Inputs{}
	}
	row := rowOf(site, inputs)
	row.deployment, row.file = d.Workload.Name, a.relative(d.Container.ArgsPos.File)
	row.isOff = !site.CanBe(election.Enabled, true, inputs)
	if row.namespace == "" || row.namespace == helm.Namespace {
		row.namespace = strings.TrimPrefix(d.Workload.Namespace, helm.Namespace)
	}
	for i, key := range election.Timings() {
		if name := d.HelmValue(site, key); name != "" {
			row.timingControls[i] = ".Values." + name
		}
	}
	return row
}

// nameApart gives their whole paths to checkouts whose folders have the same name.
func nameApart(rows []fleetRow) []fleetRow {
	named := slices.Clone(rows)
	for i, row := range rows {
		if slices.ContainsFunc(rows, func(other fleetRow) bool { return other.repository == row.repository && other.root != row.root }) {
			named[i].repository = filepath.ToSlash(row.root)
		}
	}
	return named
}

// markShared marks the rows whose lock name another program has too.
func markShared(rows []fleetRow) []fleetRow {
	for i, row := range rows {
		rows[i].isShared = row.lock != unknownCell && row.lock != "" && !row.isOff && slices.ContainsFunc(rows, func(other fleetRow) bool {
			return other.lock == row.lock && !other.isOff && (other.root != row.root || other.program != row.program)
		})
	}
	return rows
}
