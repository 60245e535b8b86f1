package libraries

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

// each runs check on every row of a table whose symbol the library declares, and fails for the others.
func each[Row any](t *testing.T, s *shelf, table map[knowledge.Symbol]Row, check func(*declaration, Row) error) {
	t.Helper()
	for _, symbol := range slices.Collect(maps.Keys(table)) {
		if unchecked(symbol.Pkg) {
			continue
		}
		if decl := s.find(symbol); decl == nil {
			t.Errorf("%s has no %s", symbol.Pkg, symbol.Name)
		} else if err := check(decl, table[symbol]); err != nil {
			t.Errorf("%s.%s: %v", symbol.Pkg, symbol.Name, err)
		}
	}
}

func matches(text, format string, args ...any) error {
	if pattern := fmt.Sprintf(format, args...); !regexp.MustCompile(pattern).MatchString(text) {
		return fmt.Errorf("its source does not match %s", pattern)
	}
	return nil
}

func secondsPattern(d time.Duration) string {
	return fmt.Sprintf(`\b%.0f ?\* ?time.Second`, d.Seconds())
}

func TestTables(t *testing.T) {
	tables, s := knowledge.New(), newShelf(t)
	each(t, s, tables.Roles, func(*declaration, knowledge.Role) error { return nil })
	each(t, s, tables.Aliases, func(d *declaration, target knowledge.Symbol) error {
		if memberKind(d) == "interface" { // a wrapper's, which TestMulticlusterWrapsTheManager covers
			return matches(d.source, `^%s interface`, target.Name)
		}
		return matches(d.source, `= (\w*%s\.)?%s\b`, path.Base(target.Pkg), target.Name)
	})
	each(t, s, tables.Constants, func(d *declaration, value knowledge.Literal) error {
		return matches(d.source, `= %q`, value.Text)
	})
	each(t, s, tables.Entries, func(d *declaration, entry knowledge.Entry) error {
		if entry.Arg == knowledge.NoArg {
			return nil
		}
		return matches(d.parameters()[entry.Arg], `(?i)Options$|LeaderElectionConfig$|SidecarConfiguration$|(lock|component|provisioner)Name string$|^(component|name|key) string$`)
	})
	each(t, s, tables.Companions, func(*declaration, knowledge.EntryKind) error { return nil })
	each(t, s, tables.Locks, func(d *declaration, maker knowledge.LockMaker) error {
		if maker.Completes != "" {
			return matches(strings.Join(d.parameters(), ",")+d.source, `(?s)^[^,]*,config configv1.LeaderElection,[^,]*,identity string.*ReleaseOnCancel: +true`)
		}
		return matches(strings.Join(append(d.parameters()[:3:3], d.parameters()[maker.Config]), ","), `^lockType string,ns string,name string,rlc ResourceLockConfig$`)
	})
	each(t, s, tables.Binders, checkBinder)
	each(t, s, knowledge.LibrarySwitches(), func(d *declaration, names []string) error {
		for _, name := range names {
			if err := matches(d.pkg.text, `BoolVar\(&[\w.]+, %q,`, name); err != nil {
				return err
			}
		}
		return nil
	})
	each(t, s, tables.Defaulters, checkDefaulter)
}

func checkBinder(d *declaration, binder knowledge.Binder) error {
	if binder.Global != "" {
		if err := matches(d.pkg.text, `flag %q`, binder.Global); err != nil {
			return err
		}
	} else if err := matches(d.parameters()[binder.FlagSet], `FlagSet$`); err != nil {
		return err
	}
	// A name is written in the call, or in a constant.
	written := func(name string) string {
		name = fmt.Sprintf("%q", name)
		if constant := regexp.MustCompile(`(\w+) += ` + name).FindStringSubmatch(d.pkg.text); constant != nil {
			return constant[1]
		}
		return name
	}
	source := regexp.MustCompile(`(?m)^\s*//.*$`).ReplaceAllString(d.source, "")
	for typ, names := range binder.Others {
		function := map[knowledge.FlagType]string{
			knowledge.BoolFlag: "Bool", knowledge.StringFlag: "String", knowledge.DurationFlag: "Duration", knowledge.OtherFlag: `(|Int|Float64|String\w+)`,
		}[typ]
		for _, name := range names {
			if err := matches(source, `\.%sVar\(\s*&[\w.]+,\s+%s,`, function, written(name)); err != nil {
				return err
			}
		}
	}
	for _, flag := range binder.Flags {
		name := written(flag.Name)
		if binder.Final && strings.Count(d.pkg.text, "."+flag.Field) != 1 {
			return fmt.Errorf("the package does more with %s than bind it", flag.Field)
		}
		fallback := map[knowledge.FlagType]string{
			knowledge.BoolFlag: fmt.Sprint(flag.Default.True), knowledge.StringFlag: `""`, knowledge.DurationFlag: secondsPattern(flag.Default.Duration),
		}[flag.Type]
		if binder.KeepsValues {
			fallback = `\w+\.` + flag.Field
		}
		if err := matches(source, `Var\(\s*&\w+\.%s, %s,\s+%s`, flag.Field, name, fallback); err != nil {
			return err
		}
	}
	return nil
}

func checkDefaulter(d *declaration, defaulter knowledge.Defaulter) error {
	for _, field := range defaulter.Fields {
		name, _, _ := strings.Cut(field.Field, ".")
		var err error
		switch {
		case field.Config:
			err = matches(d.pkg.text, `o\.%s = .*obj\.LeaderElection`, name)
		case field.Value.Duration != 0:
			err = matches(d.source, `%s(\.Duration)? = .*%s`, name, secondsPattern(field.Value.Duration))
		case field.Value.Text != "":
			err = matches(d.pkg.text, `ResourceLock = %q`, field.Value.Text)
		default:
			err = matches(d.source, `\.%s = `, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestDefaultTimings(t *testing.T) {
	s := newShelf(t)
	for pkg, timings := range map[string]knowledge.Timings{knowledge.Manager: knowledge.ManagerTimings(), knowledge.CSIElection: knowledge.CSITimings()} {
		for name, want := range map[string]time.Duration{"defaultLeaseDuration": timings.Lease, "defaultRenewDeadline": timings.Renew, "defaultRetryPeriod": timings.Retry} {
			decl := s.mustFind(knowledge.Symbol{Pkg: pkg, Name: name})
			if err := matches(decl.source, "%s", secondsPattern(want)); err != nil {
				t.Errorf("%s.%s: %v", pkg, name, err)
			}
		}
	}
	jitter := s.mustFind(knowledge.Symbol{Pkg: knowledge.LeaderElection, Name: "JitterFactor"})
	if err := matches(jitter.source, `= %v$`, knowledge.JitterFactor); err != nil {
		t.Errorf("JitterFactor: %v", err)
	}
}
