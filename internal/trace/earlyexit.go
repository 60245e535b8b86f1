package trace

// EarlyExit returns a step that ends the process straight after the first
// signal, without waiting for the call, or nil:
//
//	go func() { <-signals; cancel(); os.Exit(0) }()
func (s *Span) EarlyExit() *Step {
	// fired holds the events that fire straight after the signal. Each may release further waits.
	fired := map[*Event]bool{}
	released := map[*Step]bool{}
	for progress := true; progress; {
		progress = false
		for _, wait := range s.Steps {
			if wait.Kind != Wait || released[wait] || !s.IsConcurrent(wait) || hasWaitedBefore(wait) || !firesAtOnce(wait.Event, fired, map[*Event]bool{}) {
				continue
			}
			released[wait], progress = true, true
			for _, step := range s.straightAfter(wait) {
				if step.Kind == Exit {
					return step
				}
				fired[step.Event] = true
			}
		}
	}
	return nil
}

func firesAtOnce(event *Event, fired, seen map[*Event]bool) bool {
	if event.Signal || fired[event] {
		return true
	}
	if seen[event] || event.Either {
		return false
	}
	seen[event] = true
	for _, parent := range event.Parents {
		if firesAtOnce(parent, fired, seen) {
			return true
		}
	}
	return false
}

// hasWaitedBefore reports whether the thread has waited already, as it has for a second signal.
func hasWaitedBefore(wait *Step) bool {
	for _, earlier := range wait.After {
		if earlier.Kind == Wait && earlier.Thread == wait.Thread {
			return true
		}
	}
	return wait.Repeats
}

// straightAfter returns the exits and firings that always follow a wait, up to anything that can take time.
func (s *Span) straightAfter(wait *Step) []*Step {
	var steps []*Step
	for _, step := range s.Steps {
		if step.Thread != wait.Thread || !step.Follows(wait) || step.Kind == Log || step.Kind == Store {
			continue
		}
		if step.Kind != Exit && step.Kind != Fire {
			break
		}
		if wait.Path.Implies(step.Path) {
			steps = append(steps, step)
		}
	}
	return steps
}
