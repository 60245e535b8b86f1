package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/lelint/lelint/internal/confine"
	"github.com/lelint/lelint/internal/helm"
)

// tree lists the files of a directory tree that may be manifests.
type tree struct {
	area confine.Area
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
	entries, err := t.area.ReadDir(path)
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
		name, isLink := entry.Name(), entry.Type()&fs.ModeSymlink != 0
		if mayBeEntered := isWantedFolder(name) && (isLink || entry.IsDir()); !isWantedFile(name) && !mayBeEntered {
			continue
		}
		child := filepath.Join(path, name)
		switch {
		case t.skip != nil && t.skip(child):
		case isChart && name == "templates":
		case entry.IsDir():
			if isWantedFolder(name) {
				t.walk(child)
			}
		case isKustomizationName(name):
			dir.kustomization = true
		case isLink:
			t.addLink(&dir, child)
		case entry.Type().IsRegular():
			dir.files = append(dir.files, child)
		}
	}
	if dir.kustomization || len(dir.files) > 0 {
		t.dirs = append(t.dirs, dir)
	}
}

// addLink follows no link to a folder, so there are no loops. One that stays inside leads to what is walked anyway.
func (t *tree) addLink(dir *directory, link string) {
	target, info, err := followLink(t.area, link)
	isFile := isWantedFile(filepath.Base(link))
	if err == nil && isFile && info.Mode().IsRegular() {
		dir.files = append(dir.files, target)
	} else if errors.Is(err, confine.ErrOutside) && (isFile || isFolder(link)) {
		t.problems = append(t.problems, *fileProblem(link, err))
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isWantedFolder(name string) bool {
	isAside := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || strings.HasPrefix(name, "bazel-")
	return !isAside && name != "vendor" && name != "testdata" && name != "node_modules"
}

func isWantedFile(name string) bool {
	hasExtension := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
	return isKustomizationName(name) || hasExtension && !strings.HasPrefix(name, ".")
}

func isKustomizationName(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), name)
}
