package revision

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// An entry is a file, a link or a submodule of a tree.
type entry struct {
	mode, object, path string
	// isBlank is set for a file whose text is not needed.
	isBlank bool
}

const linkMode, submoduleMode = "120000", "160000"

// write copies a tree, and those of its submodules that are checked out.
func write(repository, tree, dir string, need func(string) Need) error {
	listing, err := git(repository, nil, "ls-tree", "-r", "-z", "--full-tree", tree)
	if err != nil {
		return err
	}
	var blobs []entry
	for line := range strings.SplitSeq(listing, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		if len(fields) != 3 || !filepath.IsLocal(name) || need(name) == NeedsNothing {
			continue
		}
		e := entry{mode: fields[0], object: fields[2], path: name, isBlank: need(name) == NeedsName}
		if e.mode != submoduleMode {
			blobs = append(blobs, e)
		} else if err := writeSubmodule(filepath.Join(repository, name), e.object, filepath.Join(dir, name), need); err != nil {
			return fmt.Errorf("submodule %s: %w", name, err)
		}
	}
	prefetch(repository, tree)
	return writeBlobs(repository, blobs, dir)
}

func writeSubmodule(repository, commit, dir string, need func(string) Need) error {
	_, err := os.Lstat(filepath.Join(repository, ".git"))
	if isCheckedOut := err == nil; !isCheckedOut {
		return nil
	}
	tree, err := resolve(repository, commit)
	if err != nil {
		return fmt.Errorf("commit %.12s: %w", commit, err)
	}
	return write(repository, tree, dir, need)
}

// prefetch has a partial clone get a tree's missing files in one request, as a diff does. git cat-file makes one for each.
func prefetch(repository, tree string) {
	if _, err := git(repository, nil, "config", "--get-regexp", `^remote\..*\.promisor$`); err == nil {
		_, _ = git(repository, nil, "diff-tree", "-r", "--shortstat", tree, "HEAD") // what is still missing is reported when it is read
	}
}

func writeBlobs(repository string, blobs []entry, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	var objects, complaint bytes.Buffer
	for _, blob := range blobs {
		if !blob.isBlank {
			objects.WriteString(blob.object + "\n")
		}
	}
	cmd := command(repository, "cat-file", "--batch", "--buffer")
	cmd.Stdin, cmd.Stderr = &objects, &complaint
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return errors.Join(err, root.Close())
	}
	stream, folder := bufio.NewReaderSize(output, 1<<16), "."
	for i := 0; i < len(blobs) && err == nil; i++ {
		if parent := path.Dir(blobs[i].path); parent != folder {
			folder, err = parent, root.MkdirAll(parent, 0o700)
		}
		if err == nil {
			err = writeBlob(root, blobs[i], stream)
		}
	}
	_, _ = io.Copy(io.Discard, stream) // so that git can end
	return errors.Join(err, failure(cmd.Wait(), &complaint), root.Close())
}

// writeBlob writes a blank file, or the next object of git cat-file's output.
func writeBlob(root *os.Root, blob entry, stream *bufio.Reader) error {
	if blob.isBlank {
		return root.WriteFile(blob.path, nil, 0o600)
	}
	var object, kind string
	var size int64
	if _, err := fmt.Fscanln(stream, &object, &kind, &size); err != nil {
		return fmt.Errorf("this clone lacks %s as it was then; fetch it", blob.path)
	}
	if blob.mode == linkMode {
		var target strings.Builder
		_, err := io.CopyN(&target, stream, size)
		_ = root.Symlink(target.String(), blob.path) // where links cannot be made, the checkout has none either
		_, end := stream.ReadByte()
		return errors.Join(err, end)
	}
	file, err := root.Create(blob.path)
	if err != nil {
		return err
	}
	_, err = io.CopyN(file, stream, size)
	_, end := stream.ReadByte()
	return errors.Join(err, end, file.Close())
}
