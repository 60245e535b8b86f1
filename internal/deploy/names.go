package deploy

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/lelint/lelint/internal/recipe"
)

// This file says what the names of images, binaries and projects have in common.

// isGeneric reports whether a binary or image of this name says nothing of what it is.
func isGeneric(name string) bool {
	return slices.Contains([]string{"", "manager", "controller", "operator", "controller-manager", "main", "app", "server"}, name)
}

// isCommon reports whether a binary or image of this name could be anybody's.
func isCommon(name string) bool {
	return isGeneric(name) || slices.Contains([]string{
		"agent", "api", "apiserver", "autoscaler", "cli", "daemon", "driver", "exporter", "gateway", "node", "plugin", "provider",
		"provisioner", "proxy", "scheduler", "sidecar", "ui", "webhook", "worker", "kube-scheduler", "cloud-controller-manager",
	}, name)
}

// isRole reports whether a word only says that something is an operator.
func isRole(word string) bool {
	return slices.Contains([]string{"manager", "controller", "controllers", "operator", "main", "app", "server"}, word)
}

// isFiller reports whether a word does not help to tell one project, or one of its programs, from another.
func isFiller(word string) bool {
	return isVersion(word) || slices.Contains([]string{
		"kubernetes", "k8s", "kube", "sigs", "io", "on", "for", "go", "cmd", "bin", "binary", "origin",
		"linux", "amd64", "arm", "arm64", "ppc64le", "s390x", "x86", "64", "multi", "arch", "multiarch",
		"alpine", "distroless", "fips", "rhel", "rhel8", "rhel9", "ubi", "ubi8", "ubi9", "scratch", "static",
	}, word)
}

// isVersion reports whether a name is like v2 or v1beta1.
func isVersion(name string) bool {
	number, isVersioned := strings.CutPrefix(name, "v")
	number = strings.NewReplacer("alpha", "", "beta", "").Replace(number)
	return isVersioned && number != "" && strings.Trim(number, "0123456789") == ""
}

// wordsOf returns the telling words of a name, in lower case.
func wordsOf(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	return slices.DeleteFunc(words, isFiller)
}

func without(words []string, drop func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(words), drop)
}

func squeezed(words []string) string { return strings.Join(words, "") }

// hasAll reports whether some words have all of others, however they are parted: "redis operator" has "redisoperator".
func hasAll(words, others []string) bool {
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			if squeezed(words[start:end]) == squeezed(others) {
				return true
			}
		}
	}
	return len(others) > 0 && len(without(others, func(word string) bool { return slices.Contains(words, word) })) == 0
}

// A project holds the words by which a repository is known.
type project struct {
	// names has the words of each name that it goes by, and owner those of its organisation.
	names [][]string
	owner []string
}

func projectOf(modulePath string) (p project) {
	elements := slices.DeleteFunc(strings.Split(modulePath, "/"), isVersion)
	if len(elements) > 1 && strings.Contains(elements[0], ".") {
		elements = elements[1:]
	}
	if len(elements) > 1 {
		p.owner, elements = wordsOf(elements[0]), elements[1:]
	}
	for _, element := range elements {
		if words := wordsOf(element); len(without(words, isRole)) > 0 {
			p.names = append(p.names, words)
		}
	}
	// github.com/acme/operator is known as Acme's.
	if len(p.names) == 0 && len(p.owner) > 0 {
		p.names = [][]string{slices.Concat(p.owner, wordsOf(elements[0]))}
	}
	return p
}

// rest returns the words of a name without the project's, if it has that in it. Those for a role stay.
func (p project) rest(name string) []string {
	if !p.isIn(name) {
		return wordsOf(name)
	}
	own := slices.Concat(slices.Concat(p.names...), p.owner)
	for _, words := range p.names {
		own = append(own, squeezed(words), squeezed(without(words, isRole)))
	}
	return without(wordsOf(name), func(word string) bool { return !isRole(word) && slices.Contains(own, word) })
}

// isAllOf reports whether a name has nothing but the project's words and those for a role.
func (p project) isAllOf(name string) bool { return len(without(p.rest(name), isRole)) == 0 }

// isIn reports whether a name has the project's in it. With its role, the first words may be left out: flink-operator for acme-flink-operator.
func (p project) isIn(name string) bool {
	words := wordsOf(name)
	for _, own := range p.names {
		telling := without(own, isRole)
		hasRole := slices.ContainsFunc(words, func(word string) bool {
			return isRole(word) && (len(telling) == len(own) || slices.Contains(own, word))
		})
		if hasAll(words, own) || hasRole && hasAll(words, telling[len(telling)-1:]) {
			return true
		}
	}
	return false
}

// An image is a container image's reference, without its tag.
type image struct {
	path, name string
	// unnamed is set for a placeholder, and for a scaffold's "controller".
	unnamed bool
}

func parseImage(reference string) image {
	full, _, _ := strings.Cut(reference, "@")
	if colon := strings.Index(path.Base(full), ":"); colon >= 0 && !strings.HasSuffix(full, "/") {
		full = full[:len(full)-len(path.Base(full))+colon]
	}
	name := path.Base(full)
	_, literal := expand(name, nil)
	placeholder := !literal || name == strings.ToUpper(name)
	isLocal := full == name || full == "localhost/"+name
	return image{path: full, name: name, unnamed: placeholder || isLocal && isGeneric(name)}
}

// publishedName returns the name of the image in a recipe's tag, without a platform at its end, or "" if that is not known.
func publishedName(tag string) string {
	name, _, _ := strings.Cut(path.Base(tag), ":")
	if name = strings.TrimSuffix(name, "-"+recipe.Unknown); strings.Contains(name, recipe.Unknown) {
		return ""
	}
	return squeezed(wordsOf(name))
}

// A claim says how far the name of an image makes it the repository's.
type claim int

const (
	foreign claim = iota
	// sibling is for one that has the project's name and more, and so may be built elsewhere.
	sibling
	placeholder
	// own is for the project's main image, and for one that a recipe publishes.
	own
)

func (p project) claimOn(i image) claim {
	// The folder of an image may name its project: shop/controller.
	qualified := i.name
	if dir := path.Base(path.Dir(i.path)); !strings.ContainsAny(dir, ".:") {
		qualified = dir + "/" + i.name
	}
	switch {
	case i.unnamed:
		return placeholder
	case p.isAllOf(i.name) && (p.isIn(i.name) || isGeneric(i.name) && p.isIn(qualified)):
		return own
	case p.isIn(qualified):
		return sibling
	}
	return foreign
}
