package oracle

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// writtenPrograms reads the archives in testdata/written. Each holds the
// programs on one topic, a top folder for each:
//
//	-- fallback/main.go --
//	// run: ZONE=west -id=a
//	// exact: id namespace
//	func main() { start(ctrl.Options{...}) }
//
// Every program runs with no input, with ON=1, and with each run line, in which
// the words NAME=value are the environment. An exact line names the settings
// that must have no unknown origin, or says "all".
//
// Package clauses and imports are added, and so is testdata/start.go.txt, which
// has the functions that all the programs share.
func writtenPrograms() ([]program, error) {
	shared, err := os.ReadFile("testdata/start.go.txt")
	if err != nil {
		return nil, err
	}
	archives, err := filepath.Glob("testdata/written/*.txtar")
	if err != nil {
		return nil, err
	}
	var programs []program
	for _, archiveName := range archives {
		archive, err := txtar.ParseFile(archiveName)
		if err != nil {
			return nil, err
		}
		topic := strings.TrimSuffix(filepath.Base(archiveName), path.Ext(archiveName))
		for _, file := range archive.Files {
			folder, fileName, _ := strings.Cut(file.Name, "/")
			name := topic + "-" + folder
			if len(programs) == 0 || programs[len(programs)-1].name != name {
				programs = append(programs, program{
					name:   name,
					files:  map[string]string{"start.go": string(shared)},
					inputs: []input{{}, parseInput("ON=1")},
				})
			}
			if err := programs[len(programs)-1].addFile(fileName, string(file.Data)); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	for _, p := range programs {
		if err := completeFiles(p.files); err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return programs, nil
}

// addFile adds a file, with the runs and demands that its comments state.
func (p *program) addFile(name, text string) error {
	p.files[name] = text
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch {
		case key == "// run":
			p.inputs = append(p.inputs, parseInput(value))
		case key == "// exact" && value == "all":
			p.exact = settingNames()
		case key == "// exact":
			p.exact = append(p.exact, strings.Fields(value)...)
		}
	}
	for _, setting := range p.exact {
		if !slices.Contains(settingNames(), setting) {
			return fmt.Errorf("no setting is named %s", setting)
		}
	}
	return nil
}

func parseInput(line string) input {
	var in input
	for word := range strings.FieldsSeq(line) {
		if strings.Contains(word, "=") && !strings.HasPrefix(word, "-") {
			in.Env = append(in.Env, word)
		} else {
			in.Args = append(in.Args, word)
		}
	}
	return in
}
