package recipe

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// This file reads the command lines of go, docker and ko.

// A goBuild is one binary that the go command makes.
type goBuild struct {
	// target is a folder or an import path.
	target string
	// output is the value of -o, or where go install writes. It ends in / if it is a folder.
	output string
	// file is the name of the first Go file, if files are named instead of a package.
	file string
}

// outputFor returns the path of the binary, given the name that its package would give it.
func (g goBuild) outputFor(name string) string {
	if g.output != "" && !strings.HasSuffix(g.output, "/") {
		return g.output
	}
	return g.output + cmp.Or(strings.TrimSuffix(g.file, ".go"), name)
}

// defaultName returns what the go command calls the binary of a package.
func (b *Book) defaultName(pkg, target string) string {
	for importPath, dir := range b.packages {
		if dir == pkg {
			prefix, _, _ := module.SplitPathVersion(importPath)
			return path.Base(prefix)
		}
	}
	return path.Base(cmp.Or(pkg, target))
}

// afterVerb returns the words that follow one of the verbs of a tool. The tool may be a variable that is not known.
func afterVerb(words []string, isTool func(name string) bool, verbs ...string) (verb string, rest []string) {
	seen := false
	for i, word := range words {
		if seen && slices.Contains(verbs, word) {
			return word, words[i+1:]
		}
		seen = isTool(path.Base(word)) || i == 0 && !isKnown(word) || seen && slices.Contains([]string{"buildx", "image"}, word)
	}
	return "", nil
}

// splitFlags parts the arguments of a tool. takesValue says which flags take the next word.
func splitFlags(words []string, takesValue func(name string) bool) (flags map[string][]string, operands []string) {
	flags = map[string][]string{}
	for i := 0; i < len(words); i++ {
		if !strings.HasPrefix(words[i], "-") {
			operands = append(operands, words[i])
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(words[i], "-"), "=")
		if !hasValue && takesValue(name) && i+1 < len(words) {
			i++
			value = words[i]
		}
		flags[name] = append(flags[name], value)
	}
	return flags, operands
}

func oneOf(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

func last(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// goBuilds returns what a command makes if it is go build or go install.
func goBuilds(c command) (builds []goBuild) {
	verb, rest := afterVerb(c.words, oneOf("go", "xx-go"), "build", "install")
	flags, operands := splitFlags(rest, oneOf(
		"o", "C", "p", "tags", "ldflags", "gcflags", "asmflags", "mod", "modfile", "installsuffix", "buildmode", "pkgdir", "pgo", "coverpkg", "covermode",
	))
	if verb == "" || len(flags["t"])+len(flags["tag"]) > 0 {
		return nil
	}
	output := last(flags["o"])
	if verb == "install" {
		output = "/go/bin/"
	}
	// An unknown word in front of a package stands for flags. An unknown last word may be the package.
	if !isKnown(last(operands)) {
		return []goBuild{{target: Unknown, output: cmp.Or(output, Unknown)}}
	}
	operands = slices.DeleteFunc(operands, func(word string) bool { return !isKnown(word) })
	if len(operands) == 0 {
		operands = []string{"."}
	}
	if len(operands) > 1 && output != "" && path.Ext(operands[0]) != ".go" {
		output = strings.TrimSuffix(output, "/") + "/"
	}
	dir := last(flags["C"])
	for _, operand := range operands {
		if path.Ext(operand) == ".go" {
			return []goBuild{{target: resolve(dir, path.Dir(operand)), output: output, file: path.Base(operand)}}
		}
		builds = append(builds, goBuild{target: resolve(dir, operand), output: output})
	}
	return builds
}

// packageIn returns the folder of a target of go build that is run in a folder of the repository, or "".
func (b *Book) packageIn(dir, target string) string {
	if pkg, found := b.packages[target]; found {
		return pkg
	}
	if full := inRepository(dir, target); b.isPackage(full) {
		return full
	}
	return ""
}

// inRepository resolves a path in a command that runs in the repository, whose root is taken to be /.
func inRepository(dir, name string) string {
	return path.Join(".", resolve(path.Join("/", dir), name))
}

// readCommand takes in a command that runs in the repository.
func (b *Book) readCommand(c command) {
	for _, built := range goBuilds(c) {
		pkg := b.packageIn(c.dir, built.target)
		b.addBinary(path.Base(built.outputFor(b.defaultName(pkg, built.target))), pkg)
	}
	b.readImageBuild(c)
	b.readKoBuild(c)
}

// buildFlags parts the arguments of docker build.
func buildFlags(words []string) (flags map[string][]string, operands []string) {
	return splitFlags(words, oneOf(
		"t", "tag", "f", "file", "target", "build-arg", "platform", "label", "o", "output", "network", "secret", "ssh",
		"cache-from", "cache-to", "progress", "builder", "build-context", "annotation", "manifest", "arch",
	))
}

func newImageBuild(flags map[string][]string) imageBuild {
	build := imageBuild{tags: slices.Concat(flags["t"], flags["tag"]), target: strings.ToLower(last(flags["target"])), args: map[string]string{}}
	for _, arg := range flags["build-arg"] {
		name, value, hasValue := strings.Cut(arg, "=")
		if build.args[name] = value; !hasValue {
			build.args[name] = Unknown
		}
	}
	return build
}

func (b *Book) readImageBuild(c command) {
	verb, rest := afterVerb(c.words, oneOf("docker", "podman", "buildah", "nerdctl", "buildx", "docker-buildx"), "build", "bud")
	flags, operands := buildFlags(rest)
	build := newImageBuild(flags)
	if verb == "" || len(build.tags) == 0 {
		return
	}
	names := slices.Concat(flags["f"], flags["file"])
	if len(names) == 0 {
		context := "."
		if operands = slices.DeleteFunc(operands, func(word string) bool { return word == Unknown }); len(operands) > 0 {
			context = last(operands)
		}
		names = []string{path.Join(context, "Dockerfile"), path.Join(context, "Containerfile")}
	}
	for _, name := range names {
		file := inRepository(c.dir, name)
		b.builds[file] = append(b.builds[file], build)
	}
}

func (b *Book) readKoBuild(c command) {
	isKo := func(name string) bool { return name == "ko" || strings.HasPrefix(name, "ko-") }
	if !slices.ContainsFunc(c.words, func(word string) bool { return isKo(path.Base(word)) }) {
		return
	}
	verb, rest := afterVerb(c.words, isKo, "build", "publish")
	flags, operands := splitFlags(rest, oneOf("t", "tags", "platform", "sbom", "image-label", "image-refs", "tarball", "oci-layout-path"))
	if verb == "" {
		return
	}
	if len(operands) == 0 {
		operands = []string{"."}
	}
	for _, operand := range operands {
		var tags []string
		if repository := c.variables["KO_DOCKER_REPO"]; len(flags["bare"]) > 0 && repository != "" {
			tags = []string{repository}
		}
		b.addKoImage(b.packageIn(c.dir, strings.TrimPrefix(operand, "ko://")), tags)
	}
}

// addKoImage adds the image that ko makes of a package: its binary and nothing else.
func (b *Book) addKoImage(pkg string, tags []string) {
	if pkg == "" {
		return
	}
	name := b.defaultName(pkg, "")
	binary := file{path: "/ko-app/" + name, pkg: pkg, name: name}
	b.Images = append(b.Images, &Image{File: pkg, Tags: tags, book: b, workdir: "/", entrypoint: []string{binary.path}, files: []file{binary}})
}
