package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	stage       *stage
	withSchemas func() *stage
}

func newBuilder(l *loader) *builder {
	return &builder{
		stage:       newStage(l),
		withSchemas: sync.OnceValue(func() *stage { return newStage(newLoader(l.area, l.sources, true)) }),
	}
}

// build returns the objects of the kustomization in dir.
func (b *builder) build(dir string) (*objects, *Problem) {
	dir, _, err := followLink(b.stage.loader.area, dir)
	if err != nil {
		return nil, fileProblem(dir, err)
	}
	k := loadKustomization(b.stage.loader, dir)
	if k == nil {
		return nil, problemAt(Position{File: dir}, "has no kustomization file")
	}
	s := b.stage.add(k, 0)
	if s.problem == nil && s.usesSchemas {
		s = b.withSchemas().add(k, 0)
	}
	if s.problem != nil {
		return nil, s.problem
	}
	built, err := kustomize(s.stagedFS, dir)
	if err != nil {
		return nil, problemAt(Position{File: k.path}, "does not build: %s", shorten(err))
	}
	var docs []*node
	for _, resource := range built.Resources() {
		if slices.Contains(manifestKinds(), resource.GetKind()) || slices.Contains(supportKinds(), resource.GetKind()) {
			docs = append(docs, s.marks.restore(resource.YNode(), k.doc.pos))
		}
	}
	o := readObjects(k.path, docs)
	// What a root builds is no patch, even where a later step fills in the image.
	o.workloads, o.fragments = append(o.workloads, o.fragments...), nil
	return o, nil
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
