package models_test

import (
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/models"
)

type want = enginetest.Want

func TestReadingTheEnvironment(t *testing.T) {
	const utils = `import env "k8s.io/utils/env"`
	enginetest.Check(t, "Getenv", "", `use(os.Getenv("ID"))`, want{"": `""`, "ID=a": "a", "OTHER=a": `""`})
	enginetest.Check(t, "LookupEnv", "", `id, set := os.LookupEnv("ID"); if !set { id = "d" }; use(id)`, want{"": "d", "ID=": `""`, "ID=a": "a"})
	enginetest.Check(t, "a choice of names", "", `name := "A"; if lib.Open() { name = "B" }; use(os.Getenv(name))`, want{"A=a B=b": "a|b"})
	enginetest.Check(t, "an unknown name", "", `use(os.Getenv(lib.Name()))`, want{"": "?"})
	enginetest.Check(t, "ExpandEnv", "", `use(os.ExpandEnv("$A-${B}x"))`, want{"": "-x", "A=a B=b": "a-bx"})
	enginetest.Check(t, "GetString", utils, `use(env.GetString("ID", "d"))`, want{"": "d", "ID=a": "a"})
	enginetest.Check(t, "GetInt", utils, `n, _ := env.GetInt("N", 3); use(strconv.Itoa(n + 1))`, want{"": "4", "N=7": "8", "N=x": "maybe 4"})
}

func TestChangingTheEnvironment(t *testing.T) {
	enginetest.Check(t, "Setenv", "", `old := os.Getenv("A"); os.Setenv("A", "set"); use(old + os.Getenv("A") + os.Getenv("B"))`, want{"A=a B=b": "asetb"})
	enginetest.Check(t, "Unsetenv", "", `os.Unsetenv("A"); _, set := os.LookupEnv("A"); use(fmt.Sprint(set))`, want{"A=a": "false"})
	enginetest.Check(t, "syscall", "", `syscall.Setenv("A", "b"); use(os.Getenv("A"))`, want{"A=a": "b"})
	enginetest.Check(t, "Clearenv", "", `os.Setenv("B", "b"); os.Clearenv(); os.Setenv("C", "c"); use(os.Getenv("A") + os.Getenv("B") + os.Getenv("C"))`, want{"A=a": "c"})
	const dotenv = `import "github.com/joho/godotenv"`
	enginetest.Check(t, "Load", dotenv, `godotenv.Load(); use(os.Getenv("A"))`, want{"": "?", "A=a": "a"})
	enginetest.Check(t, "autoload", `import _ "github.com/joho/godotenv/autoload"`, `use(os.Getenv("A"))`, want{"": "?", "A=a": "a"})
	enginetest.Check(t, "Load may set", dotenv, `godotenv.Load(); _, set := os.LookupEnv("A"); use(fmt.Sprint(set))`, want{"": "maybe true|false", "A=a": "true"})
	enginetest.Check(t, "Overload", dotenv, `godotenv.Overload(); use(os.Getenv("A"))`, want{"A=a": "?"})
	enginetest.Check(t, "before a library reads", "", `os.Setenv("ID", "b"); viper.AutomaticEnv(); use(viper.GetString("id"))`, want{"ID=a": "b"})
	enginetest.Check(t, "before Parse", dotenv, `id := kingpin.Flag("id", "").Envar("ID").String(); godotenv.Load(); kingpin.Parse(); use(*id)`, want{"": "?"})
	enginetest.Check(t, "on one path", "", `if lib.Open() { os.Setenv("A", "set") }; use(os.Getenv("A"))`, want{"A=a": "a|set"})
	enginetest.Check(t, "under an unknown name", "", `os.Setenv(lib.Name(), "set"); use(os.Getenv("A"))`, want{"A=a": "maybe a|set"})
	enginetest.Check(t, "in a goroutine", "", `go os.Setenv("A", "set"); use(os.Getenv("A"))`, want{"A=a": "maybe a|set"})
}

