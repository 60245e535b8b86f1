package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type fixtureLine struct {
	File string
	Line int
}

func (l fixtureLine) String() string { return fmt.Sprintf("%s:%d", l.File, l.Line) }

type fixtureComment struct {
	at   fixtureLine
	text string
}

// comments returns, in file order, what follows the keyword in each Go or YAML comment that starts with it.
func (f fixture) comments(keyword string) []fixtureComment {
	comment := regexp.MustCompile(`(?://|#) ` + keyword + ` (.*)`)
	var all []fixtureComment
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if path.Ext(name) == goldenSuffix {
			continue
		}
		for i, line := range strings.Split(f.files[name], "\n") {
			if match := comment.FindStringSubmatch(line); match != nil {
				all = append(all, fixtureComment{fixtureLine{name, i + 1}, match[1]})
			}
		}
	}
	return all
}

type fixtureFinding struct {
	File, Rule, Message string
	Line, Column        int
	Fixable             bool
}

func (f fixtureFinding) text() string { return f.Rule + ": " + f.Message }

func (f fixture) lint(t *testing.T) []fixtureFinding {
	t.Helper()
	out := f.run(t, "-format=json")
	var report struct{ Findings []fixtureFinding }
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil {
		t.Fatalf("%v in:\n%s", err, out.stdout)
	}
	for i, found := range report.Findings {
		if found.File == "<stdin>" {
			report.Findings[i].File = f.stdin
		}
	}
	if (out.status == 1) != (len(report.Findings) > 0) {
		t.Errorf("exit status %d with %d findings", out.status, len(report.Findings))
	}
	for _, pattern := range f.stderr {
		if !regexp.MustCompile(pattern).MatchString(out.stderr) {
			t.Errorf("standard error does not match %q:\n%s", pattern, out.stderr)
		}
	}
	return report.Findings
}

// checkFindings pairs each pattern of a want comment with one finding on its line.
func (f fixture) checkFindings(t *testing.T, findings []fixtureFinding) {
	for _, found := range findings {
		if _, hasGolden := f.files[found.File+goldenSuffix]; found.Fixable && !hasGolden {
			t.Errorf("%s:%d: %s offers a fix, and the file has no golden", found.File, found.Line, found.Rule)
		}
		for _, pattern := range f.never {
			if regexp.MustCompile(pattern).MatchString(found.text()) {
				t.Errorf("%s:%d: %q matches %s", found.File, found.Line, pattern, found.text())
			}
		}
	}
	for _, want := range f.comments("want") {
		for _, pattern := range wantedPatterns(t, want) {
			i := slices.IndexFunc(findings, func(found fixtureFinding) bool {
				return fixtureLine{found.File, found.Line} == want.at && pattern.MatchString(found.text())
			})
			if i < 0 {
				t.Errorf("%s: no finding matches %q", want.at, pattern)
				continue
			}
			findings = slices.Delete(findings, i, i+1)
		}
	}
	for _, found := range findings {
		t.Errorf("%s:%d: unexpected %s", found.File, found.Line, found.text())
	}
}

func wantedPatterns(t *testing.T, want fixtureComment) []*regexp.Regexp {
	var patterns []*regexp.Regexp
	for rest := want.text; rest != ""; {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			t.Fatalf("%s: %q is not a list of Go strings", want.at, want.text)
		}
		source, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		pattern, err := regexp.Compile(source)
		if err != nil {
			t.Fatalf("%s: %v", want.at, err)
		}
		patterns = append(patterns, pattern)
		rest = strings.TrimSpace(rest[len(quoted):])
	}
	return patterns
}

type fixtureSite struct {
	File, API string
	Line      int
	Settings  map[string][]struct {
		Kind, Name string
		Value      *string
	}
	Deployments []struct{ File, Workload string }
}

func (f fixture) explain(t *testing.T) []fixtureSite {
	t.Helper()
	out := f.run(t, "explain", "-format=json")
	var report struct{ Sites []fixtureSite }
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil {
		t.Fatalf("%v in:\n%s", err, out.stdout)
	}
	return report.Sites
}

// describe spells a setting's origins as an origin comment does.
func (s fixtureSite) describe(setting string) []string {
	if setting == "api" {
		return []string{s.API}
	}
	var origins []string
	for _, origin := range s.Settings[setting] {
		text := strings.TrimSpace(origin.Kind + " " + origin.Name)
		if origin.Value != nil {
			text += " " + strconv.Quote(*origin.Value)
		}
		origins = append(origins, text)
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

func (f fixture) pinsOrigins() bool { return len(f.comments("origin")) > 0 }

// checkOrigins holds each origin comment against the next site in its file.
func (f fixture) checkOrigins(t *testing.T) {
	sites := f.explain(t)
	pinned := make([]bool, len(sites))
	for _, comment := range f.comments("origin") {
		i := slices.IndexFunc(sites, func(site fixtureSite) bool {
			return site.File == comment.at.File && site.Line >= comment.at.Line
		})
		if i < 0 {
			t.Errorf("%s: no site follows", comment.at)
			continue
		}
		pinned[i] = true
		setting, list, _ := strings.Cut(comment.text, ": ")
		want := slices.Sorted(strings.SplitSeq(list, "; "))
		if got := sites[i].describe(setting); !slices.Equal(got, want) {
			t.Errorf("%s: %s is %s, want %s", comment.at, setting, strings.Join(got, "; "), list)
		}
	}
	for i, site := range sites {
		if !pinned[i] {
			t.Errorf("%s:%d: a site that no origin comment expects", site.File, site.Line)
		}
	}
}
