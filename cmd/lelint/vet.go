package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/passes"
)

func isVetCall(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return args[0] == "-flags" || args[0] == "-V=full" || strings.HasSuffix(last, ".cfg") && !slices.Contains(args, "-config") && !strings.HasPrefix(last, "-")
}

// vet speaks the go command's protocol for vet tools, and exits.
func vet() {
	var cfg config.Config
	cfg.AddFlags(flag.CommandLine)
	fixing := slices.ContainsFunc(os.Args, func(arg string) bool { return arg == "-fix" || arg == "-fix=true" })
	if last := os.Args[len(os.Args)-1]; strings.HasSuffix(last, ".cfg") && !fixing {
		if err := reportOwnImports(last); err != nil {
			log.Fatalf("lelint: %v", err)
		}
	}
	unitchecker.Main(passes.ForRules(analyzers.ModelAnalyzer, analyzers.Rules(), &cfg, true)...)
}

// reportOwnImports has a package of own source reported on even when it is
// vetted only as an import. The go command caches both cases under one key, so
// a silent run would hide the package's findings from every later one.
func reportOwnImports(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(text, &unit); err != nil {
		return err
	}
	//nolint:staticcheck // Go 1.26 fills in only these fields.
	if !unit.VetxOnly || !passes.IsOwn(unit.ModulePath, unit.ModuleVersion, unit.Dir) {
		return nil
	}
	unit.VetxOnly = false
	if text, err = json.Marshal(unit); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}
