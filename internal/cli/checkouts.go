package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/confine"
)

// A checkout is a repository with the patterns that name it. Each is analysed by itself, and joined to its own manifests.
type checkout struct {
	// home is where its manifests are looked for: its root, or the working directory if that is in it.
	home     string
	patterns []string
}

// checkouts groups the patterns by repository.
func (p *Process) checkouts(opts *options) (all []checkout) {
	patterns := opts.patterns
	if opts.isFleetFormat() {
		patterns = p.wholeCheckouts(patterns)
	}
	if len(opts.manifests) > 0 && opts.manifests[0] != "none" { // the user has said which manifests go with the programs
		return []checkout{{p.Dir, patterns}}
	}
	isOneOfMany := len(patterns) > 1 || opts.isFleetFormat()
	for _, pattern := range patterns {
		home := p.homeOf(pattern, isOneOfMany)
		if !opts.isFleetFormat() && p.isTakenIn(home, patterns) {
			home = p.Dir
		}
		if home != p.Dir {
			pattern = p.absolutePattern(pattern)
		}
		if i := slices.IndexFunc(all, func(c checkout) bool { return c.home == home }); i >= 0 {
			all[i].patterns = append(all[i].patterns, pattern)
		} else {
			all = append(all, checkout{home, []string{pattern}})
		}
	}
	return all
}

// homeOf returns the root of the repository that a pattern is in, unless that is the one of the working directory.
func (p *Process) homeOf(pattern string, isOneOfMany bool) string {
	dir := p.patternDir(pattern)
	if dir == "" {
		return p.Dir
	}
	root, own := confine.RepositoryOf(dir), confine.RepositoryOf(p.Dir)
	isInside := confine.New(own).Spells(root)
	// An unpacked archive has no .git, and may have several modules.
	isModuleOfOwn := isInside && !has(root, ".git") && (isRoot(own) || !isOneOfMany)
	// A submodule may be deployed by the repository around it. Several are more likely a fleet.
	isSubmodule := isInside && has(own, ".gitmodules") && !isOneOfMany
	if root == own || isModuleOfOwn || isSubmodule {
		return p.Dir
	}
	return root
}

// isTakenIn reports whether a pattern of the working directory's repository, such as ./..., already covers a checkout.
func (p *Process) isTakenIn(home string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		dir := p.patternDir(pattern)
		return dir != "" && strings.HasSuffix(pattern, "...") && confine.New(dir).Spells(home) && p.homeOf(pattern, true) == p.Dir
	})
}

// wholeCheckouts lets the name of a checkout stand for all of it, and that of a folder of checkouts for all of them.
func (p *Process) wholeCheckouts(patterns []string) (whole []string) {
	for _, pattern := range patterns {
		dir := p.patternDir(pattern)
		if dir == "" || strings.HasSuffix(pattern, ".go") || dir != confine.RepositoryOf(dir) {
			whole = append(whole, pattern)
			continue
		}
		roots := rootsIn(dir)
		// Modules without any .git are those of one unpacked archive.
		if !slices.ContainsFunc(roots, func(root string) bool { return has(root, ".git") }) {
			roots = []string{dir}
		}
		for _, root := range roots {
			whole = append(whole, root+"/...")
		}
	}
	return whole
}

// rootsIn returns the outermost checkouts and modules in or below a folder.
func rootsIn(dir string) (roots []string) {
	if isRoot(dir) {
		return []string{dir}
	}
	entries, _ := os.ReadDir(dir) // the loader reports a named folder that cannot be read
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if has(path, ".git") || entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			roots = append(roots, rootsIn(path)...)
		}
	}
	return roots
}

// absolutePattern keeps the dots, which Windows drops from a path that it cleans.
func (p *Process) absolutePattern(pattern string) string {
	if dir, isDeep := strings.CutSuffix(pattern, "/..."); isDeep {
		return p.absolute(dir) + "/..."
	}
	return p.absolute(pattern)
}

func has(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func isRoot(dir string) bool { return has(dir, ".git") || has(dir, "go.work") || has(dir, "go.mod") }

// eachCheckout calls visit with the options for each checkout in turn, and adds up the ledgers that it returns.
func (p *Process) eachCheckout(first *options, visit func(*options) (ledger, error)) (total ledger, err error) {
	all := p.checkouts(first)
	showsProgress := len(all) > 1 && columnsOf(p.Stderr) > 0
	for i, c := range all {
		if showsProgress {
			p.showProgress(fmt.Sprintf("%d/%d %s", i+1, len(all), p.relative(c.home)))
		}
		opts, err := p.optionsFor(first, c)
		var tally ledger
		if err == nil {
			tally, err = visit(opts)
		}
		if showsProgress {
			p.showProgress("")
		}
		if err != nil && (len(all) == 1 || errors.Is(err, errInterrupted)) {
			return total, err
		}
		if err != nil { // the others are still worth their report
			tally.problems = append(tally.problems, fmt.Sprintf("%s: %v", p.relative(c.home), err))
		}
		total.add(tally)
		if i < len(all)-1 {
			debug.FreeOSMemory() // so that memory is that of the largest checkout, and not of two
		}
	}
	return total, nil
}
