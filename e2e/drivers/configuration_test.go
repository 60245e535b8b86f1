package drivers

import (
	"regexp"
	"strings"
	"testing"
)

// newLegacyOperator returns the small operator with one more finding, in the folder that the docs exclude.
func newLegacyOperator(t *testing.T) folder {
	t.Helper()
	operator := newOperator(t)
	operator.write("internal/legacy/main.go", operator.read(mainFile))
	wantRules(t, operator.lelint("./internal/legacy"), "releaseoncancel", "missingflag")
	return operator
}

func TestConfigFileAndFlagsAgree(t *testing.T) {
	t.Parallel()
	operator := newLegacyOperator(t)
	fromFlags := operator.run(exitFindings, snippet(t, "config-flags"))
	fromFlags.says("cmd/main.go:22:3: error: LeaderElectionReleaseOnCancel", "; add --leader-elect-namespace (missingflag)")

	operator.write(".lelint.yaml", snippet(t, "config-file"))
	if fromFile := operator.run(exitFindings, "lelint"); fromFile.stdout != fromFlags.stdout {
		t.Errorf("the reports differ:\n%s\n%s", fromFile, fromFlags)
	}
	wantRules(t, operator.lelint("-manifests", "none"), "missingflag", "releaseoncancel", "durations")
	// The file is found from below, and its patterns still start at its own folder.
	wantRules(t, operator.in("internal").lelint())
}

func TestVetFlagsAndPluginSettingsAgree(t *testing.T) {
	t.Parallel()
	operator := newLegacyOperator(t)
	want := operator.lelint("-disable", "releaseoncancel", "-missingflag.require", "enable,namespace", "-exclude", "internal/legacy")
	wantRules(t, want, "missingflag", "operatornameenv")

	operator.write(".lelint.yaml", "enable: [identity] # neither driver reads this\n")
	wantSame(t, operator.parse(operator.run(exitFindings, snippet(t, "config-vet")).stderr), want)
	operator.write(".golangci.yml", snippet(t, "config-plugin"))
	wantSame(t, operator.golangci(""), want)
	wantSame(t, operator.in("internal").golangci(""), operator.in("internal").lelint("-enable", "operatornameenv"))
}

func TestPluginTakesTheWholeConfigFile(t *testing.T) {
	t.Parallel()
	operator := newLegacyOperator(t)
	operator.write(".golangci.yml", snippet(t, "golangci-config")+"        settings:\n"+indented(snippet(t, "config-file"), 10))
	// The note of missingflag is below fail-on.
	wantRules(t, operator.golangci(""), "releaseoncancel", "durations")
}

func TestDirectiveWorksInEveryDriver(t *testing.T) {
	t.Parallel()
	operator := newGolangciOperator(t)
	operator.write(eventsFile, "package events\n\nimport \"os\"\n\n"+snippet(t, "ignore-go"))
	operator.replace(mainFile, "elect,\n", "elect,\n\t\t//lelint:ignore missingflag\n")
	want := operator.lelint()
	// The second directive gives no reason.
	wantRules(t, want, "releaseoncancel", "directive", "missingflag")
	wantSame(t, operator.vet("./..."), want)
	wantSame(t, operator.golangci(""), want)
}

func TestNolintWorksInAllButVet(t *testing.T) {
	t.Parallel()
	operator := newGolangciOperator(t)
	operator.replace(eventsFile, `NAME")`, `NAME") //nolint:lelint // on the line`)
	operator.replace(mainFile, "\tmgr, err :=", "\t//nolint:lelint // on the statement\n\tmgr, err :=")
	wantRules(t, operator.lelint())
	wantRules(t, operator.golangci(""))
	wantRules(t, operator.vet("./..."), operatorRules()...)
}

func TestDirectiveInYAML(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	head, _, _ := strings.Cut(operator.read(manifestFile), "          args:")
	operator.write(manifestFile, head+indented(snippet(t, "ignore-yaml"), 10))
	wantRules(t, operator.lelint("-unused-directives"), operatorRules()...)

	operator.replace(manifestFile, "lelint:ignore", "")
	wantRules(t, operator.lelint(), "releaseoncancel", "missingflag", "undefinedarg", "operatornameenv")
}

func TestUnusedDirectives(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	operator.write(mainFile, fixedMain(t))
	operator.replace(eventsFile, `os.Getenv("OPERATOR_NAME")`, `os.Getenv("HOSTNAME") //lelint:ignore operatornameenv it once did`)
	operator.replace(manifestFile, "replicas: 2", "replicas: 2 # lelint:ignore electionoff it once was")
	operator.run(exitClean, "lelint")
	operator.run(exitFindings, snippet(t, "unused-directives")).says("no finding of operatornameenv", "no finding of electionoff")
}

func TestExitStatusIsTheSameForEveryFormat(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	for _, format := range []string{"text", "json", "sarif", "github"} {
		command := "lelint -format " + format
		operator.run(exitClean, command+" -fail-on error").says("OPERATOR_NAME is read")
		operator.run(exitFindings, command).says("OPERATOR_NAME is read")
		operator.run(exitFailed, command+" -manifests missing.yaml").says("OPERATOR_NAME is read", "missing.yaml")
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	t.Parallel()
	docs := inCheckout(t, "docs")
	page := docs.read("configuration.md")
	flags := regexp.MustCompile(`(?m)^  -(\S+)`).FindAllStringSubmatch(docs.value("lelint -h"), -1)
	if len(flags) == 0 {
		t.Fatal("lelint -h lists no flags")
	}
	for _, flag := range flags {
		if !regexp.MustCompile("(?m)^\\| `-?" + regexp.QuoteMeta(flag[1]) + "[ `]").MatchString(page) {
			t.Errorf("-%s has no row in the page's tables", flag[1])
		}
	}
}

func indented(text string, spaces int) string {
	return regexp.MustCompile(`(?m)^.`).ReplaceAllString(text, strings.Repeat(" ", spaces)+"$0")
}
