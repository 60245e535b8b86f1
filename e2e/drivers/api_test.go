package drivers

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnalyzersRunUnderAnotherDriver(t *testing.T) {
	t.Parallel()
	const multicheckerFindings = 3
	operator := newOperator(t)
	operator.addCheckout("../lelint")
	checker := operator.in("../checker")
	checker.write("main.go", snippet(t, "api-main"))
	checker.run(exitClean, snippet(t, "api-build"))

	r := operator.run(multicheckerFindings, "../checker/checker ./...")
	want := operator.lelint("-disable", "missingflag")
	wantRules(t, want, "releaseoncancel", "operatornameenv")
	for _, f := range want {
		r.says(fmt.Sprintf("%s:%d:%d: %s\n", f.file, f.line, f.column, f.message))
	}
	if strings.Count(r.stderr, "\n") != len(want) {
		t.Errorf("want %d lines from %s", len(want), r)
	}
}

func TestOwnRuleJudgesTheModel(t *testing.T) {
	t.Parallel()
	const singlecheckerFindings = 3
	operator := newOperator(t)
	operator.addCheckout("../lelint")
	operator.write("system/main.go", `package main

import ctrl "sigs.k8s.io/controller-runtime"

func main() { _, _ = ctrl.NewManager(nil, ctrl.Options{LeaderElectionNamespace: "kube-system"}) }
`)
	checker := operator.in("../checker")
	checker.write("main.go", `package main

import (
	"github.com/lelint/lelint/analyzers"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
)

func main() { singlechecker.Main(OwnNamespace) }

`+snippet(t, "api-rule"))
	checker.run(exitClean, snippet(t, "api-build"))
	operator.run(singlecheckerFindings, "../checker/checker ./...").says("system/main.go:5:", "the lock belongs in the operator's own namespace")
}
