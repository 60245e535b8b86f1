package manifest

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/lelint/lelint/internal/confine"
)

// remoteReference matches at least all that kustomize would download or clone.
var remoteReference = regexp.MustCompile(`^(git::|https?:|[a-z][a-z0-9+.-]*://|github\.com[/:]|[a-z][a-z0-9-]*@[^/:]*[/:])`)

// kustomization is a kustomization file as it is written.
type kustomization struct {
	area      confine.Area
	dir, path string
	realDir   string // without links
	file      *file
	doc       *node // nil if the file is empty or could not be parsed
}

// findKustomization returns the kustomization file of a directory, or "".
func findKustomization(area confine.Area, dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		path := filepath.Join(dir, name)
		if _, info, err := followLink(area, path); err == nil && info.Mode().IsRegular() || errors.Is(err, confine.ErrOutside) {
			return path
		}
	}
	return ""
}

// loadKustomization returns nil if the directory has none.
func loadKustomization(l *loader, dir string) *kustomization {
	path := findKustomization(l.area, dir)
	if path == "" {
		return nil
	}
	k := &kustomization{area: l.area, dir: dir, path: path, file: l.load(path)}
	k.realDir, _ = filepath.EvalSymlinks(dir) // a file has just been found there
	if len(k.file.docs) > 0 {
		k.doc = k.file.docs[0]
	}
	return k
}

func (k *kustomization) isComponent() bool {
	return k.doc.fieldLike("kind").str() == "Component"
}

func (k *kustomization) includeReferences() []*node {
	return scalars(k.doc.fieldsLike("resources", "bases", "components")...)
}

// isNamedAside reports whether a reference, or the kustomization that has it, is named for what cannot bear on election.
func (k *kustomization) isNamedAside(reference string) bool {
	return namedAside.MatchString(filepath.Join(filepath.Base(k.dir), reference))
}

// join returns the path that a reference in the kustomization spells.
func (k *kustomization) join(reference string) string {
	if filepath.IsAbs(reference) {
		return filepath.Clean(reference)
	}
	return filepath.Join(k.dir, reference)
}

// resolve finds the local directory or regular file that a reference names.
func (k *kustomization) resolve(reference Text) (path string, isDir bool, problem *Problem) {
	if problem := refuseRemote(reference); problem != nil {
		return "", false, problem
	}
	path, info, err := followLink(k.area, k.join(reference.Value))
	switch {
	case err != nil:
		return "", false, problemAt(reference.Pos, "cannot read %s: %s", reference.Value, withoutPath(err))
	case !info.IsDir() && !info.Mode().IsRegular():
		return "", false, problemAt(reference.Pos, "cannot read %s: not a regular file", reference.Value)
	}
	return path, info.IsDir(), nil
}

func refuseRemote(reference Text) *Problem {
	if remoteReference.MatchString(strings.ToLower(reference.Value)) {
		return problemAt(reference.Pos, "%s is remote, and nothing is downloaded", reference.Value)
	}
	return nil
}
