package models_test

import (
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestHelpers(t *testing.T) {
	enginetest.Check(t, "To copies", "", `s := "a"; p := ptr.To(s); s = "b"; use(*p + s)`, want{"": "ab"})
	enginetest.Check(t, "Deref", "", `var p *string; if os.Getenv("P") != "" { p = new(string) }; use(ptr.Deref(p, "d"))`, want{"": "d", "P=1": `""`})
	enginetest.Check(t, "Or", "", `use(cmp.Or(os.Getenv("A"), os.Getenv("B"), "d"))`, want{"": "d", "A= B=b": "b", "A=a B=b": "a"})
	enginetest.Check(t, "a new error is not nil", "", `use(fmt.Sprint(errors.New("") == nil || fmt.Errorf("%w", nil) == nil))`, want{"": "false"})
	enginetest.Check(t, "Wrap keeps nil", `import errors "github.com/pkg/errors"`, `
		var err error
		if os.Getenv("FAIL") != "" { err = errors.New("") }
		use(fmt.Sprint(errors.Wrap(err, "") == nil))`, want{"": "true", "FAIL=1": "false"})
}

func TestDefaulters(t *testing.T) {
	enginetest.Check(t, "in place", `import config "k8s.io/component-base/config/v1alpha1"`, `
		c := config.LeaderElectionConfiguration{RetryPeriod: metav1.Duration{Duration: time.Second}}
		config.RecommendedDefaultLeaderElectionConfiguration(&c)
		use(fmt.Sprintf("%v %v %v", c.LeaseDuration.Duration, c.RetryPeriod.Duration, *c.LeaderElect))`, want{"": "15s 1s true"})
	const openShift = `import le "github.com/openshift/library-go/pkg/config/leaderelection"; import configv1 "github.com/openshift/api/config/v1"`
	enginetest.Check(t, "on a copy", openShift, `
		given := configv1.LeaderElection{Name: "own"}
		filled := le.LeaderElectionDefaulting(given, "ns", "name")
		use(given.Namespace + "/" + filled.Namespace + "/" + filled.Name)`, want{"": "/ns/own"})
	enginetest.Check(t, "from the pod", openShift, `use(le.LeaderElectionDefaulting(configv1.LeaderElection{}, "", "n").Namespace)`, want{"": "?"})
	enginetest.Check(t, "over what is set", openShift, `
		c := le.LeaderElectionSNOConfig(configv1.LeaderElection{LeaseDuration: metav1.Duration{Duration: time.Second}})
		use(c.LeaseDuration.Duration.String())`, want{"": "4m30s"})
}

func TestKindsOfUnknown(t *testing.T) {
	for body, kind := range map[string]symbolic.Kind{
		`host, _ := os.Hostname(); use(host + "-lock")`: symbolic.PerProcess,
		`use(fmt.Sprint(time.Now().UnixNano()))`:        symbolic.PerProcess,
		`use(fmt.Sprint(time.Now().Year()))`:            symbolic.Opaque,
		`id := "a"; json.Unmarshal(nil, &id); use(id)`:  symbolic.FromConfig,
		`id := "a"; lib.Fill(&id); use(id)`:             symbolic.Opaque,
	} {
		if got := enginetest.Probe(t, "", body).Settings[election.ID].Origins; len(got) != 1 || got[0].Kind != kind {
			t.Errorf("%s: got %+v, want kind %d", body, got, kind)
		}
	}
}

func TestCallsWithoutAModel(t *testing.T) {
	enginetest.Check(t, "a logger changes nothing", "", `id := "a"; log.Println(&id); use(id)`, want{"": "a"})
	enginetest.Check(t, "Fatal does not return", "", `id := "a"; if lib.Open() { id = "b"; log.Fatal() }; use(id)`, want{"": "a"})
	enginetest.Check(t, "a decoder keeps no pointer", "", `var id string; json.Unmarshal(nil, &id); id = "a"; lib.Do(); use(id)`, want{"": "a"})
	enginetest.Check(t, "any other library may", "", `var id string; lib.Fill(&id); id = "a"; lib.Do(); use(id)`, want{"": "?"})
	enginetest.Check(t, "Sscan stores", "", `id := "a"; fmt.Sscan("b", &id); use(id)`, want{"": "maybe b"})
	enginetest.Check(t, "a pure function runs its argument", "", `id := "a"; strings.Map(func(r rune) rune { id = "b"; return r }, "x"); use(id)`, want{"": "maybe b"})
}

func TestFunctionsThatUseABuffer(t *testing.T) {
	for _, call := range []string{
		`strconv.AppendInt(b[:0], 7, 10)`,
		`utf8.EncodeRune(b, '7')`,
		`time.Time{}.AppendFormat(b[:0], "7")`,
		`bytes.TrimSpace(b)[0] = '7'`,
	} {
		enginetest.Check(t, call, `import "bytes"; import "unicode/utf8"`, `b := []byte{1}; `+call+`; use(fmt.Sprint(b[0]))`, want{"": "maybe 55"})
	}
	enginetest.Check(t, "a comparison", `import "bytes"`, `b := []byte{1}; bytes.Equal(b, nil); use(fmt.Sprint(b[0]))`, want{"": "1"})
}
