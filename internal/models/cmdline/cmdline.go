// Package cmdline models the libraries that read the command line.
//
// Each library has a model with its own state, in a file of its name. They
// share a [Line]: the flags and commands of the process, since one library often
// takes in the flags of another.
//
// A flag is bound to a variable of the program. Defining it stores an
// interp.Input there, whose fallback is the default. Parsing marks it as parsed, or
// stores it again over whatever the variable holds by then, as the real Parse does:
//
//	flag.StringVar(&id, "id", "a", "") // id is --id, or else "a"
//	id = "b"                           // id is "b"
//	flag.Parse()                       // id is --id, or else "b"
//
// A read of the variable before any Parse is stamped with its position. Once the
// run is over, [Line.Resolve] says whether it really got only the default.
//
// Executing a command runs any one of the subcommands that lead to a site.
//
// Each call that parses the process's arguments is also kept as a [Parser], which
// says what flags and commands there are by then. Package grammar reads a
// deployment's arguments by that.
package cmdline

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// A Line is the command line of one run.
type Line struct {
	// Flags and Commands are in the order of their definition.
	Flags    []*Flag
	Commands []*Command
	// Parsers are in the order in which they ran.
	Parsers []*Parser
	// Opaque is set if code that was not read may define flags, or rename them.
	Opaque bool
	// Fed is set if the program may set its flags itself.
	Fed bool
	// Skipped holds the functions that were handed a flag set or a command, and were not run.
	Skipped []ast.Node

	m        *interp.Machine
	tables   *knowledge.Tables
	env      *models.Environment
	contexts *models.Contexts
	// versions holds those of knowledge.VersionedModules that the program is built with.
	versions map[string]string

	libraries map[string]models.Model
	cobra     *cobra
	kingpin   *kingpin
	urfave    *urfave
	viper     *viper

	sets map[*interp.Object]*flagSet
	// loose holds the flags whose set is not known.
	loose  []*Flag
	byName map[string][]*Flag
	// watched holds the variables that flags are bound to.
	watched map[interp.Address]bool
	parses  int
	// parsedInView holds the flags of no command that a Parse in view takes from the process's arguments.
	parsedInView []*Flag
	// allLive counts the first flags, which are all known to be live.
	allLive       int
	argsRewritten bool
	// finalTypes holds the structs that a Final binder has bound.
	finalTypes []knowledge.Symbol
	// argsMadeUp is set once a command has been given flags by the program, which may override or replace its own.
	argsMadeUp bool
	// assigned holds the fields of pflag's types that the program stores to.
	assigned map[string]bool
	// running is the command that is being run, or nil.
	running *Command
	// selection says which command the last Parse of kingpin or kong has selected. It is nil before that.
	selection interp.Value
	// onEscape holds what a model does when one of its objects escapes.
	onEscape map[*interp.Object]func(*interp.Escape)
}

// New returns the command line of one run.
func New(m *interp.Machine, tables *knowledge.Tables, env *models.Environment, contexts *models.Contexts, versions map[string]string) *Line {
	l := &Line{m: m, tables: tables, env: env, contexts: contexts, versions: versions, sets: map[*interp.Object]*flagSet{}, byName: map[string][]*Flag{},
		watched: map[interp.Address]bool{}, assigned: map[string]bool{}}
	l.cobra, l.urfave = newCobra(l), newUrfave(l)
	l.kingpin, l.onEscape = newKingpin(l), map[*interp.Object]func(*interp.Escape){}
	standard := newFlagPackage(l)
	l.viper = newViper(l, standard)
	ff := newFF(standard)
	l.libraries = map[string]models.Model{
		knowledge.Flag:    standard,
		knowledge.PFlag:   standard,
		knowledge.CLIFlag: componentBase{standard},
		knowledge.Cobra:   l.cobra,
		knowledge.Viper:   l.viper,
		knowledge.Kingpin: l.kingpin,
		knowledge.Kong:    newKong(l),
		knowledge.Urfave:  l.urfave,

		knowledge.UrfaveAltsrc: l.urfave,

		knowledge.FF:      ff,
		knowledge.FFCLI:   ff,
		knowledge.FF4:     ff,
		knowledge.GoFlags: newGoFlags(l),
	}
	l.cobra.flags = standard
	return l
}

// Call implements models.Model.
func (l *Line) Call(call *models.Call) interp.Value {
	if binder, ok := l.tables.Binders[call.Symbol]; ok {
		l.bindAll(binder, call)
		return call.Nothing()
	}
	switch library := l.libraries[call.Symbol.Pkg]; {
	case l.keepsBoundFields(call):
		for _, arg := range call.Args {
			l.m.Escape(arg, models.EscapeTo(call.Symbol, call))
		}
		return call.Nothing()
	case sortsForHelp(call):
		return call.Nothing()
	case call.Role == knowledge.ExecuteCommand:
		return l.cobra.runAsComponent(call)
	case library != nil && call.Role == knowledge.NoRole:
		return library.Call(call)
	}
	return nil
}

// Variable returns the first value of a flag library's variable, or nil if that is not known.
func (l *Line) Variable(written interp.Symbol) interp.Value {
	switch symbol := l.tables.Resolve(written.Pkg, written.Name); {
	case symbol.Pkg == knowledge.Cobra && strings.HasPrefix(symbol.Name, "Enable") && symbol.Name != "EnableCommandSorting":
		return interp.Bool(false)
	case symbol.Pkg == knowledge.Kingpin:
		return l.kingpin.variable(written)
	case symbol.Name != "CommandLine":
		return nil
	case symbol.Pkg == knowledge.Flag, symbol.Pkg == knowledge.PFlag:
		set := l.newSet(symbol.Pkg, nil)
		set.exitsOnError, set.isOpen = true, true // any package may add to it when it is imported
		return set.object
	}
	return nil
}

// Built is told of each struct literal.
func (l *Line) Built(s *interp.Struct) { l.urfave.built(s) }

// Allocated is told of each literal whose address is taken.
func (l *Line) Allocated(p *interp.Pointer, typ types.Type) {
	if interp.TypeSymbol(typ) == (interp.Symbol{Pkg: knowledge.Cobra, Name: "Command"}) {
		l.cobra.commandAt(p)
	}
}

// Assigned is told of each store to a field.
func (l *Line) Assigned(a interp.Assignment) {
	if l.isOwn(a.Type) {
		return
	}
	l.Opaque = l.Opaque || knowledge.AdmitsAnyFlag(a.Name)
	if a.Name == bareField || a.Name == allowsUnknownField || a.Name == unknownHandlingField || isOfPFlag(a.Type) {
		l.assigned[a.Name] = true
	}
}

func (l *Line) isOwn(typ types.Type) bool { return interp.Named(typ) != nil && !l.m.IsLibraryType(typ) }
