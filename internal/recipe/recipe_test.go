package recipe

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

type files map[string]string

// read returns the book of a repository that has these files, and programs in ., cmd/till and cmd/stock.
func (f files) read() *Book {
	fsys := fstest.MapFS{"main.go": {}, "cmd/till/main.go": {}, "cmd/stock/main.go": {}}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Read(fsys, ".", map[string]string{"example.com/shop/v2": ".", "example.com/shop/v2/cmd/till": "cmd/till", "example.com/shop/v2/cmd/stock": "cmd/stock"})
}

// binaries lists those of a book as NAME=PACKAGE.
func binaries(b *Book) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(b.Binaries)) {
		all = append(all, name+"="+strings.Join(b.Binaries[name], ","))
	}
	return strings.Join(all, " ")
}

// images lists those of a book, each with its tags and the package that it runs.
func images(b *Book) string {
	var all []string
	for _, i := range b.Images {
		all = append(all, fmt.Sprintf("%s%v=%s", i.Stage, i.Tags, i.Binary(Start(i, Container{}).Binary).Package))
	}
	return strings.ReplaceAll(strings.Join(all, " "), Unknown, "?")
}

func TestMakefiles(t *testing.T) {
	for makefile, want := range map[string]string{
		"b:\n\t@CGO_ENABLED=0 go build -ldflags \"-X a=$(shell date) -o x\" \\\n\t  -o bin/manager cmd/till/main.go": "manager=cmd/till",
		"NAME ?= a\nNAME ?= b\nGO := go\nb:\n\t$(GO) build $(FLAGS) -o $(BIN)/${NAME} ./cmd/till":                    "a=cmd/till",
		"bin/a bin/b: deps\n\tgo build -o $@ example.com/shop/v2/cmd/stock":                                          "a=cmd/stock b=cmd/stock",
		"a: WHAT = till\na:\n\tcd cmd/$(WHAT) && go build -o ../../x":                                                "x=cmd/till",
		"b:\n\t(cd cmd/till; true) && go install .":                                                                  "shop=.",
		"b:\n\tgo build -o bin/ ./cmd/till ./cmd/stock":                                                              "stock=cmd/stock till=cmd/till",
		"include common.mk\nb:\n\tgo build -o $(SHARED) $(CURDIR)/cmd/till":                                          "shared=cmd/till",
		"N = a\nifdef X\nN = b\nendif\nb:\n\tgo build -o $(N) ./cmd/till":                                            "",
		"b:\n\tgo build -o manager $(PACKAGE)":                                                                       "",
		"b:\n\tgo build -o kustomize example.org/kustomize":                                                          "",
		"A = $(B)$(B)\nB = $(A)$(A)\ninclude Makefile\nb:\n\tgo build -o $(A) .":                                     "",
		"# go build -o a .\ndefine X\n\tgo build -o b .\nendef":                                                      "",
	} {
		if got := binaries(files{"Makefile": makefile, "common.mk": "SHARED = shared"}.read()); got != want {
			t.Errorf("%q: got %q, want %q", makefile, got, want)
		}
	}
}

