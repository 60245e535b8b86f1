package analyzers

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/passes"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// ModelAnalyzer works out the leader election of a package, its own imports
// included. It reports nothing and takes no configuration. Its result is a
// *[Model], which is never nil and must not be changed:
//
//	model := pass.ResultOf[analyzers.ModelAnalyzer].(*analyzers.Model)
//
// The model of a package in another module is empty.
var ModelAnalyzer = passes.NewModelAnalyzer()

// Pos returns the place in the files of a pass that a position names. It
// returns token.NoPos for one in another package: try the Calls of its [Place].
func Pos(pass *analysis.Pass, position Position) token.Pos { return passes.Pos(pass, position) }

// The model and its parts. Fields and methods may be added to them.
type (
	// A Model is what one package shows of leader election: its Sites, and the
	// Strays, OperatorNameReads and ReplicaBranches that may belong to none.
	Model = election.Model
	// A Site is a call that makes a manager or an elector, as one Entry reaches it.
	// It has the Settings, indexed by Key, and the Runnables and Shutdowns.
	Site = election.Site
	// An Entry is a function from which the program was followed, with the Goroutines and Writes that were seen.
	Entry = election.Entry
	// A Library says what the election library of a site can do, in the version that is used.
	Library = election.Library
	// A Key names one of the eight settings.
	Key = election.Key
	// A Setting has the position at which the code sets a value, and the value's Origins.
	Setting = election.Setting
	// An Outcome is one value that a setting takes; see Site.Outcomes.
	Outcome = election.Outcome
	// A Runnable is a task that is added to a manager.
	Runnable = election.Runnable
	// An Answer is Yes, No or Unsure.
	Answer = election.Answer
	// A Shutdown says how an election ends.
	Shutdown = election.Shutdown
	// A Trigger says whether SIGTERM ends the context of an election.
	Trigger = election.Trigger
	// Outliving is code that can go on after the election has ended.
	Outliving = election.Outliving
	// An Action is a call, or some other step, with its place.
	Action = election.Action
	// A Goroutine is code that runs beside the code that started it.
	Goroutine = election.Goroutine
	// A Write changes an object in the cluster.
	Write = election.Write
	// A Stray is a flag that is named for a setting and does not reach it.
	Stray = election.Stray
	// An OperatorNameRead is a read of the variable OPERATOR_NAME.
	OperatorNameRead = election.OperatorNameRead
	// A ReplicaBranch is a test of a replica count with election settings on one side only.
	ReplicaBranch = election.ReplicaBranch
	// Unchecked is a place that a limit of the analysis kept from being judged.
	Unchecked = election.Unchecked

	// An Origin is one place that a value can come from.
	Origin = symbolic.Origin
	// An OriginKind says what an Origin is. Its method IsUnknown is true of those that the source does not show.
	OriginKind = symbolic.Kind
	// A Flag is a command-line flag.
	Flag = symbolic.Flag
	// A Scalar is a known bool, number or string.
	Scalar = symbolic.Scalar
	// Inputs are the arguments and environment for which a setting is evaluated.
	Inputs = symbolic.Inputs

	// A Position is a file, line and column. The zero Position is nowhere.
	Position = place.Position
	// A Place is a Position with the calls that lead to it, innermost first.
	Place = place.Place
)

// The keys of Site.Settings.
const (
	Enabled       = election.Enabled
	Release       = election.Release
	ID            = election.ID
	Namespace     = election.Namespace
	LeaseDuration = election.Lease
	RenewDeadline = election.Renew
	RetryPeriod   = election.Retry
	ResourceLock  = election.Lock
)

// The kinds of Origin, other than the unknown ones.
const (
	Unset     = symbolic.Unset
	FromConst = symbolic.FromConst
	FromFlag  = symbolic.FromFlag
	FromEnv   = symbolic.FromEnv
)

// The values of a Trigger.
const (
	OnSignal       = election.OnSignal
	NotOnSignal    = election.NotOnSignal
	UnknownTrigger = election.UnknownTrigger
)

// The values of an Answer.
const (
	Unsure = election.Unsure
	Yes    = election.Yes
	No     = election.No
)
