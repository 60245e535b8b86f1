package envstruct_test

import "testing"

func TestEnvconfigFields(t *testing.T) {
	checkFields(t, envconfig, `env.Process("app", &c)`, map[string]want{
		`V bool`:                              {"": "false", "V=true": "false", "APP_V=true": "true", "APP_V=": "?"},
		`V string 'default:"d"'`:              {"": "d", "APP_V=": `""`},
		`V string 'envconfig:"id"'`:           {"ID=a": "a", "ID=a APP_ID=b": "b", "ID=a APP_ID=": `""`, "APP_V=a": `""`},
		`V int`:                               {"APP_V=010": "8"},
		`V string 'required:"true"'`:          {"": "?", "APP_V=": `""`},
		`V string 'ignored:"true"'`:           {"APP_V=a": `""`},
		`V string 'ignored:"false"'`:          {"APP_V=a": "a"},
		`V upper`:                             {"APP_V=a": "?"},
		`V bool; W float64 'required:"true"'`: {"APP_V=1": "?", "APP_V=1 APP_W=.5": "true"},
	})
}

func TestEnvconfigNames(t *testing.T) {
	const lock = `type Lock struct { ID string; HAMode string 'split_words:"true"' }`
	for body, want := range map[string]want{
		`var c struct{ L Lock }; env.Process("", &c); use(c.L.ID)`:                   {"ID=a L_ID=b": "b", "ID=a": `""`},
		`var c struct{ L *Lock 'envconfig:"x"' }; env.Process("p", &c); use(c.L.ID)`: {"P_X_ID=b": "b"},
		`var c struct{ Lock }; env.Process("p", &c); use(c.ID)`:                      {"P_ID=a P_LOCK_ID=b": "a"},
		`var c Lock; env.Process("", &c); use(c.HAMode)`:                             {"HA_MODE=a HAMODE=b": "a"},
		`var c Lock; env.Process(lib.Name(), &c); use(c.ID)`:                         {"ID=a": "?"},
	} {
		check(t, envconfig, lock, body, want)
	}
	check(t, "github.com/kelseyhightower/envconfig@v1.3.0", lock, `var c Lock; env.Process("", &c); use(c.HAMode)`, want{"HA_MODE=a HAM_ODE=b": "b"})
}
