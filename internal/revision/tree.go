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
	stream := bufio.NewReaderSize(output, 1<<16)
	for len(blobs) > 0 && err == nil {
		neighbours := 1
		for neighbours < len(blobs) && path.Dir(blobs[neighbours].path) == path.Dir(blobs[0].path) {
			neighbours++
		}
		err = writeFolder(root, blobs[:neighbours], stream)
		blobs = blobs[neighbours:]
	}
	_, _ = io.Copy(io.Discard, stream) // so that git can end
	return errors.Join(err, failure(cmd.Wait(), &complaint), root.Close())
}

// writeFolder writes files of one folder, which it opens once: a Root walks the whole path of each file that it is given.
func writeFolder(root *os.Root, blobs []entry, stream *bufio.Reader) error {
	name := path.Dir(blobs[0].path)
	if err := root.MkdirAll(name, 0o700); err != nil {
		return err
	}
	folder, err := root.OpenRoot(name)
	if err != nil {
		return err
	}
	for i := 0; i < len(blobs) && err == nil; i++ {
		err = writeBlob(folder, blobs[i], stream)
	}
	return errors.Join(err, folder.Close())
}

// writeBlob writes a blank file, or the next object of git cat-file's output.
func writeBlob(folder *os.Root, blob entry, stream *bufio.Reader) error {
	name := path.Base(blob.path)
	if blob.isBlank {
		return folder.WriteFile(name, nil, 0o600)
	}
	var object, kind string
	var size int64
	if _, err := fmt.Fscanln(stream, &object, &kind, &size); err != nil {
		return fmt.Errorf("this clone lacks %s as it was then; fetch it", blob.path)
	}
	if blob.mode == linkMode {
		var target strings.Builder
		_, err := io.CopyN(&target, stream, size)
		_ = folder.Symlink(target.String(), name) // where links cannot be made, the checkout has none either
		_, end := stream.ReadByte()
		return errors.Join(err, end)
	}
	file, err := folder.Create(name)
	if err != nil {
		return err
	}
	_, err = io.CopyN(file, stream, size)
	_, end := stream.ReadByte()
	return errors.Join(err, end, file.Close())
}
