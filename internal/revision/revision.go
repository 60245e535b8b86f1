// Package revision gets a repository's files as they were at a git revision.
//
// It asks git only for objects, and writes them to a temporary folder. A checkout,
// a worktree or a stash would change the user's repository, and git archive would
// apply its export attributes.
package revision

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Copy is a revision's files on disk.
type Copy struct {
	// Root is the repository's folder, and Dir the one that stands for it.
	Root, Dir string
	temporary string
	// ignored has the files and folders of the working tree that git ignores, as paths from Root.
	ignored map[string]bool
}

// A Need is how much of a file the copy must have.
type Need int

// The needs. A file of which only the name matters is empty in the copy.
const (
	NeedsNothing Need = iota
	NeedsName
	NeedsText
)

// Export copies a revision of the repository that holds a folder, and the sources that git ignores as they are now.
// need is given each file's path with forward slashes. The caller must remove the copy.
func Export(dir, ref string, need func(path string) Need) (*Copy, error) {
	root, err := rootOf(dir)
	if err != nil {
		return nil, err
	}
	tree, err := resolve(root, ref)
	if err != nil {
		return nil, err
	}
	c := &Copy{Root: root}
	if c.temporary, err = os.MkdirTemp("", "lelint-since-"); err != nil {
		return nil, err
	}
	if err := c.fill(tree, need); err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

func (c *Copy) fill(tree string, need func(string) Need) (err error) {
	// The whole path is repeated, so that ../library leads to a place that Surrounding knows. .git marks where the repository ends.
	c.Dir = filepath.Join(c.temporary, strings.TrimPrefix(c.Root, filepath.VolumeName(c.Root)))
	if err := os.MkdirAll(filepath.Join(c.Dir, ".git"), 0o700); err != nil {
		return err
	}
	if c.ignored, err = listIgnored(c.Root); err != nil || tree == "" {
		return err
	}
	if err := write(c.Root, tree, c.Dir, need); err != nil {
		return err
	}
	return c.copyIgnored(need)
}

// rootOf returns the root of the working tree, spelt as dir is, whatever links lead to it.
func rootOf(dir string) (string, error) {
	up, err := git(dir, nil, "rev-parse", "--show-cdup")
	if err != nil {
		return "", err
	}
	up = strings.TrimSpace(up)
	root := filepath.Join(dir, up)
	target, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	if targetOfRoot, _ := filepath.EvalSymlinks(root); targetOfRoot != filepath.Join(target, up) {
		return "", fmt.Errorf("%s is a link into the middle of a repository; name %s instead", dir, target)
	}
	return root, nil
}

// Remove deletes the copy.
func (c *Copy) Remove() error { return os.RemoveAll(c.temporary) }

// Counterpart returns the place in the copy of an absolute path. One outside the repository stays as it is.
func (c *Copy) Counterpart(path string) string {
	if inside, err := filepath.Rel(c.Root, path); err == nil && filepath.IsLocal(inside) {
		return filepath.Join(c.Dir, inside)
	}
	return path
}

// Surrounding turns a path that has left the copy into the one that leaves the repository in the same way. Any other stays as it is.
func (c *Copy) Surrounding(path string) string {
	inTemporary, _ := filepath.Rel(c.temporary, path)
	if fromCopy, err := filepath.Rel(c.Dir, path); err == nil && filepath.IsLocal(inTemporary) && !filepath.IsLocal(fromCopy) {
		return filepath.Join(c.Root, fromCopy)
	}
	return path
}

// resolve returns the tree of a revision, or "" for the HEAD of a repository that has no commit yet.
func resolve(root, ref string) (string, error) {
	tree, err := git(root, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{tree}")
	if err == nil {
		return strings.TrimSpace(tree), nil
	}
	if _, err := git(root, nil, "symbolic-ref", "--quiet", "HEAD"); err == nil && ref == "HEAD" {
		return "", nil
	}
	if shallow, _ := git(root, nil, "rev-parse", "--is-shallow-repository"); strings.TrimSpace(shallow) == "true" {
		return "", errors.New("this shallow clone does not have that revision; fetch it, or clone with all history")
	}
	return "", errors.New("git knows no such revision")
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	// A hook is told where its repository is, by a path that holds only in that one and only at its root.
	cmd.Dir, cmd.Env = dir, slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	return cmd
}

func git(dir string, input io.Reader, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := command(dir, args...)
	cmd.Stdin, cmd.Stderr = input, &complaint
	output, err := cmd.Output()
	return string(output), failure(err, &complaint)
}

// failure prefers git's own words to its exit status.
func failure(err error, complaint *bytes.Buffer) error {
	if first, _, _ := strings.Cut(complaint.String(), "\n"); err != nil && first != "" {
		return errors.New(strings.TrimPrefix(first, "fatal: "))
	}
	return err
}
