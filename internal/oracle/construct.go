package oracle

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// A construct is a template for a piece of Go. It is one file of an archive in
// testdata/constructs, headed by its name and, unless it suits all, its types:
//
//	-- pointer-parameter string int --
//	set#(&$V, $E)
//	== main
//	func set#(p *$T, v $T) { *p = v }
//
// What follows "== main" or "== lib" is declared at the top level of that
// package. Each use of a construct fills in these holes:
//
//	#            a number that makes names unique
//	$V           the variable that it is about, and the only one that it may change
//	$T           the type of $V, or of the expression that it is
//	$L           a literal of type $T
//	$E           an expression of type $T
//	$S $I $B     an expression of type string, int or bool
//	$s $i        a variable of type string or int, for where a constant would not compile
//	$C           a condition, which most often depends on the program's input
//	$BODY        one or two more statements, which may change any variable
//	$OPTIONS     in a site, the fields of a ctrl.Options literal
//
// Declarations can use only #, $T and $L. To keep programs deterministic and
// short-lived, expressions have no effects, loops run a few times at most, and
// no string is built from two holes, which could double its length each time.
type construct struct {
	types               []string
	code, inMain, inLib string
}

// A grammar has the constructs of each kind.
type grammar struct {
	// The control constructs are the statements that have a $BODY.
	expressions, statements, control, sites []construct
}

func readGrammar() (*grammar, error) {
	var g grammar
	for name, list := range map[string]*[]construct{"expressions": &g.expressions, "statements": &g.statements, "control": &g.control, "sites": &g.sites} {
		archive, err := txtar.ParseFile("testdata/constructs/" + name + ".txtar")
		if err != nil {
			return nil, err
		}
		for _, file := range archive.Files {
			c := construct{types: strings.Fields(file.Name)[1:]}
			for _, typ := range c.types {
				if literals(typ) == nil {
					return nil, fmt.Errorf("construct %s: no variable has type %s", file.Name, typ)
				}
			}
			c.code, c.inLib, _ = strings.Cut(string(file.Data), "== lib\n")
			c.code, c.inMain, _ = strings.Cut(c.code, "== main\n")
			*list = append(*list, c)
		}
	}
	return &g, nil
}

// suiting returns the constructs that can be used with a type.
func suiting(constructs []construct, typ string) []construct {
	var suited []construct
	for _, c := range constructs {
		if len(c.types) == 0 || slices.Contains(c.types, typ) {
			suited = append(suited, c)
		}
	}
	return suited
}
