package rules

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A newFlag is a flag that flagsFix defines.
type newFlag struct {
	key                    election.Key
	variable, goType, help string
	fallback               string // today's value, as Go source
}

func flagFor(key election.Key) newFlag {
	timings := knowledge.ManagerTimings()
	seconds := func(n float64) string { return fmt.Sprintf("%.0f*time.Second", n) }
	return map[election.Key]newFlag{
		election.Enabled:   {key, "enableLeaderElection", "bool", "Elect a leader, so that only one replica is active.", "false"},
		election.ID:        {key, "leaderElectionID", "string", "The name of the leader election lock.", `""`},
		election.Namespace: {key, "leaderElectionNamespace", "string", "The namespace of the leader election lock. If empty, the pod's own.", `""`},
		election.Lease:     {key, "leaseDuration", "time.Duration", "How long a standby waits before it takes over.", seconds(timings.Lease.Seconds())},
		election.Renew:     {key, "renewDeadline", "time.Duration", "How long the leader tries to renew before it gives up.", seconds(timings.Renew.Seconds())},
		election.Retry:     {key, "retryPeriod", "time.Duration", "The time between attempts to take or renew the lock.", seconds(timings.Retry.Seconds())},
	}[key]
}

// flagsFix defines a flag for each missing setting beside an existing one, with
// today's value as its default. It returns nil unless it can do so for all.
func flagsFix(model *election.Model, site *election.Site, missing []election.Key) *Fix {
	fix, elements := newFix(model, site)
	after := lastOf(elements, election.Enabled, election.ID)
	machine := site.Run.Machine()
	// Defining a flag twice panics, so all of them must be in view.
	if fix == nil || after == nil || site.CustomLock || machine.OpaqueFlags {
		return nil
	}
	anchor, found := findAnchor(fix.File, site, site.ParsedFlags(after.Pos()))
	// Only a command's own flags are safe from an importer that defines the same name.
	if !found || !site.Run.IsMain() && anchor.flag.AppliesTo(nil) {
		return nil
	}
	var flags []newFlag
	var added, names []string
	for _, key := range missing {
		flag, name := flagFor(key), election.ConventionalFlag(key)
		flag.variable = freeName(fix.File, flag.variable)
		taken := model.Package.OthersContain(`"`+name+`"`) || slices.ContainsFunc(machine.Flags, func(f *flow.Flag) bool { return slices.Contains(f.Names(), name) })
		if _, hasTime := fix.File.Imported("time"); taken || machine.MentionsFlag(name) || key.IsDuration() && (!hasTime || fix.File.Shadows("time")) {
			return nil
		}
		element := elements[election.ManagerField(key)]
		switch {
		case site.Unset(key) && key.IsDuration():
			added = append(added, election.ManagerField(key)+": &"+flag.variable)
		case site.Unset(key):
			added = append(added, election.ManagerField(key)+": "+flag.variable)
		case element != nil && element.Pos() == site.Settings[key].Pos && len(site.Settings[key].Origins) == 1 && isPortable(fix.File, element.Value):
			flag.fallback = fix.File.Source(element.Value)
			fix.replace(element.Value, flag.variable)
		default:
			return nil
		}
		names = append(names, "--"+name)
		flags = append(flags, flag)
	}
	if len(added) > 0 {
		fix.addElements(after, false, added...)
	}
	if !anchor.insert(fix, site.Literal, flags) {
		return nil
	}
	fix.Description = "Define " + List(names) + " with today's values as defaults"
	return fix
}

// isPortable reports whether an expression means the same anywhere in its file: literals and top-level constants.
func isPortable(file *program.File, expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return true
	case *ast.BinaryExpr:
		return isPortable(file, expr.X) && isPortable(file, expr.Y)
	case *ast.Ident:
		decl := file.Pkg.Lookup(expr.Name)
		return (expr.Name == "true" || decl.IsConstant()) && !file.Shadows(expr.Name)
	case *ast.SelectorExpr:
		qualifier := program.TypeName(expr.X)
		path, _ := file.Imported(qualifier)
		own := file.Pkg.Imports[path]
		return own != nil && own.Lookup(expr.Sel.Name).IsConstant() && !file.Shadows(qualifier)
	}
	return false
}

// freeName returns name, or a variation of it that nothing in the package or file is called.
func freeName(file *program.File, name string) string {
	used := func(name string) bool {
		for node := range ast.Preorder(file.Syntax()) {
			if id, ok := node.(*ast.Ident); ok && id.Name == name {
				return true
			}
		}
		return file.Pkg.Lookup(name) != nil || file.Pkg.OthersContain(name)
	}
	candidate := name
	for i := 1; used(candidate); i++ {
		candidate = name + "Flag" + strings.TrimPrefix(fmt.Sprint(i), "1")
	}
	return candidate
}
