// Command emptyvet is the cheapest vet tool that has a fact: the baseline for lelint under go vet.
package main

import (
	"flag"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

type fact struct{ Set bool }

func (*fact) AFact() {}

func main() {
	flag.String("exclude", "", "changes nothing but the cache key")
	unitchecker.Main(&analysis.Analyzer{
		Name: "empty", Doc: "do nothing", FactTypes: []analysis.Fact{new(fact)},
		Run: func(*analysis.Pass) (any, error) { return nil, nil },
	})
}
