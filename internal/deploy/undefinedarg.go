package deploy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func undefinedArg(d *Deployment) (findings []rules.Finding) {
	for _, arg := range d.Args {
		if message := argumentFault(d, arg); message != "" {
			finding := NewFinding("undefinedarg", rules.Error, message, arg.Pos, nil)
			if len(d.Sites) > 0 {
				finding.Site = d.Sites[0]
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

func argumentFault(d *Deployment, arg Arg) string {
	opaque, binary := d.Program.Main.OpaqueFlags, d.Program.Name()
	nearest, isForElection := nearestFlag(d, arg.Name)
	switch {
	case !isForElection:
	case arg.Flag == nil && (opaque || reach.HasString(d.Program.Package, arg.Name) || filledByLibrary(d, arg.Name)):
	case arg.Flag == nil && nearest == "":
		return fmt.Sprintf("%s has no flag --%s, nor any for election, so the container exits at start-up; remove the argument, or define the flag", binary, arg.Name)
	case arg.Flag == nil:
		return fmt.Sprintf("%s has no flag --%s, so the container exits at start-up; the nearest that it has is --%s", binary, arg.Name, nearest)
	case arg.Misplaced && !opaque:
		return fmt.Sprintf("%s has no flag --%s, so the container exits at start-up; only the subcommand %q has it",
			strings.Join(append([]string{binary}, d.Words...), " "), arg.Name, strings.Join(arg.Flag.Subcommand, " "))
	case arg.SingleDash && len(arg.Name) > 1 && arg.Flag.Library == knowledge.PFlag:
		return fmt.Sprintf("%s takes -%s for a row of one-letter flags, so the container exits at start-up; write --%s", binary, arg.Name, arg.Name)
	case arg.Stray != "":
		return fmt.Sprintf("--%s is a bool flag, so the %q after it is not its value but an argument that is ignored or refused; write --%s=%s",
			arg.Name, arg.Stray, arg.Name, strings.ToLower(arg.Stray))
	case arg.NoValue && d.Complete:
		return fmt.Sprintf("--%s needs a value, so the container exits at start-up; write --%s=VALUE", arg.Name, arg.Name)
	case arg.Value != symbolic.HiddenArg && arg.Flag.Type != knowledge.OtherFlag && !arg.NoValue:
		if _, ok := arg.Flag.Parse(arg.Value); !ok && arg.Flag.Library != knowledge.Kong {
			example := map[knowledge.FlagType]string{knowledge.BoolFlag: "true or false", knowledge.IntFlag: "a whole number", knowledge.DurationFlag: "a duration with a unit, such as 15s"}
			return fmt.Sprintf("--%s cannot parse %q, so the container exits at start-up; give it %s", arg.Name, arg.Value, example[arg.Flag.Type])
		}
	}
	return ""
}

// nearestFlag returns the program's election flag that is most like name, and
// whether name is for election: by its words, or as a slip for such a flag.
func nearestFlag(d *Deployment, name string) (nearest string, isForElection bool) {
	const slip = 2
	key, named := election.FlagSetting(name)
	best := 0
	for _, flag := range d.Program.Main.Graph.Flags {
		if !election.NamesElection(flag.Name) && !feedsElection(d, flag) {
			continue
		}
		distance := levenshtein.ComputeDistance(name, flag.Name)
		isForElection = isForElection || distance == 0 || distance <= slip && election.NamesElection(flag.Name)
		// One for the same setting is nearer than any other.
		if other, ok := election.FlagSetting(flag.Name); named && (!ok || other != key) || flag.Deprecated {
			distance += 100
		}
		if nearest == "" || distance < best {
			nearest, best = flag.Name, distance
		}
	}
	return nearest, isForElection || election.NamesElection(name)
}

// filledByLibrary reports whether unread code supplies the setting that a flag
// is named for. It may be a flag library that makes up names from fields.
func filledByLibrary(d *Deployment, name string) bool {
	key, _ := election.FlagSetting(name)
	for _, site := range d.Program.Sites {
		unread, fromFlag := false, false
		for _, origin := range site.Settings[key].Origins {
			unread = unread || origin.Kind == symbolic.Opaque
			fromFlag = fromFlag || origin.Flag != nil
		}
		if unread && !fromFlag {
			return true
		}
	}
	return false
}

func feedsElection(d *Deployment, flag *symbolic.Flag) bool {
	for _, site := range d.Program.Sites {
		for _, setting := range site.Settings {
			for _, origin := range setting.Origins {
				if origin.Flag == flag {
					return true
				}
			}
		}
	}
	return false
}

// mistyped reports whether an election argument goes to a flag that is not in view, which leaves its effect open.
func mistyped(d *Deployment) bool {
	return slices.ContainsFunc(d.Args, func(arg Arg) bool { return arg.Flag == nil && election.NamesElection(arg.Name) })
}
