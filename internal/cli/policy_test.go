package cli

import "testing"

func TestTimingPolicy(t *testing.T) {
	const tuned = "--leader-elect, --election-lease=70s, --election-renew=64s"
	const caller = "package main\nimport \"example.com/op/app\"\nfunc main() { app.Run() }\n"
	library := edited(tunable(), "package main", "package app", "func main", "func Run")
	byVariable := edited(scaffold, " elect,\n", ` os.Getenv("ELECT") != "",`+"\n")
	inSeconds := edited(scaffold, `"os"`, `"os"; "time"`, `.com",`, `.com", LeaseDuration: &lease, RenewDeadline: &renew,`,
		"flag.Parse()", `seconds := flag.Int("lease", 15, ""); flag.Parse(); lease := time.Duration(*seconds) * time.Second; renew := lease * 2 / 3`)
	fallsBack := edited(scaffold, `"os"`, `"os"; "strconv"; "time"`, `.com",`, `.com", RetryPeriod: &retry,`, "flag.Parse()",
		`flag.Parse(); retry := 2 * time.Second; if n, err := strconv.Atoi(os.Getenv("RETRY")); err == nil { retry = time.Duration(n) * time.Second }`)
	unknown := edited(scaffold, `.com",`, `.com", LeaseDuration: lib.Lease(),`, `"os"`, `"os"; "example.org/lib"`)
	for name, c := range map[string]struct {
		repository     files
		status         int
		stdout, stderr string
	}{
		"defaults, with no deployment": {
			files{"main.go": tunable()}, 1,
			"only 8s, not 1m0s (min-outage); set lease duration 1m4s (--election-lease), renew deadline 1m2s (--election-renew) and retry period 2s (--election-retry)", "1 finding",
		},
		"every deployment is tuned": {files{"main.go": tunable(), "op.yaml": workload("", tuned)}, 0, "", "no findings"},
		"one is not": {
			files{"main.go": tunable(), "a/op.yaml": workload("", tuned), "b/op.yaml": workload("", "--leader-elect")}, 1, "b/op.yaml:13:11: error: as deployed", "1 finding",
		},
		"too slow":          {files{"main.go": tunable(), "op.yaml": workload("", tuned+", --election-lease=5m")}, 1, "more than 2m0s (max-failover); set lease duration 1m51s", "1 finding"},
		"compiled in":       {files{"main.go": scaffold, "op.yaml": workload("", "--leader-elect")}, 1, "1m4s (in the code)", "1 finding"},
		"refused arguments": {files{"main.go": tunable(), "op.yaml": workload("", "--leader-elect, --leader-elekt")}, 2, "", "does not take the container's arguments"},
		"unknown where a chart elects": {
			withMain(chart("{enabled: false, id: a}", `"--election-retry=$(RETRY)"`), edited(tunable(), "flag.Parse()", `flag.String("id", "", ""); flag.Parse()`)),
			2, "", "what --election-retry is given is not known",
		},
		"one caller of a library is not deployed": {
			files{"app/app.go": library, "cmd/op/main.go": caller, "cmd/other/main.go": caller, "op.yaml": workload("", tuned)}, 1, "error: with timings 15s", "1 finding",
		},
		"its only caller is":           {files{"app/app.go": library, "cmd/op/main.go": caller, "op.yaml": workload("", tuned)}, 0, "", "no findings"},
		"a variable turns election on": {files{"main.go": byVariable}, 1, "1m4s (in the code)", "1 finding"},
		"and a deployment sets it": {
			files{"main.go": byVariable, "op.yaml": workload("", "") + "          env: [{name: ELECT, value: x}]\n"}, 1, "main.go:", "1 finding",
		},
		"a flag counts seconds":     {files{"main.go": inSeconds}, 1, "lease duration 1m4s (--lease=64), renew deadline 1m2s (in the code, which computes it from --lease)", "1 finding"},
		"a variable counts seconds": {files{"main.go": fallsBack}, 1, "retry period 2s ($RETRY=2)", "1 finding"},
		"unknown in code":           {files{"main.go": unknown}, 2, "", "main.go:14: warning: the timing policy was not judged"},
		"unknown argument":          {files{"main.go": tunable(), "op.yaml": workload("", tuned+`, "--election-retry=$(RETRY)"`)}, 2, "", "what --election-retry is given is not known"},
	} {
		t.Run(name, func(t *testing.T) {
			lelint(c.repository.write(t), "-enable", "durations", "-strict", "-durations.min-outage", "60s", "-durations.max-failover", "2m").expect(t, c.status, c.stdout, c.stderr)
		})
	}
}

func TestTimingFlagsDropNoCode(t *testing.T) {
	const helpers = "\nfunc logged(d *time.Duration) *time.Duration { println(*d); return d }\nfunc setUp() int { println(); return 0 }\n"
	for name, c := range map[string]struct{ before, lease, summary string }{
		"a plain literal":  {"", "func() *time.Duration { d := 30 * time.Second; return &d }()", "1 finding, 1 fixable"},
		"a call inside":    {"", "func() *time.Duration { d := 30 * time.Second; return logged(&d) }()", "1 finding\n"},
		"an argument":      {"", "func(int) *time.Duration { d := 30 * time.Second; return &d }(setUp())", "1 finding\n"},
		"alone in a group": {"var (\n\t\td = 30 * time.Second\n\t)\n\t", "&d", "1 finding\n"},
	} {
		t.Run(name, func(t *testing.T) {
			text := edited(scaffold, `"os"`, "\"os\"\n\t\"time\"", "mgr, err :=", c.before+"mgr, err :=", "LeaderElection: ", "LeaseDuration: "+c.lease+",\n\t\tLeaderElection: ")
			lelint(files{"main.go": text + helpers}.write(t), "-enable", "missingflag", "-missingflag.require", "durations").expect(t, 1, "", c.summary)
		})
	}
}
