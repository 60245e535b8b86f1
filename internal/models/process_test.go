package models_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestExits(t *testing.T) {
	enginetest.Check(t, "Exit", "", `id := "a"; if lib.Open() { id = "b"; os.Exit(1) }; use(id)`, want{"": "a"})
	enginetest.Check(t, "Must", `import runtime "k8s.io/apimachinery/pkg/util/runtime"`, `
		id, err := "a", error(nil)
		if lib.Open() { id, err = "b", errors.New("") }
		runtime.Must(err)
		use(id)`, want{"": "a"})
}

func TestSynchronization(t *testing.T) {
	enginetest.Check(t, "Once", "", `var once sync.Once; id := ""; for range 2 { once.Do(func() { id += "a" }) }; use(id)`, want{"": "a"})
	enginetest.Check(t, "Once on one path", "", `
		var once sync.Once
		id := ""
		if os.Getenv("A") != "" { once.Do(func() { id += "a" }) }
		once.Do(func() { id += "b" })
		use(id)`, want{"": "b", "A=1": "a"})
	enginetest.Check(t, "OnceValue", "", `s := "a"; get := sync.OnceValue(func() string { return s }); s = "b"; get(); s = "c"; use(get())`, want{"": "b"})
	enginetest.Check(t, "a mutex exposes nothing", "", `var c struct { sync.Mutex; id string }; c.Lock(); c.id = "a"; c.Unlock(); use(c.id)`, want{"": "a"})
	enginetest.Check(t, "WaitGroup.Go", "", `var g sync.WaitGroup; id := "a"; g.Go(func() { id = "b" }); g.Wait(); use(id)`, want{"": "maybe b"})
	enginetest.Check(t, "Store and Load", "", `var v atomic.Value; v.Store("a"); use(v.Load().(string))`, want{"": "a"})
	enginetest.Check(t, "Add", "", `var n atomic.Int64; n.Store(1); n.Add(1); use(fmt.Sprint(n.Load()))`, want{"": "maybe 2"})
}
