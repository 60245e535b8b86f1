package cli

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A design is what an operator does; a layout is one way to write it down.
type design struct{ enabled, id, lease, lock, release, context string }

func pick(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

func randomDesign(r *rand.Rand) design {
	return design{
		enabled: pick(r, "ELECT", "ELECT", "true", "false"),
		id:      pick(r, `"shop"`, `"Shop_1"`, `""`, `os.Getenv("POD_NAME")`, `os.Getenv("OPERATOR_NAME")`),
		lease:   pick(r, "30 * time.Second", "10 * time.Second", "time.Duration(15)"),
		lock:    pick(r, `"leases"`, `"configmaps"`, `""`),
		release: pick(r, "", "LeaderElectionReleaseOnCancel: true,"),
		context: pick(r, "CTRL.SetupSignalHandler()", "context.Background()"),
	}
}

func (d design) layout(r *rand.Rand) files {
	fields := []string{"LeaderElection: " + d.enabled + ",", "LeaderElectionID: " + d.id + ",", "LeaseDuration: &LEASE,", "LeaderElectionResourceLock: " + d.lock + ",", d.release}
	r.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	lease, literal := "LEASE := "+d.lease+"\n", "CTRL.Options{\n"+strings.Join(fields, "\n")+"\n}"
	helper := "func Build(ELECT bool) CTRL.Options {\n" + lease + "return " + literal + "\n}\n"
	header := "import (\n\"context\"\n\"flag\"\n\"os\"\n\"time\"\nALIAS \"sigs.k8s.io/controller-runtime\"\nEXTRA)\n"
	result, declarations, extra, before, options := files{}, []string{"const unrelated = 1\n"}, "", lease, literal
	switch r.IntN(5) {
	case 1:
		before, options = lease+"OPTS := "+literal+"\n", "OPTS"
	case 2:
		before, options = lease+"var OPTS CTRL.Options\n", "OPTS"
		for _, field := range slices.DeleteFunc(fields, func(f string) bool { return f == "" }) {
			before += "OPTS." + strings.Replace(strings.TrimSuffix(field, ","), ":", " =", 1) + "\n"
		}
	case 3:
		declarations, before, options = append(declarations, helper), "", "Build(ELECT)"
	case 4:
		result["setup/setup.go"] = "package setup\n" + strings.Replace(header, "EXTRA", "", 1) + helper
		extra, before, options = "\"example.com/op/setup\"\n", "", "setup.Build(ELECT)"
	}
	variable := "var ELECT bool\n"
	if r.IntN(2) == 0 {
		declarations, variable = append(declarations, variable), ""
	}
	main := "func main() {\n" + variable + "flag.BoolVar(&ELECT, \"leader-elect\", false, \"\")\nflag.Parse()\n" + decoyCall(r) + before +
		"MGR, _ := CTRL.NewManager(nil, " + options + ")\n" + decoyCall(r) + "if MGR.Start(" + d.context + ") != nil {\nos.Exit(1)\n}\n" + decoyCall(r) + "}\n"
	declarations = append(declarations, main, decoys)
	r.Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })
	result["main.go"] = "package main\n" + strings.Replace(header, "EXTRA", extra, 1) + strings.Join(declarations, "\n")

	names := hostileNames(r)
	alias := [][2]string{{"", "controllerruntime."}, {".", ""}, {names[0], names[0] + "."}}[r.IntN(3)]
	rename := strings.NewReplacer("ALIAS", alias[0], "CTRL.", alias[1], "ELECT", names[1], "LEASE", names[2], "OPTS", names[3], "MGR", names[4],
		"Build", pick(r, "Build", "Exit", "Info", "Fatal", "Error", "Start", "Getenv", "WithLeaseDuration"))
	for _, path := range slices.Sorted(maps.Keys(result)) {
		result[path] = rename.Replace(commented(r, result[path]))
	}
	return result
}

