package cli

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A design is what an operator does; a layout is one way to write it down.
type design struct{ enabled, id, lease, lock, release, context string }

func randomDesign(r *rand.Rand) design {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	return design{
		enabled: pick("ELECT", "ELECT", "true", "false"),
		id:      pick(`"shop"`, `"Shop_1"`, `""`, `os.Getenv("POD_NAME")`, `os.Getenv("OPERATOR_NAME")`),
		lease:   pick("30 * time.Second", "10 * time.Second", "time.Duration(15)"),
		lock:    pick(`"leases"`, `"configmaps"`, `""`),
		release: pick("", "LeaderElectionReleaseOnCancel: true,"),
		context: pick("CTRL.SetupSignalHandler()", "context.Background()"),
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
	declarations = append(declarations, "func main() {\n"+variable+"flag.BoolVar(&ELECT, \"leader-elect\", false, \"\")\nflag.Parse()\n"+before+
		"MGR, _ := CTRL.NewManager(nil, "+options+")\nif MGR.Start("+d.context+") != nil {\nos.Exit(1)\n}\n}\n")
	r.Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })
	result["main.go"] = "package main\n" + strings.Replace(header, "EXTRA", extra, 1) + strings.Join(declarations, "\n")

	name := func() string { return fmt.Sprintf("v%x", r.Uint32()) }
	own := name()
	alias := [][2]string{{"", "controllerruntime."}, {".", ""}, {own, own + "."}}[r.IntN(3)]
	rename := strings.NewReplacer("ALIAS", alias[0], "CTRL.", alias[1], "ELECT", name(), "LEASE", name(), "OPTS", name(), "MGR", name())
	for path, text := range result {
		result[path] = rename.Replace(text)
	}
	return result
}

func TestLayoutLeavesFindingsTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	fired := map[string]bool{}
	for range 60 {
		d := randomDesign(r)
		var want []string
		for i := range 6 {
			layout := d.layout(r)
			got := verdicts(t, layout.write(t))
			for j, verdict := range got {
				rule, _, _ := strings.Cut(verdict, ":")
				// What a value is read for is judged from the package that reads it.
				if fired[rule] = true; rule == "operatornameenv" {
					got[j] = rule
				}
			}
			if slices.Sort(got); i == 0 {
				want = got
			} else if !slices.Equal(got, want) {
				t.Fatalf("%+v\ngot:\n%s\nwant:\n%s\nfrom:\n%s", d, strings.Join(got, "\n"), strings.Join(want, "\n"), layout)
			}
		}
	}
	if len(fired) < 8 {
		t.Errorf("only these rules fired: %v", fired)
	}
}
