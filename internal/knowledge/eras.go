package knowledge

// An Era is a stretch of a library's history in which it made the same choices for its user.
type Era struct {
	// Since is the first release or, for a library without tags, the day of the first commit.
	Since string
	Lock  string
	// Timings are zero if they are not known.
	Timings  Timings
	Releases bool
	// ReadsTimings is set if variables can replace the timings.
	ReadsTimings bool
	// LockIsText is set if the source spells the lock type as a string. A
	// constant is removed with its type, so the compiler finds that mistake.
	LockIsText bool

	// Until is the day of the last commit of the era, which may be on a release
	// branch. ClientGo is the first version that is too new for those branches.
	Until, ClientGo string
}

// History returns the eras of the library that holds a package, oldest first, or nil if it has had just one.
func History(importPath string) []Era {
	switch {
	case within(importPath, libraryGo):
		return libraryGoEras()
	case within(importPath, wrangler):
		return wranglerEras()
	case within(importPath, kooper):
		return []Era{
			{Since: "v0.3.0", Lock: "configmaps", Timings: ManagerTimings()},
			{Since: "v2.2.0", Lock: "configmapsleases", Timings: ManagerTimings()},
			{Since: "v2.5.0", Lock: "leases", Timings: ManagerTimings()},
		}
	case within(importPath, provisioner, firstProvisioner):
		return []Era{
			{Since: "v1.0.0", Lock: "endpoints", Timings: ManagerTimings(), LockIsText: true},
			{Since: "v9.0.0", Lock: "endpointsleases", Timings: ManagerTimings()},
			{Since: "v10.0.0", Lock: "leases", Timings: ManagerTimings()},
		}
	}
	return nil
}

// library-go: pkg/config/leaderelection/leaderelection.go, on master and the release-4.N branches.
func libraryGoEras() []Era {
	early, current := timingsOf(60, 35, 10), timingsOf(137, 107, 26)
	return []Era{
		{Since: "2018-05-24", Lock: "configmaps", Until: "2019-04-23"},
		{Since: "2019-04-19", Lock: "configmaps", Timings: early, Until: "2020-09-17", ClientGo: "v0.17.0"},
		{Since: "2020-01-03", Lock: "configmaps", Timings: early, Releases: true, Until: "2022-04-18", ClientGo: "v0.22.0"},
		{Since: "2021-07-08", Lock: "configmaps", Timings: current, Releases: true, Until: "2022-04-05", ClientGo: "v0.23.0"},
		{Since: "2022-01-11", Lock: "configmapsleases", Timings: current, Releases: true, Until: "2023-11-20", ClientGo: "v0.26.0"},
		{Since: "2023-03-02", Lock: "leases", Timings: current, Releases: true},
	}
}

// wrangler: pkg/leader/leader.go
func wranglerEras() []Era {
	timings := timingsOf(45, 30, 2)
	return []Era{
		{Since: "v0.1.0", Lock: "configmaps", Timings: timings},
		{Since: "v0.1.5", Lock: "configmaps", Timings: timings, Releases: true},
		{Since: "v1.0.0", Lock: "configmapsleases", Timings: timings, Releases: true},
		{Since: "v2.1.0", Lock: "leases", Timings: timings, Releases: true},
		{Since: "v2.1.2", Lock: "leases", Timings: timings, Releases: true, ReadsTimings: true},
	}
}

// Eras returns those that the package may be from: one for a release, and
// several where its version is not known, or is a commit that could lie in any of them.
func (v Versions) Eras(importPath string) []Era {
	history := History(importPath)
	if within(importPath, libraryGo) {
		return v.erasByDay(history)
	}
	oldest, exact := v.Called.release()
	if oldest == "" {
		oldest = firstOfMajor(VersionedModule(importPath))
	}
	for len(history) > 1 && oldest.AtLeast(history[1].Since) {
		history = history[1:]
	}
	if exact && len(history) > 1 {
		return history[:1]
	}
	return history
}

func (v Versions) erasByDay(history []Era) []Era {
	day := v.Called.Day()
	if day == "" {
		return history
	}
	// A change takes some days to get from its own branch to master.
	const daysToMerge = 4
	var eras []Era
	for i, era := range history {
		isOver := false
		if i+1 < len(history) && day > addDays(history[i+1].Since, daysToMerge) {
			isOver = day > era.Until || era.ClientGo != "" && v.ClientGo.AtLeast(era.ClientGo)
		}
		if (i == 0 || day >= era.Since) && !isOver {
			eras = append(eras, era)
		}
	}
	return eras
}
