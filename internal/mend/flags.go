package mend

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/symbolic"
)

// A newFlag is a flag that Flags defines.
type newFlag struct {
	key              election.Key
	name, help       string
	variable, goType string
	// today is the value in use, as Go source.
	today string
	// duration is the same for a timing.
	duration time.Duration
	// replaces is the value in the options that the variable takes the place of, or nil.
	replaces ast.Expr
	// byAddress is set if the options take a pointer to the variable.
	byAddress bool
	// obsoletes is the declaration of a variable that the options no longer need, or nil.
	obsoletes ast.Node
}

// flagFor returns the flag for a setting that the options leave out.
func flagFor(key election.Key) (newFlag, bool) {
	timings := knowledge.ManagerTimings()
	flag, ok := map[election.Key]newFlag{
		election.Enabled:   {variable: "enableLeaderElection", goType: "bool", today: "false", help: "Elect a leader, so that only one replica is active."},
		election.ID:        {variable: "leaderElectionID", goType: "string", today: `""`, help: "The name of the leader election lock."},
		election.Namespace: {variable: "leaderElectionNamespace", goType: "string", today: `""`, help: "The namespace of the leader election lock. If empty, the pod's own."},
		election.Lease:     {variable: "leaseDuration", goType: "time.Duration", duration: timings.Lease, help: "How long a standby waits before it takes over."},
		election.Renew:     {variable: "renewDeadline", goType: "time.Duration", duration: timings.Renew, help: "How long the leader tries to renew before it gives up."},
		election.Retry:     {variable: "retryPeriod", goType: "time.Duration", duration: timings.Retry, help: "The time between attempts to take or renew the lock."},
	}[key]
	if flag.key, flag.byAddress = key, key.IsDuration(); key.IsDuration() {
		flag.today = durationSource(flag.duration)
	}
	return flag, ok
}

// Flags returns the fix that defines a flag for each missing setting, beside an
// existing flag and with today's value as its default. It returns nil unless it can do so for all.
func Flags(pkg *program.Package, site *election.Site, missing []election.Key) *Fix {
	if len(missing) == 0 || !acceptsFlags(site) || wouldHideFault(site, missing) {
		return nil
	}
	options, _ := editableOptions(pkg, site)
	if options == nil {
		return nil
	}
	beside := options.lastOf(election.Enabled, election.ID)
	anchor := findAnchor(options)
	// Only a command's own flags are safe from an importer that defines the same name.
	if beside == nil || anchor == nil || !site.Entry.IsMain && !anchor.flag.Scoped {
		return nil
	}
	fix := &Fix{File: options.decl.File, command: anchor.flag.Subcommand}
	var flags []newFlag
	for _, key := range missing {
		flag, ok := planFlag(options, anchor, key)
		if !ok {
			return nil
		}
		flags, fix.flags = append(flags, flag), append(fix.flags, flag.name)
	}
	readers, ok := declare(fix, options, anchor, flags)
	if !ok {
		return nil
	}
	var added []string
	for i, flag := range flags {
		value := readers[i]
		if flag.byAddress {
			value = "&" + value
		}
		if flag.replaces != nil {
			fix.replace(flag.replaces, value)
		} else {
			added = append(added, options.field(flag.key)+": "+value)
		}
		if flag.obsoletes != nil && !fix.removeLine(flag.obsoletes) {
			return nil
		}
	}
	if slices.ContainsFunc(missing, election.Key.IsDuration) && !importTime(fix, anchor.decl) {
		return nil
	}
	if len(added) > 0 {
		fix.addElements(beside, added)
	}
	fix.Description = "Define " + listOfFlags(fix.flags) + " with today's values as defaults"
	return fix
}

func listOfFlags(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return "--" + names[0]
	}
	return "--" + strings.Join(names[:last], ", --") + " and --" + names[last]
}

