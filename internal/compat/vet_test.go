package compat_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestVetTool(t *testing.T) {
	tool := filepath.Join(t.TempDir(), "lelint.exe") // Windows needs the suffix, and nothing else minds it
	if built := execute(t, ".", "go", "build", "-buildvcs=false", "-o", tool, "../../cmd/lelint"); built.status != 0 {
		t.Fatal(built.stderr)
	}
	p := unpack(t, "shop")

	t.Run("flags", func(t *testing.T) { checkVetFlags(t, execute(t, p.dir, tool, "-flags")) })
	t.Run("version", func(t *testing.T) { execute(t, p.dir, tool, "-V=full").expect(t, 0, " version ") })
	t.Run("still the command", func(t *testing.T) { execute(t, p.dir, tool, "./...").expect(t, 1, "(lockname)") })
	t.Run("settings", func(t *testing.T) {
		c := everySetting()
		args := append([]string{"vet", "-vettool=" + tool}, strings.Fields(c.flags+" ./...")...)
		out := execute(t, p.dir, "go", args...)
		out.expect(t, 1, "")
		var found []string
		for _, match := range regexp.MustCompile(`(?m)^(.+\.go):\d+:\d+: (\w+): `).FindAllStringSubmatch(out.stderr, -1) {
			found = append(found, findingLabel(match[1], match[2]))
		}
		c.checkDiagnostics(t, found)
	})
}

// checkVetFlags reads the list from which the go command learns what it may pass on.
func checkVetFlags(t *testing.T, out output) {
	var flags []struct {
		Name string
		Bool bool
	}
	out.decode(t, &flags)
	isSwitch := map[string]bool{}
	for _, flag := range flags {
		isSwitch[flag.Name] = flag.Bool
	}
	switches := strings.Fields(settingSwitches + " V all diff flags json source v")
	for rule := range releasedSourceRules() {
		switches = append(switches, rule)
	}
	for _, name := range switches {
		if !isSwitch[name] {
			t.Errorf("-%s is gone, or needs a value", name)
		}
	}
	for name := range strings.FieldsSeq(settingValueFlags + " c tags") {
		if takesNone, listed := isSwitch[name]; !listed || takesNone {
			t.Errorf("-%s is gone, or takes no value", name)
		}
	}
}

func execute(t *testing.T, dir, program string, args ...string) output {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return output{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}
