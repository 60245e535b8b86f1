package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/confine"
)

func (p *Process) readConfig(path, home string) (config.Config, string, error) {
	open := os.Open
	if path != "" {
		path = p.absolute(path)
	} else if path = findConfig(home); path == "" {
		return config.Config{}, "", nil
	} else {
		open = confine.New(confine.RepositoryOf(home), filepath.Dir(path)).Open
	}
	cfg, err := parseConfig(open, path)
	if errors.Is(err, confine.ErrOutside) {
		return cfg, "", fmt.Errorf("%s: %w; to use it, name it with -config", p.relative(path), confine.ErrOutside)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return cfg, "", fmt.Errorf("%s: %w", p.relative(path), err)
	}
	return cfg, path, nil
}

func parseConfig(open func(string) (*os.File, error), path string) (config.Config, error) {
	file, err := open(path)
	if err != nil {
		return config.Config{}, err
	}
	text, err := io.ReadAll(io.LimitReader(file, config.MaxSize+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return config.Config{}, err
	}
	cfg, err := config.Parse(text)
	if err == nil {
		_, err = cfg.Validate()
	}
	return cfg, err
}

// findConfig looks in dir and above it, as far as the root of the repository.
func findConfig(dir string) string {
	// Any .yaml comes first, so that a stray .yml never displaces it.
	return cmp.Or(findAbove(dir, configName), findAbove(dir, ".lelint.yml"))
}

func findAbove(dir, name string) string {
	for {
		if has(dir, name) {
			return filepath.Join(dir, name)
		}
		if has(dir, ".git") || dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}