func TestFillingAStructFromTags(t *testing.T) {
	const decls = `import env "github.com/caarlos0/env/v11"
		type config struct { Lock struct { ID string "env:\"ID,notEmpty\" envDefault:\"d\"" } }`
	enginetest.Check(t, "nested", decls, `var c config; env.Parse(&c); use(c.Lock.ID)`, want{"": "maybe d", "ID=": "maybe d", "ID=a": "a"})
	enginetest.Check(t, "and then overwritten", decls, `var c config; env.Parse(&c); c.Lock.ID = "b"; use(c.Lock.ID)`, want{"ID=a": "b"})
}

func TestTypesOfFilledFields(t *testing.T) {
	const decls = `import env "github.com/caarlos0/env/v11"
		type upper string
		func (u *upper) UnmarshalText(b []byte) error { *u = upper(strings.ToUpper(string(b))); return nil }`
	for field, want := range map[string]want{
		`bool "env:\"V\""`:          {"V=true": "true", "V=0": "false", "V=x": "?"},
		`time.Duration "env:\"V\""`: {"V=15s": "15s"},
		`int8 "env:\"V\""`:          {"V=15": "15", "V=010": "?", "V=300": "?"},
		`upper "env:\"V\""`:         {"V=a": "maybe A"},
		`string "env:\"V,file\""`:   {"V=a": "?"},
	} {
		enginetest.Check(t, field, decls, `var c struct{ V `+field+` }; env.Parse(&c); use(fmt.Sprint(c.V))`, want)
	}
	enginetest.Check(t, "a test", decls, `var c struct{ On bool "env:\"ON\"" }; env.Parse(&c); id := "off"; if c.On { id = "on" }; use(id)`, want{"ON=true": "on"})
}

func TestPrefixesOfFilledFields(t *testing.T) {
	const kelsey = `import "github.com/kelseyhightower/envconfig"; type lock struct{ ID string "envconfig:\"ID\"" }`
	enginetest.Check(t, "envconfig", kelsey, `var c lock; envconfig.Process("app", &c); use(c.ID)`, want{"ID=a APP_ID=b": "b", "ID=a": "a", "ID=": `""`})
	enginetest.Check(t, "nested", kelsey, `var c struct{ L lock }; envconfig.Process("", &c); use(c.L.ID)`, want{"ID=a L_ID=b": "b"})
	enginetest.Check(t, "unknown", kelsey, `var c lock; envconfig.Process(lib.Name(), &c); use(c.ID)`, want{"ID=a": "?"})
	const lock = `; type lock struct{ ID string "env:\"ID\"" }`
	enginetest.Check(t, "env", `import "github.com/caarlos0/env/v11"`+lock, `var c struct{ L lock "envPrefix:\"L_\"" }; env.Parse(&c); use(c.L.ID)`, want{"ID=a L_ID=b": "b"})
	enginetest.Check(t, "options", `import "github.com/caarlos0/env/v6"`+lock, `var c lock; env.Parse(&c, env.Options{Prefix: "L_"}); use(c.ID)`, want{"ID=a L_ID=b": "maybe b"})
	const seth = `import envconfig "github.com/sethvargo/go-envconfig"` + lock
	enginetest.Check(t, "go-envconfig", seth, `var c struct{ L lock "env:\", prefix=L_\"" }; envconfig.Process(nil, &c); use(c.L.ID)`, want{"ID=a L_ID=b": "b"})
	enginetest.Check(t, "a field that is set", seth, `c := lock{"own"}; envconfig.Process(nil, &c); use(c.ID)`, want{"ID=a": "maybe own"})
}

func TestTags(t *testing.T) {
	for tag, want := range map[string][]string{
		`env:"A,required"`:             {"A"},
		`env:"A, B" envconfig:"C"`:     {"A", "B", "C"},
		`kong:"help='a, b',env='A,B'"`: {"A", "B"},
		`kong:"env=A,hidden"`:          {"A"},
		`kong:"envprefix='A'"`:         nil,
		`json:"A"`:                     nil,
	} {
		if got := models.EnvNames(tag); !slices.Equal(got, want) {
			t.Errorf("%s names %v, want %v", tag, got, want)
		}
	}
	if value, found := models.TagValue(`kong:"cmd,name='run'"`, "cmd"); value != "" || !found {
		t.Errorf("a key without a value gives %q, %t", value, found)
	}
}
