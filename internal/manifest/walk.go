package manifest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/lelint/lelint/internal/helm"
)

// tree lists the files of a directory tree that may be manifests.
type tree struct {
	skip func(path string) bool

	dirs     []directory
	charts   []string // outer ones first
	problems []Problem
}

type directory struct {
	path          string
	kustomization bool // the directory has one
	files         []string
}

func (t *tree) walk(path string) {
	entries, err := os.ReadDir(path)
	if err != nil {
		t.problems = append(t.problems, *fileProblem(path, err))
		return
	}
	isChart := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return helm.IsChartFile(e.Name()) })
	if isChart {
		t.charts = append(t.charts, path)
	}
	dir := directory{path: path}
	for _, entry := range entries {
		name := entry.Name()
		if !t.wants(entry) {
			continue
		}
		child := filepath.Join(path, name)
		switch {
		case t.skip != nil && t.skip(child):
		case isChart && name == "templates":
		case entry.IsDir():
			t.walk(child)
		case isKustomizationName(name):
			dir.kustomization = true
		default:
			// Links to directories are not followed, so there are no loops.
			if target, info, err := followLink(child); err == nil && info.Mode().IsRegular() {
				dir.files = append(dir.files, target)
			}
		}
	}
	if dir.kustomization || len(dir.files) > 0 {
		t.dirs = append(t.dirs, dir)
	}
}

func (t *tree) wants(entry fs.DirEntry) bool {
	name := entry.Name()
	switch {
	case strings.HasPrefix(name, "."):
		return false
	case entry.IsDir():
		return !strings.HasPrefix(name, "_") && name != "vendor" && name != "testdata" && name != "node_modules"
	}
	return isKustomizationName(name) || slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func isKustomizationName(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), name)
}
