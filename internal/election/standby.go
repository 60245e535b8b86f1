package election

import (
	"net"
	"slices"
	"strconv"

	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Standby says how a replica that does not lead differs from the leader, as far as the engine has seen.
type Standby struct {
	Listeners []Listener
	// Checks are the handlers that a probe may ask. They are listed only from func main, and only if one has a Gate.
	Checks []Check
	// LeadersFiles are the files that only the leader creates, each with its path as its Name.
	LeadersFiles []Action
	// Lacks are what every replica needs and only the leader runs.
	Lacks []Lack
	// Chores are what every replica does and only the leader should.
	Chores []Chore
}

// A Listener is a port that the program opens.
type Listener struct {
	place.Place
	// Address is a term of the entry point's Graph.
	Address    symbolic.Ref
	LeaderOnly bool
	// OfManager is set if a manager serves it. BindsEarly is then set if a standby accepts connections, and answers none.
	OfManager, BindsEarly bool
}

// Port returns that of an address, if it has just one when the program is started with inputs.
func (s *Site) Port(address symbolic.Ref, inputs symbolic.Inputs) (int, bool) {
	value, _ := s.Value(Setting{Value: address}, inputs)
	_, text, _ := net.SplitHostPort(value.Text())
	port, err := strconv.Atoi(text)
	return port, err == nil
}

// A Check is a handler of HTTP requests.
type Check struct {
	Path string
	// OfManager is set if it is one of those that a manager runs for the path.
	OfManager bool
	// Gate is the step of the leader's without which it fails. It is nowhere if a standby may pass.
	Gate place.Position
	// Addresses are those of the listeners that are known to serve it.
	Addresses []symbolic.Ref
	// When holds the conditions, beyond the site's own, on which it is added.
	When []symbolic.Fact
}

// Adds reports whether a program that elects is sure to add a check when it is started with inputs.
func (s *Site) Adds(check Check, inputs symbolic.Inputs) bool {
	added, complete := whileElecting(s, inputs, func(w *symbolic.World) bool {
		for _, fact := range check.When {
			if w.Holds(fact.Cond) != fact.Holds {
				return false
			}
		}
		return true
	})
	return len(check.When) == 0 || complete && !slices.Contains(added, false)
}

// A Need is something that a standby needs as much as the leader.
type Need int

// The needs.
const (
	CertificateWatcher Need = iota
	CertificateRotator
	Server
)

// A Lack is a Need that is left to the leader, at the call or field that does so.
type Lack struct {
	place.Place
	Need Need
	// Listen is where a Server opens its port.
	Listen place.Position
}

// A Chore is a loop that writes to the cluster on a timer, at the statement that starts it outside the election.
type Chore struct {
	place.Place
	Loop  place.Position
	Write Action
}
