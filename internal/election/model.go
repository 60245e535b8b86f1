// Package election is the finished model of a package's leader election: its
// sites, where their settings come from, and what happens at shutdown.
//
// The model is plain data. It holds no syntax, no types and no part of the
// engine that built it, it never changes, and it can be encoded as JSON. Rules
// judge it, and the methods here answer their questions from the data alone.
//
// A package is modelled from each of its entry points: func main or, where
// nothing in view calls a function that matters, that function with unknown
// arguments. One call of a library can thus be several [Site]s, one for each way
// of reaching it. They have the same Key.
//
// Settings are terms of package symbolic, so that they can be evaluated again
// for the arguments and environment of a deployment.
package election

import (
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Model is what one package shows of leader election, its imports included.
type Model struct {
	// Package is the import path.
	Package           string
	Sites             []*Site
	Strays            []Stray
	OperatorNameReads []OperatorNameRead
	ReplicaBranches   []ReplicaBranch
	// Rotators are the lacks of that kind, which need no site to show.
	Rotators []Lack
	// Main is func main, if the package is a command that reaches a site.
	Main *Entry
	// Unchecked lists what a limit kept the engine from judging.
	Unchecked []Unchecked
}

// MainSites returns the sites that func main reaches.
func (m *Model) MainSites() []*Site {
	var sites []*Site
	for _, site := range m.Sites {
		if site.Entry.IsMain {
			sites = append(sites, site)
		}
	}
	return sites
}

// Unchecked is a place that was not judged, and why.
type Unchecked struct {
	Pos    place.Position
	Reason string
	// Fatal is set if whole sites may be missing, and not just the value of a setting.
	Fatal bool
}

// An Entry is a function or variable from which the engine ran the program.
type Entry struct {
	Name string
	Pos  place.Position
	// IsMain is set for func main, from which the whole program is in view.
	IsMain bool
	// Graph holds the terms of its sites, and every flag that it defines.
	Graph *symbolic.Graph
	// CommandLine says how it parses its arguments.
	CommandLine grammar.CommandLine
	// FedFlags is set if the program may set its flags itself, as from the environment.
	FedFlags bool
	// Goroutines are those that the engine saw start, callbacks handed to libraries included.
	Goroutines []Goroutine
	// Writes are the writes to the cluster that the engine saw. It does not run reconcilers.
	Writes []Write
}

// An Action is something that the program does.
type Action struct {
	// Name is the function that is called, or words such as "a wait".
	Name string
	place.Place
}

// A Goroutine is own code that runs beside the code that started it.
type Goroutine struct {
	place.Place
	// Via is the library function that was handed the code, or "" for a go statement.
	Via string
	// Parent is the index in Entry.Goroutines of the one that started it, or -1.
	Parent int
	// Managed is set if a manager or an elector runs it, and so only on the leader unless it says otherwise.
	Managed bool
}

// A Write changes an object in the cluster.
type Write struct {
	Action
	// Goroutine is its index in Entry.Goroutines, or -1 for the entry point's own.
	Goroutine int
	// Repeats is set inside a loop.
	Repeats bool
}

// A StrayKind says why a flag does not reach the election.
type StrayKind int

// The kinds of Stray.
const (
	NeverRead   StrayKind = iota // nothing but a log sees its value
	PassedOver                   // and the site has a constant in its place
	Misbound                     // it shares the variable of an unrelated flag
	ReadEarly                    // its variable is copied before Parse
	NeverParsed                  // it is in no set of flags that is parsed
)

// A Stray is a flag that is named for a setting and does not reach it.
type Stray struct {
	place.Place
	Kind StrayKind
	Flag *symbolic.Flag
	Key  Key
	// Site is the one that it is meant for, if that is in view.
	Site *Site
	// Other is the unrelated flag of a Misbound one.
	Other *symbolic.Flag
}

// A NameUse is what OPERATOR_NAME is read for.
type NameUse int

// The uses, from the least to the most telling.
const (
	OtherUse     NameUse = iota
	LockFallback         // it names the lock unless a flag does
	NamesLock
)

// An OperatorNameRead is a read of OPERATOR_NAME, at the call or tag that names it.
type OperatorNameRead struct {
	place.Place
	Use NameUse
	// Site is the one whose lock it names, and Flag the one that it is a fallback for.
	Site *Site
	Flag string
	// Unguarded is set if the value is seen to be used with no default and no test of whether it is set.
	Unguarded bool
}

// A ReplicaBranch is a test of a replica count with election settings on one side only.
type ReplicaBranch struct {
	place.Place
	// Test is the condition, as written.
	Test    string
	TestPos place.Position
	// Fields names the settings: fields, or a container's flags and variables.
	Fields []string
}
