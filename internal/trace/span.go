package trace

// A Span is a call that runs until its context ends, such as a manager's Start, among the steps of its program.
type Span struct {
	// End is the Mark at which the call returns.
	End *Step
	// Steps are those that can be in the same process as the call, in the order of recording.
	Steps []*Step

	included map[*Step]bool
}

// NewSpan picks from steps those that do not exclude end.
func NewSpan(end *Step, steps []*Step) *Span {
	s := &Span{End: end, included: map[*Step]bool{}}
	turns := end.Path.Turns()
	for _, step := range steps {
		if !turns.Excludes(step.Path) {
			s.Steps, s.included[step] = append(s.Steps, step), true
		}
	}
	return s
}

// IsConcurrent reports whether a step can run while the call does.
func (s *Span) IsConcurrent(step *Step) bool {
	return s.included[step] && step.Thread != s.End.Thread && !step.Follows(s.End)
}

// precedes reports whether a step is on the way to the call.
func (s *Span) precedes(step *Step) bool {
	return step.Index < s.End.Index && s.End.Thread.Within(step.Thread)
}

// SignalFires reports whether SIGTERM surely fires the event, directly or through a relay:
//
//	go func() { <-signals; cancel() }()
func (s *Span) SignalFires(event *Event) bool { return s.surely(event, map[*Event]bool{}) }

func (s *Span) surely(event *Event, known map[*Event]bool) bool {
	if result, seen := known[event]; seen || event.Signal {
		return result || event.Signal
	}
	known[event] = false // a cycle proves nothing
	signalled := 0
	for _, parent := range event.Parents {
		if s.surely(parent, known) {
			signalled++
		}
	}
	if event.Either {
		known[event] = !event.Opaque && signalled == len(event.Parents)
	} else {
		known[event] = signalled > 0 || s.isRelayed(event, known)
	}
	return known[event]
}

func (s *Span) isRelayed(event *Event, known map[*Event]bool) bool {
	for _, firing := range event.Firings {
		if !s.IsConcurrent(firing) {
			continue
		}
		for _, wait := range firing.After {
			if wait.Kind == Wait && wait.Path.Implies(firing.Path) && s.surely(wait.Event, known) {
				return true
			}
		}
	}
	return false
}

// SignalMayFire reports whether SIGTERM may fire the event, allowing for code that was not read.
func (s *Span) SignalMayFire(event *Event) bool { return s.possibly(event, true, map[*Event]bool{}) }

// possibly counts unread code only with trustUnread, which is dropped inside an
// elector's callbacks: nobody catches signals on the leader alone.
func (s *Span) possibly(event *Event, trustUnread bool, seen map[*Event]bool) bool {
	if event.Signal || trustUnread && (event.Opaque || event.Cancelable && s.handlerRunsHooks()) {
		return true
	}
	if seen[event] {
		return false
	}
	seen[event] = true
	for _, parent := range event.Parents {
		if s.possibly(parent, trustUnread, seen) {
			return true
		}
	}
	for _, firing := range event.Firings {
		if s.IsConcurrent(firing) && s.mayFollowSignal(firing, trustUnread && !firing.Thread.Leading, seen) {
			return true
		}
	}
	return false
}

func (s *Span) mayFollowSignal(step *Step, trustUnread bool, seen map[*Event]bool) bool {
	if trustUnread && s.unreadCodeComesFirst(step) {
		return true
	}
	for _, earlier := range step.After {
		// A mark is the end of another election, which a signal may have stopped.
		if earlier.Kind == Mark && trustUnread || earlier.Kind != Mark && s.possibly(earlier.Event, trustUnread, seen) {
			return true
		}
	}
	return false
}

// unreadCodeComesFirst reports whether unread code may run the step at a signal, or may have waited for one just before.
func (s *Span) unreadCodeComesFirst(step *Step) bool {
	for t := step.Thread; t != nil && !s.End.Thread.Within(t); t = t.Parent {
		if t.OnSignal {
			return true
		}
	}
	for _, earlier := range s.Steps {
		if earlier == step {
			break
		}
		// What has returned before the call began has not waited for its end.
		if earlier.Thread == step.Thread && !s.precedes(earlier) && (earlier.Kind == Unread || earlier.Kind == Local || earlier.Kind == Linger) {
			return true
		}
	}
	return false
}

// handlerRunsHooks reports whether a signal handler does something that is not understood, and so may call any cancel function.
func (s *Span) handlerRunsHooks() bool {
	for _, wait := range s.Steps {
		if wait.Kind != Wait || !wait.Event.Signal || !s.IsConcurrent(wait) {
			continue
		}
		does := map[StepKind]bool{}
		for _, step := range s.Steps {
			does[step.Kind] = does[step.Kind] || step.Thread == wait.Thread && step.Follows(wait)
		}
		if does[Unread] || !does[Fire] && !does[Send] && !does[Exit] {
			return true
		}
	}
	return false
}
