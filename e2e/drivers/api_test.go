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
