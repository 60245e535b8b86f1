package config

import (
	"flag"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/rules"
)

// everyKey is in the first released format, which must keep opening whole.
const everyKey = `enable: [missingflag, durations, lockname]
disable:
  - lockname
severity: {missingflag: error}
fail-on: warning
exclude: ["test/**", hack]
missingflag:
  require: [enable, durations]
operatornameenv:
  only-lock-name: true
durations:
  min-outage: 60s
`

func everySetting() Config {
	return Config{
		Enable: []string{"missingflag", "durations", "lockname"}, Disable: []string{"lockname"},
		Severity: map[string]string{"missingflag": "error"}, FailOn: "warning", Exclude: []string{"test/**", "hack"},
		MissingFlag: MissingFlag{[]string{"enable", "durations"}}, OperatorNameEnv: OperatorNameEnv{true}, Durations: Durations{MinOutage: time.Minute},
	}
}

func TestParseAsSaved(t *testing.T) {
	for name, text := range map[string]string{
		"plain":           everyKey,
		"CRLF":            strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"BOM":             "\uFEFF" + everyKey,
		"empty documents": "---\n# nothing\n---\n" + everyKey + "---\n",
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, everySetting()) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	if got, err := Parse([]byte("# nothing\n")); err != nil || !reflect.DeepEqual(got, Config{}) {
		t.Errorf("an empty file: got %+v, %v", got, err)
	}
}

func TestFlagsGiveTheSameConfig(t *testing.T) {
	var got Config
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	got.AddFlags(flags)
	err := flags.Parse(strings.Fields(`-enable missingflag,durations,lockname -disable lockname -severity missingflag=error -fail-on warning
		-exclude test/** -exclude hack -missingflag.require enable,durations -operatornameenv.only-lock-name -durations.min-outage 1m`))
	if err != nil || !reflect.DeepEqual(got, everySetting()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nrules: []":                  `line 2: unknown key "rules"; the valid ones are enable, disable,`,
		"missingflag: {requires: []}":  `unknown key "requires"; the valid ones are require`,
		"missingflag: false":           "missingflag takes a mapping with any of the keys require",
		"disable: [lockid]":            `unknown rule "lockid"; the valid ones are releaseoncancel,`,
		"severity: {lockname: fatal}":  `unknown severity "fatal"; the valid ones are note, warning, error`,
		"missingflag: {require: [ns]}": "enable, id, namespace, durations",
		"durations: {min-outage: 60}":  "line 1: durations.min-outage takes a duration",
		"durations: {min-outage: -1s}": "negative",
		"exclude: ['a[']":              "not a valid pattern",
		"disable: []\n---\nenable: []": "a second document",
		"disable: []\ndisable: []":     "already defined",
		strings.Repeat("#", MaxSize+1): "larger than the limit",
		"disable:\n\t- lockname":       "line 2",
	} {
		cfg, err := Parse([]byte(text))
		if err == nil {
			_, err = cfg.Validate()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestSettings(t *testing.T) {
	s, err := everySetting().Validate()
	if err != nil {
		t.Fatal(err)
	}
	for what, holds := range map[string]bool{
		"an enabled rule runs":             s.Runs("durations"),
		"disable wins":                     !s.Runs("lockname"),
		"no other rule runs":               !s.Runs("identity"),
		"a severity is replaced":           s.Severity("missingflag", rules.Note) == rules.Error,
		"a note does not fail":             !s.Fails(rules.Note) && s.Fails(rules.Warning),
		"a pattern and a folder exclude":   s.Excludes("test/e2e/main.go") && s.Excludes("hack/main.go"),
		"they match only from their start": !s.Excludes("cmd/hack/main.go") && !s.Excludes("hacks/main.go"),
	} {
		if !holds {
			t.Errorf("want: %s", what)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everyKey))
	f.Add([]byte("missingflag: &a {require: *a}\ndurations: *a"))
	f.Fuzz(func(t *testing.T, text []byte) {
		cfg, err := Parse(text)
		if err != nil {
			return
		}
		if settings, err := cfg.Validate(); (settings == nil) == (err == nil) {
			t.Errorf("Validate gave %v and %v", settings, err)
		} else if err == nil {
			settings.Excludes("a/b.go")
		}
	})
}
