package deploy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func undefinedArg(d *Deployment) (findings []rules.Finding) {
	for _, arg := range d.Args {
		if !d.Program.isForElection(arg) {
			continue
		}
		message, culprit := argumentFault(d, arg), arg
		if arg.Fault == grammar.Ignored {
			message, culprit = ignoredArgument(d, arg)
		}
		pos := d.position(culprit.Index)
		if arg.Fault == grammar.BadValue {
			pos = cmp.Or(d.words[arg.ValueIndex].ValuePos, pos)
		}
		if message != "" {
			finding := NewFinding("undefinedarg", rules.Error, message, pos, nil)
			if len(d.Sites) > 0 {
				finding.Site = d.Sites[0]
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

func (p *Program) isForElection(arg grammar.Arg) bool {
	name := arg.Name
	if arg.Flag != nil {
		name = arg.Flag.Name
	}
	_, isForElection := p.nearestFlag(name)
	return isForElection
}

func argumentFault(d *Deployment, arg grammar.Arg) string {
	binary, written := d.Program.Name(), "--"+arg.Name
	if arg.Flag != nil && len(arg.Name) == 1 && arg.Name != arg.Flag.Name && !strings.HasPrefix(d.words[arg.Index].Value, "--") {
		written = "-" + arg.Name
	}
	effect := "so it is refused or ignored"
	if arg.Exits {
		effect = "so the container exits at start-up"
	}
	// Arguments that are not in view may select another command, or supply a value.
	isWhole := d.Complete && !d.firstMayBeBinary
	switch {
	case arg.Fault == grammar.Undefined:
		if nearest, _ := d.Program.nearestFlag(arg.Name); nearest != "" {
			return fmt.Sprintf("%s has no flag %s, %s; the nearest that it has is --%s", binary, written, effect, nearest)
		}
		return fmt.Sprintf("%s has no flag %s, nor any for election, %s; remove the argument, or define the flag", binary, written, effect)
	case arg.Fault == grammar.Misplaced && isWhole:
		return fmt.Sprintf("%s has no flag %s, %s; %s", strings.Join(append([]string{binary}, d.Command...), " "), written, effect, whereItBelongs(d, arg))
	case arg.Fault == grammar.Unparsed && isWhole:
		return fmt.Sprintf("%s defines %s, but not among the flags that it parses, %s; define it in the set that is parsed, before Parse", binary, written, effect)
	case arg.Fault == grammar.OneDash:
		return fmt.Sprintf("%s takes -%s for a row of one-letter flags, %s; write -%s", binary, arg.Name, effect, d.words[arg.Index].Value)
	case arg.Fault == grammar.NeedsValue && isWhole:
		return fmt.Sprintf("%s needs a value, %s; write %s=VALUE", written, effect, written)
	case arg.Fault == grammar.TakesNoValue:
		return fmt.Sprintf("%s takes no value, %s; %s", written, effect, writeSwitch(d, arg, arg.Value))
	case arg.Fault == grammar.Repeated:
		return fmt.Sprintf("%s is given twice, %s; keep one", written, effect)
	case arg.Fault == grammar.BadValue:
		example := map[knowledge.FlagType]string{knowledge.BoolFlag: "true or false", knowledge.IntFlag: "a whole number", knowledge.DurationFlag: "a duration with a unit, such as 15s"}
		return fmt.Sprintf("%s cannot parse %q, %s; give it %s", written, arg.Value, effect, cmp.Or(strings.Join(arg.Flag.Choices, " or "), example[arg.Flag.Type], "one of its values"))
	case arg.Stray != "":
		return fmt.Sprintf("%s is a bool flag, so the %q after it is not its value but an argument that is ignored or refused; %s", written, arg.Stray, writeSwitch(d, arg, arg.Stray))
	}
	return ""
}

func whereItBelongs(d *Deployment, arg grammar.Arg) string {
	home := strings.Join(arg.Home, " ")
	before, _ := d.line.Place(d.texts()[:arg.Index], d.texts()[arg.Index])
	switch {
	case before != "":
		return fmt.Sprintf("put it before %q, among the flags of the command that has it", before)
	case len(arg.Home) == 0:
		return "only the top command has it, and does not pass it on"
	case grammar.HasPrefix(arg.Home, d.Command) && slices.ContainsFunc(d.words[arg.Index:], func(w manifest.Text) bool { return w.Value == arg.Home[len(arg.Home)-1] }):
		return fmt.Sprintf("put it after %q, the subcommand that has it", home)
	}
	return fmt.Sprintf("only the subcommand %q has it", home)
}

// ignoredArgument explains a flag that comes after the end of the flags. It also returns the argument to mend.
func ignoredArgument(d *Deployment, arg grammar.Arg) (string, grammar.Arg) {
	for _, before := range d.Args {
		if before.Stray != "" && before.Index+1 == arg.StopIndex {
			return fmt.Sprintf("--%s is a bool flag, so the %q after it is not its value but ends the flags, and --%s is ignored; %s",
				before.Name, before.Stray, arg.Name, writeSwitch(d, before, before.Stray)), before
		}
	}
	switch {
	case arg.StopIndex == grammar.OwnName:
		return fmt.Sprintf("%s parses its own name as an argument, which ends the flags, so --%s is ignored; have it parse os.Args[1:]", d.Program.Name(), arg.Name), arg
	case !d.Complete || d.firstMayBeBinary && arg.StopIndex == 0:
		return "", arg
	}
	stop := d.words[arg.StopIndex].Value
	return fmt.Sprintf("%s takes no flags after the argument %q, so --%s is ignored; move it in front of that", d.Program.Name(), stop, arg.Name), arg
}

// writeSwitch says how to give a switch the value true or false.
func writeSwitch(d *Deployment, arg grammar.Arg, value string) string {
	value = strings.ToLower(value)
	explicit := "--" + arg.Name + "=" + value
	if arg.Flag == nil || d.line.Gives(d.Command, explicit, arg.Flag, value) {
		return "write " + explicit
	}
	if spelt := d.spell(arg.Flag, value); spelt != "" {
		return "write " + spelt
	}
	if on, err := strconv.ParseBool(value); err == nil && !on {
		return "remove the argument" // alone, it would mean true
	}
	return "leave the value out"
}

// nearestFlag returns the program's election flag that is most like name, and
// whether name is for election: by its words, or as a slip for such a flag.
func (p *Program) nearestFlag(name string) (nearest string, isForElection bool) {
	const slip = 2
	key, named := election.FlagSetting(name)
	best := 0
	for _, flag := range p.electionFlags {
		distance := levenshtein.ComputeDistance(name, flag.Name)
		isForElection = isForElection || distance == 0 || distance <= slip && election.NamesElection(flag.Name)
		if named && !election.NamesElection(flag.Name) && !p.feeds(flag, key) {
			continue // such as --namespace, for a switch
		}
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

func (p *Program) feedsElection(flag *symbolic.Flag) bool {
	for key := range election.NumKeys {
		if p.feeds(flag, key) {
			return true
		}
	}
	return false
}

func (p *Program) feeds(flag *symbolic.Flag, key election.Key) bool {
	for _, site := range p.Sites {
		for _, origin := range site.Settings[key].Origins {
			if origin.Flag == flag {
				return true
			}
		}
	}
	return false
}

// mistyped reports whether an election argument goes to a flag that is not in view, which leaves its effect open.
func mistyped(d *Deployment) bool {
	return slices.ContainsFunc(d.Args, func(arg grammar.Arg) bool { return arg.Fault != grammar.NoFault && election.NamesElection(arg.Name) })
}