func TestDockerfiles(t *testing.T) {
	const builder = "FROM golang AS build\nWORKDIR /src\nCOPY . .\n"
	const final = "\nFROM scratch\nCOPY --from=build /out/app /manager\nENTRYPOINT [\"/manager\"]\n"
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"a continued RUN": {files{"Dockerfile": builder + "RUN go build -o /out/x . && \\\n  # the second\n  go build -o /out/app ./cmd/till" + final}, "[]=cmd/till"},
		"a here-document": {files{"Dockerfile": builder + "RUN <<END\ncd cmd/stock\ngo build -o /out/app\nEND" + final}, "[]=cmd/stock"},
		"a default":       {files{"Dockerfile": "ARG P=till\n" + builder + "ARG P\nRUN go build -o /out/app ./cmd/${P}" + final}, "[]=cmd/till"},
		"no default":      {files{"Dockerfile": builder + "ARG P\nRUN go build -o /out/app ./cmd/${P}" + final}, "[]="},
		"a copied folder": {files{"build/Dockerfile": "FROM golang AS build\nCOPY cmd/till /x\nRUN go build -C /x -o /out/app ." + final}, "[]=cmd/till"},
		"a folder of binaries": {files{"Dockerfile": builder + "RUN go install ./cmd/till ./cmd/stock\nFROM scratch\nCOPY --from=0 /go/bin /bin\nCMD [\"stock\"]"},
			"[]=cmd/stock"},
		"a link": {files{"Dockerfile": builder + "RUN go build -o /all ./cmd/till && ln -s all /one\nCMD /one"}, "[]=cmd/till"},
		"a stage that inherits": {files{"Dockerfile": builder + "RUN go build -o /a ./cmd/till\nFROM build AS base\nENTRYPOINT [\"/a\"]\nFROM base"},
			"base[]=cmd/till []=cmd/till"},
		"targets and arguments": {files{
			"x.Dockerfile": builder + "ARG P=till\nRUN go build -o /a ./cmd/$P\nFROM build AS one\nCMD [\"/a\"]\nFROM scratch",
			"Makefile":     "i:\n\t$(TOOL) buildx build -f x.Dockerfile --target one --build-arg P=stock -t acme/one:$(TAG) .",
		}, "one[acme/one:?]=cmd/stock one[]=cmd/till []="},
		"ko": {files{".ko.yaml": "builds:\n- {id: a, dir: cmd, main: ./till}", "Makefile": "i:\n\tKO_DOCKER_REPO=acme/x ko build --bare ./cmd/stock"},
			"[]=cmd/till [acme/x]=cmd/stock"},
		"GoReleaser": {files{
			".goreleaser.yml": "project_name: shop\ndockers:\n- {dockerfile: r.Dockerfile, image_templates: ['acme/{{ .ProjectName }}:{{ .Tag }}']}\n" +
				"builds: [{id: s, main: ./cmd/stock}]\nkos: [{build: s, bare: true, repositories: [acme/k]}]",
			"r.Dockerfile": "FROM scratch",
		}, "[acme/k]=cmd/stock [acme/shop:?]="},
		"what is no Dockerfile": {files{"Dockerfile": "", "dockerfile.go": "FROM scratch", "vendor/a/Dockerfile": "FROM scratch"}, ""},
	} {
		if got := images(test.files.read()); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestGoReleaserNamesBinaries(t *testing.T) {
	book := files{".goreleaser.yaml": "project_name: shop\nbuilds:\n- {main: ./cmd/till/main.go, binary: '{{.ProjectName}}-till'}\n- {}"}.read()
	if got := binaries(book); got != "shop=. shop-till=cmd/till" {
		t.Errorf("got %q", got)
	}
}

func TestABinaryKeepsTheNameThatItWasBuiltUnder(t *testing.T) {
	image := files{"Dockerfile": "FROM scratch\nENV APP=/usr/bin/app\nCOPY dist/${TARGETARCH}/till ${APP}"}.read().Images[0]
	if got := image.Binary("app"); got != (Binary{Name: "till", Added: true}) {
		t.Errorf("got %+v", got)
	}
	if got := image.Binary("/bin/kubectl"); got != (Binary{Name: "kubectl"}) {
		t.Errorf("got %+v", got)
	}
}

func TestImagesForDebugging(t *testing.T) {
	for name, want := range map[string]bool{
		"Dockerfile": false, "debug.dockerfile": true, "Dockerfile.dev": true, "Dockerfile.local": true, "hack/tilt/Dockerfile": true,
		"local-volumes.Dockerfile": false, "device/Dockerfile": false,
	} {
		if got := (files{name: "FROM scratch"}).read().Images[0].ForDebugging(); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
	if !(files{"Dockerfile": "FROM golang\nCMD [\"/go/bin/dlv\", \"exec\"]"}).read().Images[0].ForDebugging() {
		t.Error("an image that runs dlv is shipped")
	}
}

func TestNothingIsReadOutsideTheRoot(t *testing.T) {
	dir := t.TempDir()
	inside := filepath.Join(dir, "repository")
	for _, err := range []error{
		os.Mkdir(inside, 0o700),
		os.WriteFile(filepath.Join(dir, "outside"), []byte("FROM scratch"), 0o600),
		os.WriteFile(filepath.Join(inside, "inside"), []byte("FROM scratch"), 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range map[string]string{"a.Dockerfile": "../outside", "b.Dockerfile": "inside"} {
		if err := os.Symlink(target, filepath.Join(inside, name)); err != nil {
			t.Skip(err)
		}
	}
	root, err := os.OpenRoot(inside)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	if all := Read(root.FS(), ".", nil).Images; len(all) != 1 || all[0].File != "b.Dockerfile" {
		t.Errorf("got %+v", all)
	}
}

func FuzzRecipes(f *testing.F) {
	f.Add("A = $(B\nb:\n\tgo build -o $(A) ${", "FROM a AS b\nENV A\nCOPY --from=b / /\nRUN ln a\nENTRYPOINT /s", "#!/bin/sh\nA[1]=b x ${1:-} ${#@}")
	f.Add("%: a=$@\n\tko build", "ARG A\nFROM\nFROM $A\nCOPY s /\nCMD [\"/s\"]", "#!/bin/sh\nexport -n a b=(c)\nset -o\nexec")
	f.Fuzz(func(t *testing.T, makefile, dockerfile, script string) {
		for _, image := range (files{"Makefile": makefile, "Dockerfile": dockerfile, "s": script}).read().Images {
			for _, word := range Start(image, Container{Args: []string{"a"}}).Args {
				if word.From != FromImage && word.From != 0 {
					t.Errorf("%+v is from no word of the container", word)
				}
			}
		}
	})
}
