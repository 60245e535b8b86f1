package recipe

import (
	"slices"
	"strings"
	"testing"
)

// shown returns the words of a process with | between them, or "stuck".
func shown(p Process) string {
	if p.Stuck {
		return "stuck"
	}
	return strings.ReplaceAll(strings.Join(append([]string{p.Binary}, texts(p.Args)...), "|"), Unknown, "?")
}

func TestAnImageCompletesAContainer(t *testing.T) {
	const both = "ENTRYPOINT [\"/a\", \"run\"]\nCMD [\"--x\"]"
	for _, test := range []struct{ dockerfile, command, args, want string }{
		{both, "", "", "/a|run|--x"},
		{both, "", "--y", "/a|run|--y"},
		{both, "/b", "", "/b"},
		{"ENTRYPOINT /a run", "", "--y", "/a|run"},
		{"CMD [\"/a\"]", "", "/b --y", "/b|--y"},
		{"CMD [\"/a\"]", "", "run --y", "|run|--y"},
		{"CMD [\"--x\"]\nFROM base\nENTRYPOINT [\"/a\"]", "", "", "/a"},
		{"ENTRYPOINT [\"tini\", \"--\"]", "", "a --y", "a|--y"},
		{"ENV A=/a\nCOPY hack /bin/\nENTRYPOINT [\"/bin/start\"]", "", "--y", "/a|--y"},
		{"COPY hack/*.sh /\nENTRYPOINT [\"/pass.sh\"]\nCMD [\"/a\", \"--x\"]", "", "", "/a|--x"},
		{"ENTRYPOINT [\"/missing.sh\"]", "", "", "stuck"},
	} {
		book := files{
			"Dockerfile": "FROM scratch AS base\n" + test.dockerfile,
			"hack/start": "#!/usr/bin/env bash\nif ! whoami; then echo x >> /etc/passwd; fi\nexec ${A} $@", "hack/pass.sh": "exec \"$@\"",
		}.read()
		got := shown(Start(book.Images[len(book.Images)-1], Container{Command: strings.Fields(test.command), Args: strings.Fields(test.args)}))
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestWrappers(t *testing.T) {
	for command, want := range map[string]string{
		"/tini -g -p TERM -- /a --x":            "/a|--x",
		"dumb-init --rewrite 15:3 env A=b /a -": "/a|-",
		"/go-runner --log-file=/log /a":         "/a",
		"gosu nobody /a":                        "/a",
		"env -i /a":                             "stuck",
		"tini":                                  "stuck",
		"bash /start":                           "stuck",
		"bash -euo pipefail -c /a":              "/a",
		`sh -c "$@" name /a --x`:                "/a|--x",
	} {
		if got := shown(Start(nil, Container{Command: strings.Fields(command)})); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestScripts(t *testing.T) {
	for script, want := range map[string]string{
		"exec /a --x='b c' \\\n  \"--y=$ONE\" $TWO":   "/a|--x=b c|--y=1|--p|--q",
		"set -eu; cd /tmp && N=2; /a --n=$N 2>&1":     "/a|--n=2",
		"/a --n=${UNSET:-3} $UNSET --h=$HOSTNAME":     "/a|--n=3|--h=?",
		"/a $(cat flags) --x=`date`":                  "/a|?|--x=?",
		"if [ -f x ]; then ONE=2; fi; /a --n=$ONE":    "/a|--n=?",
		". /env; /a --n=$ONE $UNSET":                  "/a|--n=?|?",
		"if [ -f x ]; then exec /b; fi; exec /a":      "stuck",
		"[ -f x ] && /a":                              "stuck",
		"set -- --x; exec /a \"$@\"":                  "stuck",
		"/a & wait":                                   "stuck",
		"/a | tee log":                                "stuck",
		"run() { /a; }; run":                          "stuck",
		"$(which a)":                                  "stuck",
		"/a 'open":                                    "stuck",
		strings.Repeat("(", 2*maxNesting) + "/a deep": "stuck",
	} {
		c := Container{Command: []string{"/bin/sh", "-c", script}, Env: map[string]string{"ONE": "1", "TWO": "--p --q"}}
		if got := shown(Start(nil, c)); got != want {
			t.Errorf("%.60s: got %q, want %q", script, got, want)
		}
	}
}

func TestAScriptHandsOnWhatItExports(t *testing.T) {
	p := Start(nil, Container{Command: []string{"sh", "-c", "export A=1; B=2; C=3; D=4 /a"}, Env: map[string]string{"C": "0"}})
	if _, hasB := p.Env["B"]; hasB || p.Env["A"] != "1" || p.Env["C"] != "3" || p.Env["D"] != "4" || p.OpenEnv {
		t.Errorf("got %+v", p)
	}
	if !Start(nil, Container{Command: []string{"sh", "-c", "export $(cat env); /a"}}).OpenEnv {
		t.Error("the variables of a file are taken to be known")
	}
}

func TestWordsRememberWhereTheyAreWritten(t *testing.T) {
	got := Start(nil, Container{Command: []string{"sh", "-c", `/a --x "$@"`, "name"}, Args: []string{"--y"}}).Args
	if want := []Word{{"--x", 2, true}, {"--y", 4, false}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
