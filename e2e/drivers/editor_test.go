package drivers

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/lelint/lelint/e2e/internal/harness"
)

func TestVim(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	operator.replace(manifestFile, "=40s", "=40")
	operator.write("../vimrc", snippet(t, "vimrc"))
	const list = `call writefile(map(getqflist(), {_, e -> bufname(e.bufnr) . " " . e.lnum . " " . e.type . " " . e.text}), "../list")`
	operator.run(exitClean, "vim -N -es -i NONE -u ../vimrc -c 'silent make!' -c '"+list+"' -c 'qall!' </dev/null")
	entries := strings.Split(strings.TrimSpace(operator.read("../list")), "\n")
	if len(entries) != 4 || !strings.HasPrefix(entries[0], mainFile+" 22 w LeaderElectionReleaseOnCancel") || !strings.Contains(operator.read("../list"), manifestFile) {
		t.Errorf("the quickfix list is\n%s", strings.Join(entries, "\n"))
	}
}

// The schema and the command must agree on which files are right.
func TestConfigurationSchema(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(harness.Root(t), "docs", "lelint.schema.json"))
	check(t, err)
	operator := newOperator(t)
	for text, isRight := range map[string]bool{
		snippet(t, "config-file"): true,
		"":                        true,
		"{durations: {max-failover: 1m30s}, programs: {other: none}, helm: {set: [a=b]}}": true,

		"disable: lockname":              false,
		"disable: [lockid]":              false,
		"severity: {missingflag: fatal}": false,
		"durations: {min-outage: 60}":    false,
		"missingflag: {requires: [id]}":  false,
	} {
		var document any
		check(t, yaml.Unmarshal([]byte(text), &document))
		asJSON, err := json.Marshal(document)
		check(t, err)
		operator.write(".lelint.yml", text)
		_, status := operator.try("lelint")
		if err := validate(schema, string(asJSON)); (err == nil) != isRight || (status != exitFailed) != isRight {
			t.Errorf("%s: exit status %d, and the schema says %v", text, status, err)
		}
	}
}
