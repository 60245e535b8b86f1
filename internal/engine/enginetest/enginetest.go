// Package enginetest runs small programs through the engine, for the tests of its parts.
package enginetest

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
)

// libraries returns the import paths that Main knows, by name. Nothing is known of lib.
func libraries() map[string]string {
	paths := map[string]string{
		"lib":            "example.org/lib",
		"atomic":         "sync/atomic",
		"json":           "encoding/json",
		"http":           "net/http",
		"wait":           "k8s.io/apimachinery/pkg/util/wait",
		"rest":           "k8s.io/client-go/rest",
		"kubernetes":     "k8s.io/client-go/kubernetes",
		"flowcontrol":    "k8s.io/client-go/util/flowcontrol",
		"errgroup":       "golang.org/x/sync/errgroup",
		"leader":         "github.com/operator-framework/operator-lib/leader",
		"signal":         "os/signal",
		"cobra":          "github.com/spf13/cobra",
		"pflag":          "github.com/spf13/pflag",
		"cliflag":        "k8s.io/component-base/cli/flag",
		"viper":          "github.com/spf13/viper",
		"kingpin":        "github.com/alecthomas/kingpin/v2",
		"kong":           "github.com/alecthomas/kong",
		"cli":            "github.com/urfave/cli/v2",
		"ff":             "github.com/peterbourgon/ff/v3",
		"ffcli":          "github.com/peterbourgon/ff/v3/ffcli",
		"flags":          "github.com/jessevdk/go-flags",
		"ctrl":           "sigs.k8s.io/controller-runtime",
		"manager":        "sigs.k8s.io/controller-runtime/pkg/manager",
		"leaderelection": "k8s.io/client-go/tools/leaderelection",
		"resourcelock":   "k8s.io/client-go/tools/leaderelection/resourcelock",
		"metav1":         "k8s.io/apimachinery/pkg/apis/meta/v1",
		"exec":           "os/exec",
		"cache":          "k8s.io/client-go/tools/cache",
		"ptr":            "k8s.io/utils/ptr",
	}
	for _, name := range strings.Fields("cmp context errors flag fmt log net os strconv strings sync syscall time") {
		paths[name] = name
	}
	return paths
}

// Main returns the text of a command with this body for func main. It imports
// the common libraries that the code names, unless decls imports another under that name.
func Main(decls, body string) string {
	code := decls + "\nfunc main() {\n" + body + "\n}\n"
	text, paths := "package main\n", libraries()
	qualifiers := regexp.MustCompile(`(\w+)\.[A-Z]`)
	for _, match := range qualifiers.FindAllStringSubmatch(code, -1) {
		if name := match[1]; paths[name] != "" && !strings.Contains(decls, "import "+name+" ") {
			text += fmt.Sprintf("import %s %q\n", name, paths[name])
			delete(paths, name)
		}
	}
	return text + code
}

// Model returns the model of the package at the root of an archive for [sourcetest.Load].
func Model(tb testing.TB, archive string) *election.Model {
	tb.Helper()
	return engine.NewBuilder(false).Build(sourcetest.Package(tb, archive, "."))
}

// Site returns the only site of [Model].
func Site(tb testing.TB, archive string) *election.Site {
	tb.Helper()
	sites := Model(tb, archive).Sites
	if len(sites) != 1 {
		tb.Fatalf("got %d sites, want 1, in\n%s", len(sites), archive)
	}
	return sites[0]
}

// Probe returns the site of a command that calls use(string) once. The argument is the site's lock name.
func Probe(tb testing.TB, decls, body string) *election.Site {
	tb.Helper()
	const use = "\nfunc use(id string) { ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: id}) }\n"
	archive := Main(decls+use, body)
	if required := regexp.MustCompile(`(?m)^// (require .*)$`).FindStringSubmatch(decls); required != nil {
		const head = "-- go.mod --\nmodule example.com/shop\ngo 1.26.0\nrequire sigs.k8s.io/controller-runtime v0.25.3\n"
		archive = head + required[1] + "\n-- main.go --\n" + archive
	}
	return Site(tb, archive)
}

// Require returns a line for the declarations of [Probe] that sets the version of one module.
func Require(module, version string) string { return "// require " + module + " " + version + "\n" }

// Started returns the inputs of a program that is given nothing but words such as "--id=a HOME=/".
// Every flag of that name gets the value, whatever its parser would make of it.
func Started(site *election.Site, words string) symbolic.Inputs {
	inputs := symbolic.Inputs{Started: true, EnvComplete: true, Args: map[int]string{}, Env: map[string]string{}}
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word, "=")
		name, isFlag := strings.CutPrefix(name, "--")
		if !isFlag {
			inputs.Env[name] = value
			continue
		}
		for _, flag := range site.Entry.Graph.Flags {
			if slices.Contains(flag.Names(), name) {
				inputs.Args[flag.ID] = value
			} else if slices.Contains(flag.Negations, name) {
				inputs.Args[flag.ID] = "false"
			}
		}
	}
	return inputs
}

