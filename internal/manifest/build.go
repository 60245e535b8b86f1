package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
)

// maxCauseBytes cuts kustomize's messages, which can quote whole objects.
const maxCauseBytes = 300

// goSyntax is noise in kustomize's messages. The addresses also differ from run to run.
var goSyntax = regexp.MustCompile(`&\{0x[^}]*\}|0x[0-9a-f]{8,}|resid\.\w+|\\`)

// builder runs kustomize.
type builder struct {
	loader *loader
	// stages are tried in order, until one builds.
	stages []*stage
}

func newBuilder(l *loader) *builder {
	b := &builder{loader: l, stages: []*stage{newStage(l, bearingKinds), newStage(l, allButDefinitions)}}
	if l.exhaustive {
		slices.Reverse(b.stages)
	}
	return b
}

// A build is the outcome of building one kustomization.
type build struct {
	// objects is nil if it failed, and dirs empty.
	objects *objects
	// dirs are the folders of the kustomizations that went into it.
	dirs []string
	// problems are why it failed, and the resources that it had to do without.
	problems  []*Problem
	isRunaway bool
}

// build builds the kustomization in dir.
func (b *builder) build(dir string) (outcome build) {
	dir, _, err := followLink(b.loader.area, dir)
	if err != nil {
		return build{problems: []*Problem{fileProblem(dir, err)}}
	}
	k := loadKustomization(b.loader, dir)
	if k == nil {
		return build{problems: []*Problem{problemAt(Position{File: dir}, "has no kustomization file")}}
	}
	for _, st := range b.stages {
		s := st.add(k, 0)
		attempt := s.build()
		if attempt.objects != nil || s.isRunaway {
			return attempt
		}
		if st.scope == allButDefinitions { // the other may have failed for want of what it leaves out
			outcome = attempt
		}
	}
	return outcome
}

func (s *staging) build() build {
	b := build{isRunaway: s.isRunaway}
	for _, g := range s.gaps {
		b.problems = append(b.problems, g.problem)
	}
	docs, problem := s.run()
	if problem != nil {
		b.problems = append(b.problems, problem)
		return b
	}
	o := readObjects(s.k.path, docs)
	// What a root builds is no patch, even where a later step fills in the image.
	o.workloads, o.fragments = append(o.workloads, o.fragments...), nil
	o.access.partial = slices.ContainsFunc(s.gaps, func(g gap) bool { return g.mayGrant })
	b.objects, b.dirs = o, s.members
	return b
}

// run returns the objects that can bear on election.
func (s *staging) run() (docs []*node, problem *Problem) {
	if s.problem != nil || len(s.objects) == 0 {
		return nil, s.problem
	}
	built, err := kustomize(s.stagedFS, s.k.dir)
	if err != nil {
		return nil, problemAt(Position{File: s.k.path}, "does not build: %s", shorten(err))
	}
	for _, resource := range built.Resources() {
		if slices.Contains(manifestKinds(), resource.GetKind()) || slices.Contains(supportKinds(), resource.GetKind()) {
			docs = append(docs, s.marks.restore(resource.YNode(), s.k.doc.pos))
		}
	}
	return docs, nil
}

func kustomize(files stagedFS, dir string) (built resmap.ResMap, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize failed: %v", cause)
		}
	}()
	return krusty.MakeKustomizer(&krusty.Options{
		Reorder: krusty.ReorderOptionNone,
		// Many projects build with this, to share patches between overlays.
		LoadRestrictions: types.LoadRestrictionsNone,
		PluginConfig:     types.DisabledPluginConfig(),
	}).Run(files, dir)
}

// shorten keeps the innermost cause, on one line. Kustomize wraps it once for
// each level of inclusion.
func shorten(err error) string {
	const wrapping = "recursed accumulation of path '"
	cause := strings.Join(strings.Fields(goSyntax.ReplaceAllString(err.Error(), "")), " ")
	if i := strings.LastIndex(cause, wrapping); i >= 0 {
		_, cause, _ = strings.Cut(cause[i:], "': ")
	}
	if len(cause) > maxCauseBytes {
		cause = strings.ToValidUTF8(cause[:maxCauseBytes], "") + "…"
	}
	return cause
}
