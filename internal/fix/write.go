package fix

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lelint/lelint/internal/confine"
)

// Write replaces the content of the file at path, or of the file that it links
// to, in one step. It refuses a file that is outside the area, is read-only or no
// longer holds before. One that holds after already, as when two links lead to
// it, is done. After a failure the file is as it was.
func Write(area confine.Area, path string, before, after []byte) error {
	root, name, err := area.Locate(path)
	if err != nil {
		return err
	}
	return errors.Join(replace(root, name, before, after), root.Close())
}

func replace(root *os.Root, name string, before, after []byte) (err error) {
	info, err := statWritable(root, name)
	if err != nil {
		return err
	}

	// Go tools ignore this name, should a crash leave the file behind.
	tempName := filepath.Join(filepath.Dir(name), ".lelint-"+rand.Text()+".tmp")
	temp, err := root.OpenFile(tempName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, root.Remove(tempName))
		}
	}()
	// Windows cannot rename or remove a file that is still open.
	if err := errors.Join(fill(temp, after, info), temp.Close()); err != nil {
		return err
	}

	// Comparing last leaves an editor the least time to save in between.
	current, err := root.ReadFile(name)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, before) && !bytes.Equal(current, after) {
		return errors.New("the file has changed since it was checked")
	}
	return root.Rename(tempName, name)
}

// statWritable checks what a rename would not: it needs only a writable directory.
func statWritable(root *os.Root, name string) (fs.FileInfo, error) {
	info, err := root.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Mode().Perm()&0o222 == 0: // root could open it all the same
		return nil, errors.New("the file is read-only")
	}
	file, err := root.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// fill stores content in temp, with the owner and mode of the original.
func fill(temp *os.File, content []byte, original fs.FileInfo) error {
	if _, err := temp.Write(content); err != nil {
		return err
	}
	keepOwner(temp, original)
	if err := temp.Chmod(original.Mode()); err != nil {
		return err
	}
	return temp.Sync()
}
