package parsers

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// A trial is one input of one program, with both answers.
type trial struct {
	input input
	real  outcome
	claim claim
	// rerun runs the real program with another input.
	rerun func(input) outcome
	// followed counts the pieces of advice that were shown to work.
	followed int
}

// disagreements returns what lelint says that is not so.
func (tr *trial) disagreements() []string {
	var wrong []string
	for _, line := range slices.Sorted(maps.Keys(tr.claim.deployments)) {
		wrong = append(wrong, tr.judgeDeployment(line, tr.claim.deployments[line])...)
	}
	for _, f := range tr.claim.findings {
		if fault := tr.judgeFinding(f); fault != "" {
			wrong = append(wrong, fault)
		}
	}
	return wrong
}

func (tr *trial) judgeDeployment(line int, d harness.Deployment) (wrong []string) {
	switch {
	case d.Arguments == "accepted" && tr.real.refused():
		return []string{"the arguments are not accepted"}
	case d.Arguments == "refused" && !tr.real.refused():
		return []string{"the arguments are not refused"}
	case !tr.real.started():
		return nil
	case line != tr.real.Line:
		// lelint may list each site that the container could reach.
		if _, listed := tr.claim.deployments[tr.real.Line]; !listed {
			return []string{"the container runs another site"}
		}
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(tr.real.Settings)) {
		if stated := d.Settings[key]; stated != nil && *stated != tr.real.Settings[key] {
			wrong = append(wrong, fmt.Sprintf("%s is %q, not %q", key, tr.real.Settings[key], *stated))
		}
	}
	return wrong
}

func (tr *trial) judgeFinding(f harness.Finding) string {
	switch {
	case strings.Contains(f.Message, "exits at start-up") && !tr.real.refused():
		return "the container does not exit at start-up"
	case f.Rule == "undefinedarg":
		return tr.judgeMending(f)
	case tr.real.elects():
		return "election is not off"
	case tr.real.idle && !tr.real.failed:
		return "the container starts no manager"
	case tr.real.started():
		return tr.judgeTurningOn(f)
	}
	return ""
}

// advice returns the words that a message gives after the verb, as in "; pass --leader-elect, or …".
func advice(message, verb string) []string {
	match := regexp.MustCompile(`[;,] (?:or )?` + verb + ` ([^\s,;]+)`).FindStringSubmatch(message)
	if match == nil {
		return nil
	}
	return match[1:]
}

// judgeTurningOn follows the advice of electionoff. That does not say where an
// argument goes or what a variable is set to, so any way that works will do.
func (tr *trial) judgeTurningOn(f harness.Finding) string {
	var ways []input
	args := tr.input.args
	if words := advice(f.Message, "pass"); words != nil {
		for at := len(args); at >= 0; at-- {
			ways = append(ways, tr.withArgs(args[:at], words, args[at:]))
		}
		if at := argumentIndex(f); at >= 0 && at < len(args) {
			ways = append(ways, tr.withArgs(args[:at], words, args[at+1:]))
		}
		if _, rival, found := strings.Cut(f.Message, " in place of "); found {
			ways = append(ways, tr.withArgs(replaceFlag(args, strings.Fields(rival)[0], words[0])))
		}
	} else if words := advice(f.Message, "remove"); words != nil {
		if at := slices.Index(args, words[0]); at >= 0 {
			ways = append(ways, tr.withArgs(args[:at], args[at+1:]), tr.withArgs(args[:at], args[min(at+2, len(args)):]),
				tr.withArgs(slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == words[0] })))
		}
	} else if words := advice(f.Message, "(?:turn it on with|set)"); words != nil {
		name, value, hasValue := strings.Cut(words[0], "=")
		values := []string{"true", "false", "1", ""}
		if hasValue {
			values = []string{value}
		}
		for _, value := range values {
			env := map[string]string{}
			maps.Copy(env, tr.input.env)
			env[name] = value
			// The variable may make the program parse arguments that were wrong all along.
			if tr.rerun(input{args, env}).refused() && tr.rerun(input{nil, env}).started() {
				return ""
			}
			ways = append(ways, input{args, env})
		}
	} else {
		return ""
	}
	for _, way := range ways {
		if tr.rerun(way).elects() {
			tr.followed++
			return ""
		}
	}
	return "the advice does not turn election on"
}

// replaceFlag puts an argument in place of a flag, which may be given several times and with either number of dashes.
func replaceFlag(args []string, flag, argument string) []string {
	replaced := slices.Clone(args)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && flagName(arg) == flagName(flag) {
			replaced[i] = argument
		}
	}
	return replaced
}

func flagName(argument string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(argument, "-"), "=")
	return name
}

// judgeMending follows the advice of undefinedarg. Other arguments may be wrong
// too, so it fails only if the program takes those before it, with or without another spelling of this one.
func (tr *trial) judgeMending(f harness.Finding) string {
	words := advice(f.Message, "write")
	if words == nil {
		return ""
	}
	at := argumentIndex(f)
	if at < 0 || at >= len(tr.input.args) {
		return "the advice is at no argument"
	}
	before, after := tr.input.args[:at], tr.input.args[at+1:]
	next := after[:min(1, len(after))]
	for _, mended := range spellings(words[0], tr.input.args[at]) {
		// The next word is another argument, the value of this one, or a stray value that the advice takes in.
		for _, rest := range [][]string{after, after[len(next):], next, nil} {
			if !tr.rerun(tr.withArgs(before, []string{mended}, rest)).refused() {
				tr.followed++
				return ""
			}
		}
	}
	if tr.rerun(tr.withArgs(before)).refused() {
		return ""
	}
	name := flagName(tr.input.args[at])
	values := []string{""}
	if strings.Contains(words[0], "=") {
		values = append(values, "=true", "=20s")
	}
	for _, dashes := range []string{"--", "-"} {
		for _, value := range values {
			if !tr.rerun(tr.withArgs(before, []string{dashes + name + value})).refused() {
				return "the advice does not mend the argument"
			}
		}
	}
	return ""
}

// spellings returns what a reader could write in place of an argument, given the advice.
func spellings(advised, argument string) []string {
	if name, isPattern := strings.CutSuffix(advised, "VALUE"); isPattern {
		return []string{name + "20s", name + "1", name + "true"}
	}
	if _, value, hasValue := strings.Cut(argument, "="); hasValue && !strings.Contains(advised, "=") {
		return []string{advised + "=" + value, advised}
	}
	return []string{advised}
}

func (tr *trial) withArgs(parts ...[]string) input {
	return input{slices.Concat(parts...), tr.input.env}
}
