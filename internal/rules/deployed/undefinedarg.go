package deployed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/rules"
)

func undefinedArg(d *deploy.Deployment) (findings []Finding) {
	for _, arg := range d.Args {
		if message := argumentFault(d, arg); message != "" {
			finding := Finding{"undefinedarg", rules.Error, message, arg.Pos, nil}
			if len(d.Sites) > 0 {
				finding.Site = d.Sites[0]
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

func argumentFault(d *deploy.Deployment, arg deploy.Arg) string {
	machine, binary := d.Program.Run.Machine(), d.Program.Name()
	nearest, isForElection := nearestFlag(d, arg.Name)
	switch {
	case !isForElection:
	case arg.Flag == nil && (machine.OpaqueFlags || machine.MentionsFlag(arg.Name) || filledByLibrary(d, arg.Name)):
	case arg.Flag == nil && nearest == "":
		return fmt.Sprintf("%s has no flag --%s, nor any for election, so the container exits at start-up; remove the argument, or define the flag", binary, arg.Name)
	case arg.Flag == nil:
		return fmt.Sprintf("%s has no flag --%s, so the container exits at start-up; the nearest that it has is --%s", binary, arg.Name, nearest)
	case arg.Misplaced && !machine.OpaqueFlags:
		return fmt.Sprintf("%s has no flag --%s, so the container exits at start-up; only the subcommand %q has it",
			strings.Join(append([]string{binary}, d.Words...), " "), arg.Name, strings.Join(arg.Flag.Subcommand(), " "))
	case arg.SingleDash && len(arg.Name) > 1 && arg.Flag.Library == knowledge.PFlag:
		return fmt.Sprintf("%s takes -%s for a row of one-letter flags, so the container exits at start-up; write --%s", binary, arg.Name, arg.Name)
	case arg.Stray != "":
		return fmt.Sprintf("--%s is a bool flag, so the %q after it is not its value but an argument that is ignored or refused; write --%s=%s",
			arg.Name, arg.Stray, arg.Name, strings.ToLower(arg.Stray))
	case arg.NoValue && d.Complete:
		return fmt.Sprintf("--%s needs a value, so the container exits at start-up; write --%s=VALUE", arg.Name, arg.Name)
	case arg.Value != flow.HiddenArg && arg.Flag.Type != knowledge.OtherFlag && !arg.NoValue:
		if _, ok := arg.Flag.Parse(arg.Value); !ok && arg.Flag.Library != knowledge.Kong {
			example := map[knowledge.FlagType]string{knowledge.BoolFlag: "true or false", knowledge.IntFlag: "a whole number", knowledge.DurationFlag: "a duration with a unit, such as 15s"}
			return fmt.Sprintf("--%s cannot parse %q, so the container exits at start-up; give it %s", arg.Name, arg.Value, example[arg.Flag.Type])
		}
	}
	return ""
}

// nearestFlag returns the program's election flag that is most like name, and
// whether name is for election: by its words, or as a slip for such a flag.
func nearestFlag(d *deploy.Deployment, name string) (nearest string, isForElection bool) {
	const slip = 2
	key, named := election.FlagSetting(name)
	best := 0
	for _, flag := range d.Program.Run.Machine().Flags {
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
func filledByLibrary(d *deploy.Deployment, name string) bool {
	key, _ := election.FlagSetting(name)
	return slices.ContainsFunc(d.Program.Run.Sites, func(site *election.Site) bool {
		origins := site.Settings[key].Origins
		return slices.ContainsFunc(origins, func(o flow.Origin) bool { return o.Kind == flow.Opaque }) &&
			!slices.ContainsFunc(origins, func(o flow.Origin) bool { return o.Flag != nil })
	})
}

func feedsElection(d *deploy.Deployment, flag *flow.Flag) bool {
	return slices.ContainsFunc(d.Program.Run.Sites, func(site *election.Site) bool {
		return slices.ContainsFunc(site.Settings[:], func(setting election.Setting) bool {
			return slices.ContainsFunc(setting.Origins, func(o flow.Origin) bool { return o.Flag == flag })
		})
	})
}

// mistyped reports whether an election argument goes to a flag that is not in view, which leaves its effect open.
func mistyped(d *deploy.Deployment) bool {
	return slices.ContainsFunc(d.Args, func(arg deploy.Arg) bool { return arg.Flag == nil && election.NamesElection(arg.Name) })
}
