package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

func (b *bench) againstGofmt(tree string) error {
	if tree == "" {
		return errors.New("name a repository, as in make bench TREE=path")
	}
	s, err := medians(b.runs, in(tree, "gofmt", "-l", "."), in(tree, b.lelint, "-manifests", "none", "./..."), in(tree, b.lelint, "./..."))
	if err != nil {
		return err
	}
	b.judge("Go source / gofmt -l", ratio(s[1], s[0]), 0.25, "x", fmt.Sprintf("%s against %s", s[1], s[0]))
	b.judge("Go source, memory", s[1].megabytes, 120, "MB", "")
	b.judge("with manifests / gofmt -l", ratio(s[2], s[0]), 0.6, "x", s[2].String())
	b.judge("with manifests, memory", s[2].megabytes, 200, "MB", "")
	return nil
}

func (b *bench) growth() error {
	base := shape{packages: 100, sites: 10, depth: 10}
	shapes := []struct {
		name string
		shape
	}{
		{"", base},
		{"packages", shape{10 * base.packages, base.sites, base.depth}},
		{"sites", shape{base.packages, 10 * base.sites, base.depth}},
		{"call depth", shape{base.packages, base.sites, 10 * base.depth}},
		{"all three", shape{10 * base.packages, 10 * base.sites, 10 * base.depth}},
	}
	var commands []command
	for i, s := range shapes {
		dir := filepath.Join(b.scratch, fmt.Sprint("generated", i))
		if err := s.generate(dir); err != nil {
			return err
		}
		if err := s.verify(b.lelint, dir); err != nil {
			return err
		}
		commands = append(commands, in(dir, b.lelint, "./..."))
	}
	samples, err := medians(b.runs, commands...)
	if err != nil {
		return err
	}
	for i, s := range samples[1:] {
		b.judge("10 x "+shapes[i+1].name+", time", ratio(s, samples[0]), 12, "x", fmt.Sprintf("%s against %s", s, samples[0]))
		b.judge("10 x "+shapes[i+1].name+", memory", s.megabytes/samples[0].megabytes, 12, "x", "")
	}
	return nil
}

func (b *bench) example() string { return filepath.Join(b.root, "examples", "operator") }

// underVet compares whole runs of go vet, in which no result of the tool is cached yet.
func (b *bench) underVet() error {
	empty, err := b.build(".", "./emptyvet")
	if err != nil {
		return err
	}
	if _, err := measure(in(b.example(), "go", "vet", "-vettool="+empty, "./...")(0)); err != nil {
		return err
	}
	vet := func(tool string) command {
		// The flags are part of the cache key.
		return func(round int) *exec.Cmd {
			return in(b.example(), "go", "vet", "-vettool="+tool, fmt.Sprint("-exclude=", time.Now().UnixNano()), "./...")(round)
		}
	}
	s, err := medians(b.runs, vet(b.lelint), vet(empty))
	if err != nil {
		return err
	}
	b.judge("under go vet / an empty analyzer", ratio(s[0], s[1]), 1.5, "x", fmt.Sprintf("%s against %s", s[0].wall.Round(time.Millisecond), s[1].wall.Round(time.Millisecond)))
	return nil
}

// againstColdVet runs go vet just once: it takes minutes.
func (b *bench) againstColdVet() error {
	fast, err := medians(b.runs, in(b.example(), b.lelint, "./..."))
	if err != nil {
		return err
	}
	cmd := in(b.example(), "go", "vet", "./...")(0)
	cmd.Env = append(os.Environ(), "GOCACHE="+filepath.Join(b.scratch, "cache"))
	cold, err := measure(cmd)
	if err != nil {
		return err
	}
	b.judge("the example / go vet on an empty cache", ratio(fast[0], cold), 0.001, "x",
		fmt.Sprintf("%s against %s: %.0f times faster", fast[0], cold.wall.Round(time.Second), ratio(cold, fast[0])))
	return nil
}
