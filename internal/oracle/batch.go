package oracle

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// batchSize bounds the disk space in use, and is large enough for the cost of linking to vanish.
const batchSize = 250

// An explainer returns the sites that lelint finds in the module in dir.
type explainer func(dir string) ([]site, error)

// check returns a verdict for each program. It works in dir. An error is a
// fault of the programs or the tools, never of lelint.
func check(programs []program, explain explainer, dir string) ([]verdict, error) {
	tools, err := newToolchain(dir)
	if err != nil {
		return nil, err
	}
	var verdicts []verdict
	for members := range slices.Chunk(programs, batchSize) {
		b := batch{members, filepath.Join(dir, "batch")}
		batchVerdicts, err := b.check(tools, explain)
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, batchVerdicts...)
		if err := os.RemoveAll(b.dir); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// A batch is the programs that share one binary.
type batch struct {
	programs []program
	dir      string
}

func (b batch) sourceDir(p program) string { return filepath.Join(b.dir, "source", p.name) }

func (b batch) check(tools *toolchain, explain explainer) ([]verdict, error) {
	binary, err := b.build(tools)
	if err != nil {
		return nil, err
	}
	observed, err := observe(binary, b.programs)
	if err != nil {
		return nil, err
	}
	verdicts := make([]verdict, len(b.programs))
	err = b.inParallel(func(i int, p program) error {
		if len(observed[p.name]) == 0 {
			return fmt.Errorf("program %s makes no manager in any run", p.name)
		}
		sites, err := explain(b.sourceDir(p))
		if err != nil {
			verdicts[i].wrong = []string{err.Error()}
		} else {
			verdicts[i] = judge(p, b.sourceDir(p), observed[p.name], sites)
		}
		return nil
	})
	return verdicts, err
}

func (b batch) build(tools *toolchain) (binary string, err error) {
	objects := make([]string, len(b.programs))
	err = b.inParallel(func(i int, p program) (err error) {
		if err := p.write(b.sourceDir(p)); err != nil {
			return err
		}
		if objects[i], err = tools.compileProgram(p, b.sourceDir(p), filepath.Join(b.dir, "objects", p.name)); err != nil {
			return fmt.Errorf("program %s: %w%s", p.name, err, p.source())
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return tools.link(b.programs, strings.Join(objects, ""), b.dir)
}

func (b batch) inParallel(work func(int, program) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range b.programs {
		group.Go(func() error { return work(i, p) })
	}
	return group.Wait()
}
