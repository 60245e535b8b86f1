package parsers

import (
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

const siteLine = 7

func starts(enabled string) outcome {
	return outcome{Line: siteLine, Settings: map[string]string{"enabled": enabled, "id": "lock"}}
}

// says returns a claim on the arguments, and on the switch unless that is "".
func says(arguments, enabled string) claim {
	d := harness.Deployment{Arguments: arguments, Settings: map[string]*string{"id": new("lock")}}
	if enabled != "" {
		d.Settings["enabled"] = &enabled
	}
	return claim{deployments: map[int]harness.Deployment{siteLine: d}}
}

// finds returns a claim with a finding at the first argument.
func finds(rule, message string) claim {
	at := harness.Position{Line: strings.Count(deploymentHead, "\n") + 1}
	return claim{findings: []harness.Finding{{Position: at, Rule: rule, Message: message}}}
}

func TestJudge(t *testing.T) {
	// The program takes --on alone, and reads ON.
	rerun := func(in input) outcome {
		switch {
		case slices.ContainsFunc(in.args, func(arg string) bool { return arg != "--on" }):
			return outcome{}
		case len(in.args) > 0 || in.env["ON"] == "true":
			return starts("true")
		}
		return starts("false")
	}
	for _, test := range []struct {
		args  string
		claim claim
		want  string
	}{
		{"--on", says("accepted", "true"), ""},
		{"--on", says("unknown", ""), ""},
		{"--on", says("accepted", "false"), `enabled is "true", not "false"`},
		{"--on", says("refused", ""), "the arguments are not refused"},
		{"-on", says("refused", "false"), ""},
		{"-on", says("accepted", ""), "the arguments are not accepted"},
		{"--on", claim{deployments: map[int]harness.Deployment{siteLine + 1: {}}}, "the container runs another site"},
		{"--on", finds("undefinedarg", "so the container exits at start-up"), "the container does not exit at start-up"},
		{"--on", finds("electionoff", "off"), "election is not off"},
		{"", finds("electionoff", "off; pass --on, or else"), ""},
		{"", finds("electionoff", "off; pass --on=true"), "the advice does not turn election on"},
		{"", finds("electionoff", "off; turn it on with ON"), ""},
		{"", finds("electionoff", "off; turn it on with OFF"), "the advice does not turn election on"},
		{"", finds("electionoff", "off; remove --off"), "the advice does not turn election on"},
		{"-on --other", finds("undefinedarg", "so the container exits at start-up; write --on"), ""},
		{"-on", finds("undefinedarg", "so the container exits at start-up; write --on=true"), "the advice does not mend the argument"},
	} {
		in := input{args: strings.Fields(test.args)}
		tr := &trial{input: in, real: rerun(in), claim: test.claim, rerun: rerun}
		if got := strings.Join(tr.disagreements(), "; "); got != test.want {
			t.Errorf("%s and\n%sgot %q, want %q", in, test.claim, got, test.want)
		}
	}
}

// Every program defines the same flag as it is initialised, which would panic if two did so in one process.
func TestProgramsOfOneBinaryAreApart(t *testing.T) {
	lib := library{generate: func(random) program {
		on := &option{kind: boolKind, field: "LeaderElection", value: "*on"}
		source := `var on = flag.Bool("leader-elect", false, "")` + "\nfunc main() {\nflag.Parse()\n" + startManager([]*option{on}) + "}"
		return program{source: source}
	}}
	var specimens []*specimen
	for seed := range uint64(3) {
		s, err := lib.specimen(seed, 0)
		if err != nil {
			t.Fatal(err)
		}
		s.inputs = []input{{args: []string{"--leader-elect"}}, {}, {args: []string{"--leader-elect=maybe"}}}
		specimens = append(specimens, s)
	}
	for _, trials := range try(t, specimens) {
		on, off, bad := trials[0], trials[1], trials[2]
		if !on.real.elects() || !off.real.started() || off.real.elects() || !bad.real.refused() {
			t.Errorf("the program %s; %s; %s", on.real, off.real, bad.real)
		}
		for _, tr := range trials {
			if wrong := tr.disagreements(); len(wrong) > 0 {
				t.Error(tr.describe("the program", wrong[0], true))
			}
		}
		stated := on.claim.deployments[on.real.Line].Settings["enabled"]
		if stated == nil || off.followed != 1 || len(bad.claim.findings) == 0 || argumentIndex(bad.claim.findings[0]) != 0 {
			t.Errorf("lelint says:\n%s%s%s", on.claim, off.claim, bad.claim)
		}
	}
}
