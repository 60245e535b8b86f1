package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// changed commits some files, and then writes others over them. An empty text removes a file.
func changed(t *testing.T, before, after files) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	dir := before.write(t)
	for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com commit -qm first"} {
		cmd := exec.CommandContext(t.Context(), "git", strings.Fields(args)...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		must(t, cmd.Run())
	}
	for name, text := range after {
		path := filepath.Join(dir, name)
		if must(t, os.MkdirAll(filepath.Dir(path), 0o755)); text == "" {
			must(t, os.Remove(path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return dir
}

func edited(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestSinceShowsOnlyWhatIsNew(t *testing.T) {
	old := files{"main.go": scaffold, ".gitignore": "/build\n"}
	const clean = "no findings since HEAD (and 2 from before)"
	asLibrary := edited(scaffold, "package main", "package app", "func main", "func Run")
	for name, c := range map[string]struct {
		now            files
		stdout, stderr string
	}{
		"no change":        {nil, "", clean},
		"lines have moved": {files{"main.go": "// A licence.\n\n" + scaffold}, "", clean},
		"a file has moved": {files{"main.go": "", "cmd/op/run.go": scaffold}, "", clean},
		"a package is split off": {
			files{"app/app.go": asLibrary, "main.go": "package main\nimport \"example.com/op/app\"\nfunc main() { app.Run() }\n"}, "", clean,
		},
		"a build's output": {files{"build/main.go": edited(scaffold, "op.example", "Bad")}, "", "no findings since HEAD"},
		"a new mistake":    {files{"name.go": "package main\nimport \"os\"\nvar name = os.Getenv(\"OPERATOR_NAME\")\n"}, "(operatornameenv)", "1 finding since HEAD"},
		"a new program":    {files{"cmd/other/main.go": edited(scaffold, "op.example", "other.example")}, "cmd/other/main.go:15", "2 findings since HEAD (and 2 from before)"},
	} {
		t.Run(name, func(t *testing.T) {
			status := exitClean
			if c.stdout != "" {
				status = exitFindings
			}
			lelint(changed(t, old, c.now), "-since", "HEAD").expect(t, status, c.stdout, c.stderr)
		})
	}
}

func TestSinceFromASubfolder(t *testing.T) {
	dir := changed(t, files{"cmd/op/main.go": scaffold, "cmd/op/op.yaml": workload("replicas: [", "")}, files{"cmd/new/main.go": "package main\n"})
	lelint(filepath.Join(dir, "cmd"), "-since", "HEAD", "-strict").expect(t, 0, "", "(and 2 from before)")
	lelint(filepath.Join(dir, "cmd"), "-since", "HEAD", "./op", "./new").expect(t, 0, "", "(and 2 from before)")
	lelint(filepath.Dir(dir), "-since", "HEAD", "./"+filepath.Base(dir)+"/...").expect(t, 0, "", "(and 2 from before)")
	lelint(dir, "-strict").expect(t, 2, "", "1 place not judged")
}

func TestSinceReadsModulesBesideTheRepository(t *testing.T) {
	dir := changed(t, files{
		"go.mod":           goMod + "replace example.com/names => ../names\nrequire example.com/names v0.0.0\n",
		"main.go":          edited(scaffold, `"op.example.com"`, "names.Lock", `"os"`, `"os"; "example.com/names"`),
		"../names/go.mod":  "module example.com/names\n",
		"../names/lock.go": "package names\nconst Lock = \"Bad_Name\"\n",
	}, nil)
	lelint(dir, "-since", "HEAD", "-enable", "lockname").expect(t, 0, "", "(and 1 from before)")
}

func TestSinceRefusals(t *testing.T) {
	dir := changed(t, files{"main.go": scaffold}, nil)
	lelint(dir, "-since", "nowhere").expect(t, 2, "", "-since nowhere: git knows no such revision")
	lelint(dir, "-since", "HEAD", "-fix").expect(t, 2, "", "neither -fix")
	lelint(dir, "-since", "HEAD", "-manifests", "-").expect(t, 2, "", "standard input")
}

func workload(spec, args string) string {
	return "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: op, namespace: ops}\nspec:\n  " + spec +
		"\n  selector: {matchLabels: {app: op}}\n  template:\n    spec:\n      containers:\n        - name: manager\n          image: example.com/op:v1\n" +
		"          command: [/op]\n          args: [" + args + "]\n"
}

// chart passes a lock's name from its values, and more arguments as they are.
func chart(election string, args ...string) files {
	args = append([]string{`"--leader-elect={{ .Values.leaderElection.enabled }}"`, `"--id={{ .Values.leaderElection.id }}"`}, args...)
	return files{
		"chart/Chart.yaml":        "{apiVersion: v2, name: op, version: 1.0.0}",
		"chart/values.yaml":       "leaderElection: " + election,
		"chart/templates/op.yaml": workload("replicas: 1", strings.Join(args, ", ")),
	}
}

func withMain(others files, text string) files {
	others["main.go"] = text
	return others
}

func TestSinceReadsWhatManifestsNeed(t *testing.T) {
	off := workload("replicas: 2", "")
	for name, repository := range map[string]files{
		"an ignored dependency": {
			".gitignore":                           "/chart/charts\n",
			"chart/Chart.yaml":                     "{apiVersion: v2, name: op, version: 1.0.0, dependencies: [{name: common, version: 1.0.0}]}",
			"chart/templates/op.yaml":              edited(off, "replicas: 2", `replicas: {{ include "common.replicas" . }}`),
			"chart/charts/common/Chart.yaml":       "{apiVersion: v2, name: common, version: 1.0.0, type: library}",
			"chart/charts/common/templates/_r.tpl": `{{ define "common.replicas" }}2{{ end }}`,
		},
		"a picture": {
			"config/kustomization.yaml": "{resources: [op.yaml], replicas: [{name: op, count: 2}], configMapGenerator: [{name: logo, files: [logo.svg]}]}",
			"config/op.yaml":            edited(off, "replicas: 2", "strategy: {type: Recreate}"),
			"config/logo.svg":           "<svg/>",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := changed(t, withMain(repository, scaffold), nil)
			lelint(dir, "-since", "HEAD", "-enable", "electionoff").expect(t, 0, "", "(and 1 from before)")
		})
	}
}

func TestLockChange(t *testing.T) {
	const id, rolls, recreates, elects = `"op.example.com",`, "replicas: 1", "strategy: {type: Recreate}", "--leader-elect"
	with := func(field string) string { return edited(scaffold, id, id+"\n"+field+",") }
	ofType := func(name string) string { return with(`LeaderElectionResourceLock: "` + name + `"`) }
	renamed := edited(scaffold, "op.example.com", "operator.example.com")
	flagged := edited(scaffold, id, "*id,", "\tflag.Parse()", "id := flag.String(\"id\", \"op.example.com\", \"\"); flag.Parse()")
	become := "package main\nimport \"github.com/operator-framework/operator-lib/leader\"\nfunc main() { leader.Become(nil, \"op.example.com\") }\n"
	both := edited(scaffold, `"os"`, `"os"; "github.com/operator-framework/operator-lib/leader"`, "flag.Parse()", `flag.Parse(); leader.Become(nil, "op.example.com")`)
	chosen := edited(scaffold, id, "id,", "\tflag.Parse()", `flag.Parse(); id := ""; if elect { id = "op.example.com" }`)
	code := func(text string) files { return files{"main.go": text} }
	deployed := func(text, spec, args string) files { return files{"main.go": text, "op.yaml": workload(spec, args)} }
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"renamed":           {code(scaffold), code(renamed), `main.go:16:3: error: since HEAD, the lock name was "op.example.com" and is now "operator.example.com"`},
		"renamed and moved": {code(scaffold), files{"main.go": "", "cmd/main.go": renamed}, "cmd/main.go:16:3: error: since HEAD"},
		"another namespace": {code(scaffold), code(with(`LeaderElectionNamespace: "kube-system"`)), `was the pod's own and is now "kube-system"`},
		"another kind":      {code(ofType("configmaps")), code(scaffold), `first release a version that uses "configmapsleases"`},
		"a library's kind": {
			files{"main.go": scaffold, "go.mod": "module example.com/op\nrequire sigs.k8s.io/controller-runtime v0.6.0\n"}, files{"go.mod": goMod}, `was "configmaps" and is now "leases"`,
		},
		"left Become":          {code(become), code(scaffold), "keep both elections for one release"},
		"renamed, and rolling": {deployed(scaffold, rolls, elects), code(renamed), "main.go:16:3: error: since HEAD"},
		"renamed as deployed":  {deployed(flagged, rolls, elects), deployed(flagged, rolls, elects+", --id=other"), "op.yaml:13:34: error: as deployed, since HEAD"},
		"an argument is gone":  {deployed(flagged, rolls, elects+", --id=other"), deployed(flagged, rolls, elects), `was "other" and is now "op.example.com"`},

		"a renamed workload": {
			deployed(flagged, rolls, elects+", --id=a"), files{"op.yaml": edited(workload(rolls, elects+", --id=b"), "name: op,", "name: new,")}, "or stop the old pods before",
		},
		"a chart's value":                {withMain(chart("{enabled: true, id: a}"), flagged), chart("{enabled: true, id: b}"), `was "a" and is now "b"`},
		"a chart that elects on request": {withMain(chart("{enabled: false, id: a}"), flagged), chart("{enabled: false, id: b}"), `was "a" and is now "b"`},
		"a name that a switch chooses":   {deployed(chosen, rolls, elects), code(edited(chosen, "op.example", "new.example")), "main.go:"},

		"the workload has left the lock's namespace": {
			deployed(with(`LeaderElectionNamespace: "ops"`), rolls, elects), files{"op.yaml": edited(workload(rolls, elects), "ops", "other")}, "",
		},
		"a bundle leaves the namespace open": {
			files{"main.go": scaffold, "a/op.yaml": workload(rolls, elects), "b/op.yaml": edited(workload(rolls, elects), ", namespace: ops", "")},
			code(with(`LeaderElectionNamespace: "ops"`)), "",
		},
		"to a combined kind":     {code(ofType("configmaps")), code(ofType("configmapsleases")), ""},
		"from a combined kind":   {code(ofType("configmapsleases")), code(scaffold), ""},
		"became a flag":          {code(scaffold), code(flagged), ""},
		"became unknown":         {code(scaffold), code(edited(scaffold, id, `os.Getenv("LOCK"),`)), ""},
		"beside Become":          {code(become), code(both), ""},
		"then without Become":    {code(both), code(scaffold), ""},
		"recreated":              {deployed(scaffold, rolls, elects), deployed(renamed, recreates, elects), ""},
		"deployed with it off":   {deployed(scaffold, rolls, ""), code(renamed), ""},
		"the default is not run": {deployed(flagged, rolls, elects+", --id=own"), code(edited(flagged, "op.example", "new.example")), ""},
		"its namespace by name":  {deployed(scaffold, rolls, elects), code(with(`LeaderElectionNamespace: "ops"`)), ""},
		"ignored":                {code(scaffold), code(edited(renamed, `.com",`, `.com", //lelint:ignore lockchange never released`)), ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := lelint(changed(t, c.before, c.after), "-since", "HEAD", "-enable", "lockchange")
			if c.want == "" {
				r.expect(t, 0, "", "no findings")
			} else {
				r.expect(t, 1, c.want, ": 1 finding since")
			}
		})
	}
}
