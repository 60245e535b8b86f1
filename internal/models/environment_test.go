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
	enginetest.Check(t, "GetInt", utils, `n, _ := env.GetInt("N", 3); use(strconv.Itoa(n + 1))`, want{"": "4", "N=7": "8", "N=x": "?"})
	enginetest.Check(t, "GetBool", utils, `on, _ := env.GetBool("ON", true); use(fmt.Sprint(on))`, want{"": "true", "ON=0": "false", "ON=": "?"})
	enginetest.Check(t, "GetFloat64", utils, `f, _ := env.GetFloat64("F", 1.5); use(strconv.Itoa(int(f * 2)))`, want{"": "3", "F=2.5": "5"})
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
	enginetest.Check(t, "under one of two names", "", `name := "A"; if lib.Open() { name = "B" }; os.Setenv(name, "s"); use(os.Getenv("A") + os.Getenv("C"))`, want{"A=a C=c": "ac|sc"})
	enginetest.Check(t, "in a goroutine", "", `go os.Setenv("A", "set"); use(os.Getenv("A"))`, want{"A=a": "maybe a|set"})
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
