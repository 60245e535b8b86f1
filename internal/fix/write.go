package fix

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the content of the file at path, or of the file that it links
// to, in one step. It refuses a file that is read-only or no longer holds
// before. After a failure the file is as it was.
func Write(path string, before, after []byte) error {
	if err := replace(path, before, after); err != nil {
		return fmt.Errorf("cannot fix %s: %w", path, err)
	}
	return nil
}

func replace(path string, before, after []byte) (err error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := statWritable(target)
	if err != nil {
		return err
	}

	// Go tools ignore this name, should a crash leave the file behind.
	temp, err := os.CreateTemp(filepath.Dir(target), ".lelint-*.tmp")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(temp.Name()))
		}
	}()
	// Windows cannot rename or remove a file that is still open.
	if err := errors.Join(fill(temp, after, info), temp.Close()); err != nil {
		return err
	}

	// Comparing last leaves an editor the least time to save in between.
	current, err := os.ReadFile(target)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, before) {
		return errors.New("the file has changed since it was checked")
	}
	return os.Rename(temp.Name(), target)
}

// statWritable checks what a rename would not: it needs only a writable directory.
func statWritable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Mode().Perm()&0o222 == 0: // root could open it all the same
		return nil, errors.New("the file is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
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
