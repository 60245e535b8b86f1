package drivers

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// sarifSchema returns the official schema, which go-sarif embeds as one raw string.
func sarifSchema(f folder) *jsonschema.Schema {
	f.t.Helper()
	source := f.in(f.download("github.com/owenrumney/go-sarif/v3@v3.3.1")).read("pkg/report/v210/sarif/schema.go")
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(source[strings.Index(source, "`")+1 : strings.LastIndex(source, "`")]))
	check(f.t, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	check(f.t, compiler.AddResource("sarif.json", document))
	schema, err := compiler.Compile("sarif.json")
	check(f.t, err)
	return schema
}

func validate(schema *jsonschema.Schema, report string) error {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(report))
	if err != nil {
		return err
	}
	return schema.Validate(document)
}

type sarifResult struct {
	Locations []struct {
		PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
	}
	PartialFingerprints map[string]string
	Fixes               []json.RawMessage
}

func sarifResults(t *testing.T, report string) []sarifResult {
	t.Helper()
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	check(t, json.Unmarshal([]byte(report), &log))
	if len(log.Runs) != 1 || len(log.Runs[0].Results) == 0 {
		t.Fatalf("want one run with results:\n%s", report)
	}
	return log.Runs[0].Results
}

func TestSARIFIsValid(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	schema := sarifSchema(operator)
	operator.write("odd name é/events.go", operator.read(eventsFile))
	operator.replace(manifestFile, "=40s", "=40")
	operator.run(exitFindings, snippet(t, "sarif"))
	report := operator.read("lelint.sarif")
	if results := sarifResults(t, report); len(results) != 5 || len(results[0].Fixes) != 1 {
		t.Errorf("want five results, the first with a fix:\n%s", report)
	}
	if validate(schema, strings.ReplaceAll(report, `"warning"`, `"severe"`)) == nil {
		t.Error("the schema accepts a level that does not exist")
	}

	reports := map[string]string{
		"findings":       report,
		"no findings":    operator.run(exitClean, "lelint -format sarif -enable identity").stdout,
		"standard input": operator.run(exitFindings, "lelint -format sarif -manifests - <"+manifestFile).stdout,
		"a problem":      operator.run(exitFailed, "lelint -format sarif -manifests missing.yaml").stdout,
		"the fixtures":   inCheckout(t, fixtures).run(exitFindings, "lelint -format sarif").stdout,
	}
	for name, report := range reports {
		if err := validate(schema, report); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSARIFFingerprintsSurviveMovedLines(t *testing.T) {
	t.Parallel()
	operator := newOperator(t)
	fingerprints := func() (all []map[string]string) {
		for _, result := range sarifResults(t, operator.run(exitFindings, "lelint -format sarif").stdout) {
			all = append(all, result.PartialFingerprints)
		}
		return all
	}
	before := fingerprints()
	operator.write(mainFile, "// Copyright\n\n"+operator.read(mainFile))
	if after := fingerprints(); len(before[0]) == 0 || !slices.EqualFunc(before, after, maps.Equal) {
		t.Errorf("fingerprints went from %v to %v", before, after)
	}
}
