package manifest

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
)

// maxCauseBytes cuts kustomize's messages, which can quote whole objects.
const maxCauseBytes = 300

// builder runs kustomize.
type builder struct {
	stage      *stage
	unabridged func() *stage
}

func newBuilder(l *loader) *builder {
	return &builder{
		stage:      newStage(l),
		unabridged: sync.OnceValue(func() *stage { return newStage(newLoader(l.sources, true)) }),
	}
}

// build returns the objects of the kustomization in dir.
func (b *builder) build(dir string) (*objects, *Problem) {
	o, problem, abridged := b.stage.build(dir)
	if problem != nil && abridged {
		// A patch may reach into a schema that was left out.
		o, problem, _ = b.unabridged().build(dir)
	}
	return o, problem
}

func (st *stage) build(dir string) (o *objects, problem *Problem, abridged bool) {
	dir, _, err := followLink(dir)
	if err != nil {
		return nil, fileProblem(dir, err), false
	}
	k := loadKustomization(st.loader, dir)
	if k == nil {
		return nil, problemAt(Position{File: dir}, "has no kustomization file"), false
	}
	s := st.add(k, 0)
	if s.problem != nil {
		return nil, s.problem, false
	}
	built, err := kustomize(st.stagedFS, dir)
	if err != nil {
		return nil, problemAt(Position{File: k.path}, "does not build: %s", shorten(err)), s.abridged
	}
	var docs []*node
	for _, resource := range built.Resources() {
		if slices.Contains(manifestKinds(), resource.GetKind()) {
			docs = append(docs, st.marks.restore(resource.YNode(), k.doc.pos))
		}
	}
	o = readObjects(k.path, docs)
	// What a root builds is no patch, even where a later step fills in the image.
	o.workloads, o.fragments = append(o.workloads, o.fragments...), nil
	return o, nil, false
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
	cause := strings.Join(strings.Fields(err.Error()), " ")
	if i := strings.LastIndex(cause, wrapping); i >= 0 {
		_, cause, _ = strings.Cut(cause[i:], "': ")
	}
	if len(cause) > maxCauseBytes {
		cause = strings.ToValidUTF8(cause[:maxCauseBytes], "") + "…"
	}
	return cause
}
