// Package revision gets a repository's files as they were at a git revision.
//
// It asks git only for objects, and writes them to a temporary folder. A checkout,
// a worktree or a stash would change the user's repository, and git archive would
// apply its export attributes.
package revision

import (
	"bytes"
	"errors"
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
}

// Export copies a revision of the repository that holds a folder. It leaves out the files for which
// wanted, given a path with forward slashes, returns false. The caller must remove the copy.
func Export(dir, ref string, wanted func(path string) bool) (*Copy, error) {
	up, err := git(dir, nil, "rev-parse", "--show-cdup")
	if err != nil {
		return nil, err
	}
	// The root is spelt as dir is, whatever links are on the way.
	c := &Copy{Root: filepath.Join(dir, strings.TrimSpace(up))}
	tree, err := resolve(c.Root, ref)
	if err != nil {
		return nil, err
	}
	if c.temporary, err = os.MkdirTemp("", "lelint-since-"); err != nil {
		return nil, err
	}
	// The folder's name can stand in for that of the project, and .git marks where the repository ends.
	c.Dir = filepath.Join(c.temporary, filepath.Base(c.Root))
	if err = os.MkdirAll(filepath.Join(c.Dir, ".git"), 0o700); err == nil && tree != "" {
		err = write(c.Root, tree, c.Dir, wanted)
	}
	if err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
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

// Ignored returns those of some absolute paths that git is told to ignore, and that are thus in no revision.
func (c *Copy) Ignored(paths []string) (ignored []string) {
	var input bytes.Buffer
	for _, path := range paths {
		if inside, err := filepath.Rel(c.Root, path); err == nil && filepath.IsLocal(inside) {
			input.WriteString("./" + filepath.ToSlash(inside) + "\x00")
		}
	}
	output, _ := git(c.Root, &input, "check-ignore", "-z", "--stdin") // it also fails if there are none
	for name := range strings.SplitSeq(output, "\x00") {
		if name != "" {
			ignored = append(ignored, filepath.Join(c.Root, name))
		}
	}
	return ignored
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