// Values are those that something can have, as text.
type Values map[string]bool

// unknown stands among Values for any that is not known.
const unknown = "?"

// Add adds the values that a term of type typ can have.
func (v Values) Add(graph *symbolic.Graph, ref symbolic.Ref, typ symbolic.Type, path []symbolic.Fact, inputs symbolic.Inputs) {
	texts, complete := symbolic.Explore(graph, path, inputs, func(w *symbolic.World) string {
		if value, known := w.Eval(ref); known {
			return format(value, typ)
		}
		return unknown
	})
	if !complete {
		texts = []string{unknown}
	}
	for _, text := range texts {
		v[text] = true
	}
}

// format does not quote a string, unless it is empty.
func format(value symbolic.Scalar, typ symbolic.Type) string {
	switch {
	case value.Form == symbolic.BoolForm, value.Form == symbolic.NoForm && typ == symbolic.BoolType:
		return strconv.FormatBool(value.True())
	case value.Form == symbolic.FloatForm:
		return fmt.Sprint(value.Float)
	case value.Form == symbolic.StringForm, value.Form == symbolic.NoForm && typ == symbolic.StringType:
		return cmp.Or(value.Text(), `""`)
	case typ == symbolic.DurationType:
		return time.Duration(value.Int).String()
	}
	return fmt.Sprint(value.Int)
}

// String returns the values, sorted, as "a|b". If any is not known, it returns "?".
func (v Values) String() string {
	if v[unknown] {
		return unknown
	}
	return strings.Join(slices.Sorted(maps.Keys(v)), "|")
}

// Match reports whether the values are just those of want, such as "a|b". "maybe a|b"
// asks only that none be ruled out, and so holds however precise the engine becomes.
func (v Values) Match(want string) bool {
	possible, lenient := strings.CutPrefix(want, "maybe ")
	if !lenient {
		return v.String() == want
	}
	for value := range strings.SplitSeq(possible, "|") {
		if !v[value] && !v[unknown] {
			return false
		}
	}
	return true
}

// Setting returns the values that a setting can have when the program is started with inputs.
func Setting(site *election.Site, key election.Key, inputs symbolic.Inputs) Values {
	typ := symbolic.StringType
	if key.IsDuration() {
		typ = symbolic.DurationType
	} else if key == election.Enabled || key == election.Release {
		typ = symbolic.BoolType
	}
	values := Values{}
	values.Add(site.Entry.Graph, site.Settings[key].Value, typ, site.PathFor(key), inputs)
	return values
}

// Want maps words for [Started] to a pattern for [Values.Match].
type Want map[string]string

// Check tests, in a subtest, what a command for [Probe] passes to use.
func Check(t *testing.T, name, decls, body string, want Want) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Helper()
		site := Probe(t, decls, body)
		for words, pattern := range want {
			if got := Setting(site, election.ID, Started(site, words)); !got.Match(pattern) {
				t.Errorf("started with %q: got %s, want %s", words, got, pattern)
			}
		}
	})
}

// CheckArguments is [Check] for whole command lines, which go through the program's parsers. An
// empty argument is written as "", and variables such as A=b may come first. A result is "refused", or
// a pattern for [Values.Match] that is followed by " if accepted" unless the arguments surely are.
func CheckArguments(t *testing.T, name, decls, body string, want Want) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Helper()
		site := Probe(t, decls, body)
		for line, result := range want {
			variables := regexp.MustCompile(`^([A-Z_]+=\S*\s*)*`).FindString(line)
			inputs, args := Started(site, variables), strings.Fields(line[len(variables):])
			for i, arg := range args {
				args[i] = strings.TrimPrefix(arg, `""`)
			}
			reading := site.Entry.CommandLine.Read(args, election.NamesElection)
			reading.Settle(site.Entry.Graph, inputs)
			inputs.Args = reading.Values
			pattern, mayBeRefused := strings.CutSuffix(result, " if accepted")
			verdict := grammar.Accepted
			if mayBeRefused {
				verdict = grammar.Unsure
			} else if result == "refused" {
				verdict = grammar.Refused
			}
			got := Setting(site, election.ID, inputs)
			if reading.Verdict != verdict || verdict != grammar.Refused && !got.Match(pattern) {
				t.Errorf("%q: got %s (%s), want %s", line, got, reading.Verdict, result)
			}
		}
	})
}
