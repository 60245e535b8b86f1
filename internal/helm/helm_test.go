package helm

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/engine"
)

const metadata = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"

// files are those of a chart in the folder c. It has a Chart.yaml unless they replace it.
type files map[string]string

func (f files) load(t *testing.T) *Chart {
	t.Helper()
	fsys := fstest.MapFS{"c/Chart.yaml": {Data: []byte(metadata)}}
	for name, text := range f {
		fsys[strings.TrimPrefix("c/"+name, "c/../")] = &fstest.MapFile{Data: []byte(text)}
	}
	c, err := Load(fsys, "c")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func text(r *Release) string {
	var all []string
	for _, o := range r.Outputs {
		all = append(all, o.Text)
	}
	return strings.Join(all, "|")
}

func TestTracingChangesNoOutput(t *testing.T) {
	const values = "a: {b: 1, c: [x, y]}\nt: '{{ .Values.a.b }}-{{ range .Values.a.c }}{{ . }}{{ end }}'\nnone: null\n"
	const helpers = `{{ define "pair" }}{{ .k }}={{ .v }}{{ end }}{{ define "empty" }} {{ end }}`
	for _, template := range []string{
		`{{ .Values.missing }}|{{ .Values.none }}|{{ (.Values.missing).deep }}|{{ 1.5 }}|{{ .Values.a }}`,
		`{ {{- .Values.a.b -}} } {{/* note */}}{{ "{{" }}`,
		`{{ range $i, $v := .Values.a.c }}{{ if eq $i 0 }}{{ continue }}{{ end }}{{ $v }}{{ else }}none{{ end }}{{ range 3 }}.{{ end }}`,
		`{{ $x := 1 }}{{ if .Values.none }}a{{ else if .Values.a }}{{ $x = 2 }}{{ else }}c{{ end }}{{ $x }}`,
		`{{ with .Values.none }}a{{ else with .Values.a }}{{ .b }}{{ end }}`,
		`{{ include "pair" (dict "k" "a" "v" 1) | quote }}{{ template "pair" dict "k" "b" "v" 2 }}[{{ template "empty" }}]`,
		`{{ tpl .Values.t . }} {{ . | tpl "{{ .Chart.Name }}" }} {{ include (print .Template.BasePath "/_part.tpl") . }}`,
		`{{ $_ := set .Values.a "d" 4 }}{{ toYaml .Values.a | nindent 2 }}{{ until 3 }}{{ until -2 }}{{ seq 1 3 }}{{ repeat 2 "ab" | replace "b" "c" }}`,
		`{{ .Capabilities.APIVersions.Has "apps/v1" }} {{ .Release.Name }} {{ index .Values "a" "c" 1 }} {{ .Files.Get "data.txt" }}`,
	} {
		chart := files{"values.yaml": values, "data.txt": "data", "templates/_part.tpl": helpers + "part", "templates/a.yaml": template}
		buffered := []*archive.BufferedFile{{Name: "Chart.yaml", Data: []byte(metadata)}}
		for name, text := range chart {
			buffered = append(buffered, &archive.BufferedFile{Name: name, Data: []byte(text)})
		}
		plain, err := loader.LoadFiles(buffered)
		if err != nil {
			t.Fatal(err)
		}
		top, err := commonutil.ToRenderValues(plain, nil, common.ReleaseOptions{Name: ReleaseName}, nil)
		if err != nil {
			t.Fatal(err)
		}
		want, err := engine.Render(plain, top)
		if got := chart.load(t).Render(); err != nil || text(got) != want["shop/templates/a.yaml"] {
			t.Errorf("%s:\ngot  %q %v\nwant %q %v", template, text(got), got.Failures, want["shop/templates/a.yaml"], err)
		}
	}
}

func TestWhatIsNotKnown(t *testing.T) {
	for template, want := range map[string]string{
		`a: {{ required "set it" .Values.x }}`:                                         "a: " + Unknown,
		`a: {{ include "common.name" . | trunc 63 }}`:                                  "a: " + Unknown,
		`a: {{ randAlphaNum 8 }} {{ (genCA "x" 1).Cert }} {{ now | date "2006" }}`:     "a: " + strings.TrimSpace(strings.Repeat(Unknown+" ", 3)),
		`{{ $s := lookup "v1" "Secret" "" "s" }}a: {{ $s.name | default "fallback" }}`: "a: " + Unknown,
		`{{ fail "refused" }}a: {{ keys (dict "b" 1 "a" 1 "c" 1) }}`:                   "a: [a b c]",
		"args:{{ include \"common.args\" . | nindent 2 }}":                             "args:\n  - " + Unknown,
		"labels:\n  a: b{{ include \"common.labels\" . | nindent 2 }}":                 "labels:\n  a: b\n  " + Unknown + ": " + Unknown,
	} {
		if got := (files{"templates/a.yaml": template}).load(t).Render(); text(got) != want {
			t.Errorf("%s: got %q %v, want %q", template, text(got), got.Failures, want)
		}
	}
}

func TestRightsThatTheClusterDecidesAreDoubtful(t *testing.T) {
	for kind, want := range map[string]bool{"Role": true, "Secret": false} {
		chart := files{"templates/a.yaml": `a: b{{ if lookup "v1" "Namespace" "" "x" }}kind: ` + kind + `{{ end }}`}
		if got := chart.load(t).Render().Outputs[0].Doubtful; got != want {
			t.Errorf("%s: got %t", kind, got)
		}
	}
}

func TestAFailureHidesNoOtherTemplate(t *testing.T) {
	r := files{
		"Chart.yaml":       "name: shop\nversion: {{ VERSION }}\nappVersion: @APP@\ndependencies:\n- {name: gone, version: 1.x, repository: 'https://example.com'}\n",
		"templates/a.yaml": "a\n{{ .Values.x.y }}",
		"templates/b.yaml": "b",
		"templates/c.yaml": "c\n\n{{ if }}",
		"templates/d.yaml": "{{ nosuchfunction }}",
	}.load(t).Render()
	var failures []string
	for _, f := range r.Failures {
		failures = append(failures, fmt.Sprintf("%s:%d: %s", f.Pos.File, f.Pos.Line, f.Cause))
	}
	slices.Sort(failures)
	want := []string{
		"c/templates/a.yaml:2: nil pointer evaluating interface {}.y", "c/templates/c.yaml:3: missing value for if", `c/templates/d.yaml:0: function "nosuchfunction" not defined`,
	}
	if text(r) != "b" || !slices.Equal(failures, want) {
		t.Errorf("got %q and %q", text(r), failures)
	}
}

func TestSubcharts(t *testing.T) {
	c := files{
		"Chart.yaml":                   metadata + "dependencies:\n- {name: near, alias: renamed, version: 9.9.9}\n- {name: far, repository: 'file://../far'}\n",
		"values.yaml":                  "renamed: {v: outer}",
		"charts/near/Chart.yaml":       "name: near\nversion: 1.0.0",
		"charts/near/values.yaml":      "v: inner\nw: own",
		"charts/near/templates/a.yaml": "{{ .Values.v }} {{ .Values.w }}",
		"../far/Chart.yaml":            "name: far\nversion: 1.0.0",
		"../far/templates/a.yaml":      "far",
	}.load(t)
	r := c.Render()
	if got := text(r); got != "outer own|far" {
		t.Fatalf("got %q %v", got, r.Failures)
	}
	if got, want := r.Outputs[0].Origin(1, 7, "own"), (Position{"c/charts/near/values.yaml", 2, 4}); got.ValuePos != want || got.Value != "renamed.w" {
		t.Errorf("got %+v", got)
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	save := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	r := files{"Chart.yaml": save(metadata), "values.yaml": save("---\na: 1\n"), "templates/a.yaml": save("x: y\nb: {{ .Values.a }}\n")}.load(t).Render()
	if got := text(r); got != "x: y\nb: 1\n" || r.Outputs[0].Origin(2, 4, "1").ValuePos.Line != 2 {
		t.Errorf("got %q", got)
	}
}

func TestOrigins(t *testing.T) {
	o := files{
		"values.yaml":         "lease: 5s\nelect: true\nextra:\n- --one\n- --two\nrules:\n- verbs: [get]\n- verbs: [get]\n",
		"templates/_args.tpl": "{{ define \"args\" -}}\n- --first\n- --lease={{ .Values.lease }}\n{{- end }}",
		"templates/a.yaml": `args:
  {{- include "args" . | nindent 2 }}
  {{- if .Values.elect }}
  - --elect
  {{- end }}
  {{- range .Values.extra }}
  - {{ . | quote }}
  {{- end }}
  {{- with $l := .Values.lease }}
  - {{ printf "--again=%s" $l }}
  {{- end }}
rules: {{ toYaml .Values.rules | nindent 2 }}`,
	}.load(t).Render().Outputs[0]
	lines := strings.Split(o.Text, "\n")
	for _, c := range []struct {
		line         int
		scalar, want string
	}{
		{2, "--first", "c/templates/_args.tpl:2:3  :0"},
		{3, "--lease=5s", "c/templates/_args.tpl:3:3 lease c/values.yaml:1"},
		{4, "--elect", "c/templates/a.yaml:4:5 elect :0"},
		{6, "--two", "c/values.yaml:5:3 extra c/values.yaml:5"},
		{7, "--again=5s", "c/templates/a.yaml:10:5 lease c/values.yaml:1"},
		{11, "verbs", "c/values.yaml:8:3 rules c/values.yaml:7"},
	} {
		at := o.Origin(c.line, strings.Index(lines[c.line-1], c.scalar)+1, c.scalar)
		if got := fmt.Sprintf("%s:%d:%d %s %s:%d", at.Pos.File, at.Pos.Line, at.Pos.Column, at.Value, at.ValuePos.File, at.ValuePos.Line); got != c.want {
			t.Errorf("%s: got %q, want %q", c.scalar, got, c.want)
		}
	}
}

func TestVariants(t *testing.T) {
	const replicas = "kind: Deployment\nreplicas: {{ .Values.count }}\n"
	for name, c := range map[string]struct {
		chart files
		want  []string
	}{
		"nothing bears on election": {files{"values.yaml": "debug: false", "templates/a.yaml": "kind: Deployment\n{{ if .Values.debug }}- --selector{{ end }}"}, nil},
		"replicas and a switch": {
			files{"values.yaml": "count: 1\nelect: false", "templates/a.yaml": replicas + "- --leader-elect={{ .Values.elect }}"},
			[]string{"[count=2]", "[elect=true]", "[elect=true count=2]"},
		},
		"a branch in a branch": {
			files{"values.yaml": "kind: Job\nha: {}", "templates/a.yaml": `{{ if eq .Values.kind "Deployment" }}kind: Deployment
				{{ with .Values.ha.lease }}- --lease={{ . }}{{ end }}{{ end }}`},
			[]string{"[kind=Deployment]", "[kind=Deployment ha.lease set]"},
		},
		"refused by fail":       {files{"values.yaml": "count: 1", "templates/a.yaml": replicas, "templates/b.yaml": `{{ if gt (int .Values.count) 1 }}{{ fail "no" }}{{ end }}`}, nil},
		"refused by the schema": {files{"values.yaml": "count: 1", "templates/a.yaml": replicas, "values.schema.json": `{"properties": {"count": {"maximum": 1}}}`}, nil},
		"a schema that refers to another": {
			files{"values.yaml": "count: 1", "templates/a.yaml": replicas, "values.schema.json": `{"$ref": "other.json"}`}, []string{"[count=2]"},
		},
		"the chart's own tests": {
			files{"ci/a-values.yaml": "arg: a", "ci/same-values.yaml": "other: b", "templates/a.yaml": "kind: Deployment\n{{ .Values.arg }}"}, []string{"c/ci/a-values.yaml[]"},
		},
	} {
		chart := c.chart.load(t)
		var got []string
		for _, v := range chart.Variants(chart.Render(), func(text string) bool { return strings.Contains(text, "kind: Deployment") }) {
			got = append(got, fmt.Sprint(v.ValuesFile, v.Set))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRunawayTemplatesMeetALimit(t *testing.T) {
	for _, template := range []string{
		`{{ range 1000000000000 }}{{ end }}`,
		`{{ until 1000000000000 }}`,
		`{{ seq 1000000000000 }}`,
		`{{ repeat 1000000000000 "x" }}`,
		`{{ nindent 1000000000000 "x" }}`,
		`{{ $s := repeat 10000 "x" }}{{ $s | replace "x" $s | replace "x" $s }}`,
		`{{ $s := "x" }}{{ range 60 }}{{ $s = print $s $s }}{{ end }}`,
		`{{ $l := list 1 }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l }}`,
		`{{ $_ := set .Values "self" .Values }}{{ .Values }}`,
		`{{ define "a" }}{{ include "a" . }}{{ include "a" . }}{{ end }}{{ include "a" . }}`,
		`{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`,
		`{{ tpl "{{ range 1000000000000 }}{{ end }}" . }}`,
	} {
		r := files{"templates/a.yaml": template}.load(t).Render()
		if len(r.Failures) != 1 || !strings.Contains(r.Failures[0].Cause, "past the limit of") || r.Failures[0].Pos.File != "c/templates/a.yaml" {
			t.Errorf("%s: got %+v", template, r.Failures)
		}
	}
}
