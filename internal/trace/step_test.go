package trace

import "testing"

func TestWithin(t *testing.T) {
	main := &Thread{}
	child, sibling := &Thread{Parent: main}, &Thread{Parent: main}
	grandchild := &Thread{Parent: child}
	if !child.Within(child) || !grandchild.Within(main) || main.Within(child) || grandchild.Within(sibling) {
		t.Error("a thread is within itself and its ancestors, and no other")
	}
}

func TestIsManaged(t *testing.T) {
	managed := &Thread{Managed: true, Parent: &Thread{}}
	for name, c := range map[string]struct {
		thread *Thread
		want   bool
	}{
		"a runnable":                   {managed, true},
		"an elector's callback":        {&Thread{Leading: true}, true},
		"a goroutine of a runnable":    {&Thread{Kind: Goroutine, Parent: managed}, false},
		"a call that a runnable makes": {&Thread{Synchronous: true, Parent: managed}, true},
		"a call that main makes":       {&Thread{Synchronous: true, Parent: &Thread{}}, false},
	} {
		if got := c.thread.IsManaged(); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