// hostileNames returns, in any order, names for a variable or an import that suggest something else.
func hostileNames(r *rand.Rand) []string {
	names := []string{"err", "ok", "ctx", "cancel", "log", "klog", "signal", "manager", "leaderelection", "replicas", "leaderElect", "releaseOnCancel", "hostname", "v1"}
	r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

// decoys declares own code that does nothing, under the names of library code that does.
const decoys = `type decoy struct{ LeaderElectionReleaseOnCancel bool }
func (decoy) Exit(int) {}
func (decoy) Info(...any) {}
func (decoy) Fatal(...any) {}
func (decoy) Error() string { return "" }
func (decoy) Start(any) error { return nil }
func (decoy) Delete(...any) {}
func (decoy) Parse() {}
func (decoy) Sleep(int) {}
func (decoy) Getenv(string) string { return "" }
func (decoy) BoolVar(*bool, string, bool, string) {}
func (decoy) NewManager(...any) {}
func Fatalf(...any) {}
func Exitf(...any) {}
`

// decoyCall returns a statement that has no effect, or none.
func decoyCall(r *rand.Rand) string {
	return pick(r, "", "",
		"Fatalf(ELECT)\n",
		"Exitf()\n",
		"decoy{}.Info(decoy{}.Error())\n",
		"_ = decoy{}.Start(context.Background())\n",
		"_ = decoy{LeaderElectionReleaseOnCancel: true}\n",
		"{\nos := decoy{}\nos.Getenv(\"OPERATOR_NAME\")\nos.Exit(1)\n}\n",
		"{\nlog := decoy{}\ndefer log.Fatal(ELECT)\n}\n",
		"{\ntime := decoy{}\ntime.Sleep(1)\n}\n",
		"{\nflag := decoy{}\nflag.BoolVar(new(bool), \"leader-election-release-on-cancel\", true, \"\")\nflag.Parse()\n}\n",
		"{\ncontrollerruntime := decoy{}\ncontrollerruntime.NewManager(nil, nil)\n}\n",
		"{\nclient := decoy{}\ngo client.Delete(context.Background())\n}\n",
	)
}

// commented puts comments that look like code before, above and after some lines.
func commented(r *rand.Rand, source string) string {
	var text strings.Builder
	for line := range strings.Lines(source) {
		comment := pick(r,
			"LeaderElectionReleaseOnCancel: true,",
			"OPTS.LeaderElectionReleaseOnCancel = true",
			`flag.StringVar(&id, "leader-election-id", "shop", "")`,
			"--leader-elect-lease-duration and --leader-election-namespace are set by the chart",
			`LeaderElectionID: os.Getenv("OPERATOR_NAME"),`,
			"if replicas > 1 { OPTS.LeaseDuration = &LEASE }",
			"ELECT = false",
			"use(&ELECT)",
			"go MGR.Start(context.TODO()); os.Exit(0)",
			"} func main() { CTRL.NewManager(nil, CTRL.Options{",
			`import "github.com/spf13/viper"`,
			"an open ` and an open \"",
		)
		switch r.IntN(8) {
		case 0:
			line = "// " + comment + "\n" + line
		case 1:
			line = "/*\n" + comment + "\n*/\n" + line
		case 2:
			line = "/* " + comment + " */ " + line
		case 3:
			line = strings.TrimSuffix(line, "\n") + " // " + comment + "\n"
		}
		text.WriteString(line)
	}
	return text.String()
}

// essence leaves out of a verdict what rightly depends on the layout.
func essence(verdict string) string {
	// What a value is read for is judged from the package that reads it.
	if rule, _, _ := strings.Cut(verdict, ":"); rule == "operatornameenv" {
		return rule
	}
	// The fix needs a literal in the main package.
	verdict, _, _ = strings.Cut(verdict, "; no automatic fix: ")
	return verdict
}

func TestLayoutLeavesFindingsTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	fired := map[string]bool{}
	for range 60 {
		d := randomDesign(r)
		var want []string
		var first files
		for i := range 6 {
			layout := d.layout(r)
			dir := layout.write(t)
			fast := lelint(dir, "-format", "json")
			if exhaustive := lelint(dir, "-format", "json", "-exhaustive"); exhaustive != fast {
				t.Fatalf("with -exhaustive:\n%+v\nwithout:\n%+v\nfrom:\n%s", exhaustive, fast, layout)
			}
			got := fast.verdicts(t)
			for j, verdict := range got {
				rule, _, _ := strings.Cut(verdict, ":")
				fired[rule], got[j] = true, essence(verdict)
			}
			if slices.Sort(got); i == 0 {
				want, first = got, layout
			} else if !slices.Equal(got, want) {
				t.Fatalf("%+v\ngot:\n%s\nfrom:\n%s\nwant:\n%s\nfrom:\n%s", d, strings.Join(got, "\n"), layout, strings.Join(want, "\n"), first)
			}
		}
	}
	if len(fired) < 8 {
		t.Errorf("only these rules fired: %v", fired)
	}
}