// acceptsFlags reports whether flags are how the program is configured, and all of them are in view.
func acceptsFlags(site *election.Site) bool {
	if site.Library.Fields[election.Enabled] == "" || site.CustomLock || site.Entry.CommandLine.Opaque || site.Entry.FedFlags {
		return false
	}
	for key := range election.NumKeys {
		for _, origin := range slices.Concat(site.Settings[key].Origins, site.Inputs(key)) {
			if origin.Kind == symbolic.FromConfig {
				return false
			}
		}
	}
	return true
}

// wouldHideFault reports whether a missing setting is wrong as it is. As the
// default of a flag, the value would pass for one that deployments replace.
func wouldHideFault(site *election.Site, missing []election.Key) bool {
	if slices.Contains(missing, election.ID) {
		for _, outcome := range site.Outcomes(election.ID, election.Defaults()) {
			name := outcome.Text()
			if !outcome.Known || !isLeaseName(name) && (name != "" || !site.Library.DefaultsID) {
				return true
			}
		}
	}
	if slices.ContainsFunc(missing, election.Key.IsDuration) {
		for _, t := range site.Triples(election.Defaults()) {
			known := t.Lease.Known && t.Renew.Known && t.Retry.Known
			if !known || !election.Workable(knowledge.Timings{Lease: t.Lease.Value, Renew: t.Renew.Value, Retry: t.Retry.Value}) {
				return true
			}
		}
	}
	return false
}

// isLeaseName reports whether a name is a DNS-1123 subdomain.
func isLeaseName(name string) bool {
	const label, longest = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`, 253
	return len(name) <= longest && regexp.MustCompile(`^`+label+`(\.`+label+`)*$`).MatchString(name)
}

// planFlag returns the flag for a setting, or false if its name is taken or today's value cannot be its default.
func planFlag(options *options, anchor *anchor, key election.Key) (newFlag, bool) {
	site, file := options.site, options.decl.File
	flag, ok := flagFor(key)
	flag.name = FlagName(site, key)
	if !ok || options.field(key) == "" || isFlagTaken(file.Pkg, site, flag.name) {
		return flag, false
	}
	element := options.element(key)
	if element == nil {
		return flag, site.Unset(key)
	}
	setting := site.Settings[key]
	isOnlyValue := len(setting.Origins) == 1 && setting.Pos.File == file.Path && holds(file, element, setting.Pos.Offset)
	if key.IsDuration() {
		ok = isOnlyValue && flag.takeOverTiming(options, anchor, element.Value)
		return flag, ok
	}
	flag.today, flag.replaces = sourceOf(file, element.Value), element.Value
	return flag, isOnlyValue && isPortable(element.Value, options.decl, anchor.decl)
}

// isFlagTaken reports whether the program may already have a flag of this name.
func isFlagTaken(pkg *program.Package, site *election.Site, name string) bool {
	for _, flag := range site.Entry.Graph.Flags {
		for _, other := range flag.Names() {
			// pflag can be told to take _ for -.
			if other == "" || election.Squeezed(other) == election.Squeezed(name) {
				return true
			}
		}
	}
	return reach.HasString(pkg, name) || othersHave(pkg, name)
}

// isPortable reports whether an expression of one declaration is a constant that means the same in another.
func isPortable(expr ast.Expr, from, to *program.Decl) bool {
	info := from.Info()
	if info.Types[expr].Value == nil {
		return false
	}
	for node := range ast.Preorder(expr) {
		id, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		object := info.Uses[id]
		_, isPackage := object.(*types.PkgName)
		isGlobal := object != nil && (object.Pkg() == nil || object.Parent() == object.Pkg().Scope())
		if !isPackage && !isGlobal || declaresLocally(to, id.Name) {
			return false
		}
	}
	return true
}

func declaresLocally(decl *program.Decl, name string) bool {
	for id, object := range decl.Info().Defs {
		if _, isImport := object.(*types.PkgName); id.Name == name && !isImport {
			return true
		}
	}
	return false
}
