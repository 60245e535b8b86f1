package libraries

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/outline"
)

func TestOutlines(t *testing.T) {
	s := newShelf(t)
	for _, path := range outline.Paths() {
		if unchecked(path) {
			continue
		}
		text, _ := outline.Source(path)
		for _, difference := range s.differences(parsePackage(t, path, text)) {
			t.Errorf("%s: %s", path, difference)
		}
	}
}

// TestWrongOutlinesFail makes one mistake at a time in a correct outline.
func TestWrongOutlinesFail(t *testing.T) {
	const urfave3 = "github.com/urfave/cli/v3"
	s := newShelf(t)
	for _, test := range []struct{ mistake, path, right, wrong, subject string }{
		{"package name", "time", "package time", "package clock", "package name"},
		{"invented function", "time", "func Sleep(", "func Nap(", "Nap"},
		{"constant value", "time", "60 * Second", "61 * Second", "Minute"},
		{"constant from iota", "flag", "= 2", "= 3", "PanicOnError"},
		{"constant type", knowledge.ResourceLock, `= "leases"`, `string = "leases"`, "LeasesResourceLock"},
		{"constant of an old release", knowledge.ResourceLock, `"configmaps"`, `"configmap"`, "ConfigMapsResourceLock"},
		{"underlying type", "time", "Duration int64", "Duration int", "Duration"},
		{"parameter", "os", "Exit(code int)", "Exit(code uint)", "Exit"},
		{"result", "os", "Hostname() (string, error)", "Hostname() string", "Hostname"},
		{"variadic", "path", "...string", "[]string", "Join"},
		{"channel direction", "time", "After(Duration) <-chan", "After(Duration) chan", "After"},
		{"constraint", "cmp", "comparable", "any", "Or"},
		{"receiver", "sync", "(*Once)", "(Once)", "Once.Do"},
		{"promoted method", knowledge.Kingpin, "Duration() *time.Duration", "Duration() time.Duration", "FlagClause.Duration"},
		{"function for variable", knowledge.ControllerRuntime, "var SetLogger func", "func SetLogger", "SetLogger"},
		{"inferred variable", knowledge.ControllerRuntime, "(manager.Manager, error)", "manager.Manager", "NewManager"},
		{"instantiated variable", "k8s.io/utils/pointer", "func(bool) *bool", "func(bool) bool", "Bool"},
		{"lost alias", knowledge.ControllerRuntime, "Options = manager", "Options manager", "Options"},
		{"import path", knowledge.ControllerRuntime, `"k8s.io/client-go/rest"`, `"example.com/rest"`, "NewManager"},
		{"struct for interface", knowledge.ResourceLock, "EventRecorder interface{}", "EventRecorder struct{}", "EventRecorder"},
		{"interface method", "context", "Err() error", "Err() string", "Context.Err"},
		{"invented field", knowledge.Manager, "LeaderElectionID", "LeaderID", "Options.LeaderID"},
		{"field type", knowledge.Manager, "*time.Duration", "time.Duration", "Options.LeaseDuration"},
		{"field order", knowledge.ResourceLock, "Primary", "Secondary, Primary", "MultiLock.Primary"},
		{"lost embedding", knowledge.MetaV1, "{ time.Duration }", "{ Duration time.Duration }", "Duration.Duration"},
		{"field of a generic struct", urfave3, "*time.Duration", "*int", "DurationFlag.Destination"},
	} {
		text, _ := outline.Source(test.path)
		if !strings.Contains(string(text), test.right) {
			t.Errorf("%s: the outline of %s has no %q", test.mistake, test.path, test.right)
			continue
		}
		wrong := strings.Replace(string(text), test.right, test.wrong, 1)
		report := "\n" + strings.Join(s.differences(parsePackage(t, test.path, []byte(wrong))), "\n")
		if !strings.Contains(report, "\n"+test.subject+": ") {
			t.Errorf("%s: nothing is reported about %s:%s", test.mistake, test.subject, report)
		}
	}
}
