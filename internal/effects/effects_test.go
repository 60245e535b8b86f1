package effects

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

// prelude is the start of every program below. Unused imports are only type errors.
const prelude = `package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"time"

	"example.org/go-misnamed"
	"example.org/lib"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"shop/missing"
)

var (
	mgr ctrl.Manager
	ctx context.Context
	pod *corev1.Pod
)

func write() { mgr.GetClient().Update(ctx, pod) }
func quiet() { log.Print("tick") }

type writer struct{ client.Client }

func (w *writer) Run()                                         { w.Delete(ctx, pod) }
func (w *writer) ServeHTTP(http.ResponseWriter, *http.Request) { w.Run() }
`

func describe(found *election.Outliving) string {
	switch {
	case found == nil:
		return "none"
	case !found.Start.IsValid():
		return "too large"
	case found.Certain:
		return "writes " + found.Call
	}
	return "unread " + found.Call
}

// check searches a program made of the prelude, a body for func main and, after a blank line, more declarations.
func check(t *testing.T, source, want string) {
	t.Helper()
	body, rest, _ := strings.Cut(source, "\n\n")
	main := sourcetest.Package(t, prelude+"func main() {\n"+body+"\n}\n"+rest, ".")
	if got := describe(New().Outliving(main)); got != want {
		t.Errorf("got %s, want %s, for\n%s", got, want, source)
	}
}

func TestStarts(t *testing.T) {
	for _, source := range []string{
		"go write()",
		"go func() { defer write() }()",
		"\n\nfunc init() { go write() }",
		"\n\nvar _ = time.AfterFunc(0, write)",
		"hook()\n\nvar hook = func() { go write() }",
		"mgr.Add(&task{})\n\ntype task struct{}\nfunc (*task) Start(context.Context) error { go write(); return nil }",
		"var wg sync.WaitGroup; wg.Go(write)",
		"g, _ := errgroup.WithContext(ctx); g.Go(func() error { write(); return nil })",
		"var g wait.Group; g.Start(write)",
		"context.AfterFunc(ctx, write)",
		"logrus.RegisterExitHandler(write)",
		"cobra.OnFinalize(write)",
		"lib.New().Schedule(write)",
		"othername.Schedule(write)",
		"lib.Run(lib.Config{Hooks: []lib.Hook{{Run: write}}})",
		"lib.Run([]func(){quiet, write})",
		"c := lib.New(); c.OnTick = write",
		"lib.OnTick = write",
		"var job lib.Job = write; _ = job",
		"_ = cache.ResourceEventHandlerFuncs{AddFunc: func(any) { write() }}",
		"i, _ := mgr.GetCache().GetInformer(ctx, pod); i.AddEventHandler(h{})\n\ntype h struct{}\nfunc (h) OnAdd(any, bool) { write() }",
		"prometheus.NewGaugeFunc(prometheus.GaugeOpts{}, func() float64 { write(); return 0 })",
		"go wait.Until(write, time.Second, nil)",
		"go retry.OnError(retry.DefaultRetry, nil, func() error { write(); return nil })",
		"f := quiet; f = write; go f()",
		"spawn(quiet); spawn(write)\n\nfunc spawn(f func()) { go f() }",
		"go pick()()\n\nfunc pick() func() { return write }",
		"hook = write; go hook()\n\nvar hook = quiet",
		"go sync.OnceFunc(write)()",
		"go each[int]()\n\nfunc each[T any]() { write() }",
		"go func() { for range items {} }()\n\nfunc items(func() bool) { write() }",
		"go slices.Clone([]*item{})[0].sync()\n\ntype item struct{}\nfunc (*item) sync() { write() }",
		"go lib.Get().(*item).sync()\n\ntype item struct{}\nfunc (*item) sync() { write() }",
		"_ = map[string]*time.Timer{lib.Key: time.AfterFunc(0, write)}",
		"go fmt.Print(name{})\n\ntype name struct{}\nfunc (name) String() string { write(); return \"\" }",
		"var c client.Client = audit{}; go c.Get(ctx, client.ObjectKey{}, pod)\n\ntype audit struct{ client.Client }\n" +
			"func (audit) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error { write(); return nil }",
		"go h.r.Info(\"\")\n\nvar h struct{ r interface{ Info(string) } }\ntype s struct{}\nfunc (s) Info(string) { write() }\nfunc init() { h.r = s{} }",
	} {
		check(t, source, "writes Update")
	}
}

func TestValuesWithMethods(t *testing.T) {
	for _, source := range []string{
		"go (&writer{}).Run()",
		"w := &writer{}; time.AfterFunc(0, w.Run)",
		"lib.AddJob(&writer{})",
		"lib.AddJob(struct{ *writer }{})",
		"add(&writer{})\n\nfunc add(job any) { lib.AddJob(job) }",
		"add(&writer{})\n\nfunc add(job interface{ Run() }) { lib.AddJob(job) }",
		"http.Handle(\"/\", &writer{})",
		"server := &http.Server{}; server.Handler = &writer{}",
		"serve(&writer{})\n\nfunc serve(h http.Handler) { go http.ListenAndServe(\"\", h) }",
		"routes()\n\nfunc routes() http.Handler { return &writer{} }",
		"_ = api{&writer{}}\n\ntype api struct{ h http.Handler }",
		"_ = map[string]api{lib.Key: {h: &writer{}}}\n\ntype api struct{ h http.Handler }",
		"var jobs []lib.Job; jobs = append(jobs, &writer{})",
		"add(&writer{})\n\nfunc add(lib.Job[int]) {}",
		"var job any = &writer{}; _ = job.(lib.Job)",
	} {
		check(t, source, "writes Delete")
	}
}

func TestKindsOfWrite(t *testing.T) {
	for source, want := range map[string]string{
		"go controllerutil.CreateOrUpdate(ctx, nil, pod, nil)":                                 "writes CreateOrUpdate",
		"go mgr.GetClient().Status().Patch(ctx, pod, nil)":                                     "writes Patch",
		"cs := kubernetes.NewForConfigOrDie(nil); go cs.CoreV1().Pods(\"\").EvictV1(ctx, nil)": "writes EvictV1",
		"var c rest.Interface; go func() { c.Put().Do(ctx) }()":                                "writes Put",
		"go func() { lib.Do(); write() }()":                                                    "writes Update",
		"go lib.Do(); go write()":                                                              "writes Update",
		"go widgetsOf().Create()\n\ntype api interface{ Create() }\ntype widgets struct{ *gentype.Client[int] }\n" +
			"func widgetsOf() api { return &widgets{} }": "writes Create",
		// A library's client can be behind an own interface that also has a harmless implementation.
		"h.d = fake{}; go h.d.Delete(ctx, pod); h.d = mgr.GetClient()\n\nvar h struct{ d deleter }\ntype fake struct{}\n" +
			"type deleter interface{ Delete(context.Context, client.Object, ...client.DeleteOption) error }\n" +
			"func (fake) Delete(context.Context, client.Object, ...client.DeleteOption) error { return nil }": "writes Delete",

		"go late()\n\nfunc late() (f func()) { f = quiet; defer func() { f() }(); return write }": "unread f",
		"f := quiet; _ = map[string]func(){lib.Key: func() { f = write }}; go f()":                "unread f",
		"go lib.Do()":                                                                    "unread Do",
		"go missing.Do()":                                                                "unread Do",
		"go http.Post(\"\", \"\", nil)":                                                  "unread Post",
		"go exec.Command(\"kubectl\").Run()":                                             "unread Run",
		"time.AfterFunc(0, lib.Drain)":                                                   "unread Drain",
		"go wait.Poll(0, 0, lib.Condition())":                                            "unread Condition",
		"go external()\n\nfunc external()":                                               "unread external",
		"var h struct{ f func() }; go h.f()":                                             "unread f",
		"f := quiet; p := &f; *p = write; go f()":                                        "unread f",
		"for _, f := range []func(){quiet} { go f() }":                                   "unread f",
		"var h struct{ f func() }; lib.Schedule(h.f)":                                    "unread f",
		"var p atomic.Pointer[writer]; go p.Load().Run()":                                "writes Delete",
		"q := workqueue.NewTyped[*writer](); w, _ := q.Get(); go w.Run()":                "unread Run",
		"var h struct{ after func(int, func()) }; h.after(0, write)":                     "writes Update",
		"go manager.RunnableFunc(nil).Start(ctx)":                                        "unread Start",
		"var r manager.Runnable; lib.Run(r)":                                             "unread r",
		"hook := &webhook.Admission{}; http.Handle(\"/\", hook)":                         "unread hook",
		"_ = map[string]func(){lib.Key: func() { w := &writer{}; lib.Schedule(w.Run) }}": "unread Run",
	} {
		check(t, source, want)
	}
}

func TestNearMisses(t *testing.T) {
	for _, source := range []string{
		"write()",
		"go quiet()",
		"go report(func() error { write(); return nil }())\n\nfunc report(err error) { log.Print(err) }",
		"\n\nfunc unused() { go write() }",
		"unused := 1; _ = unused // unused()\n\nfunc unused() { go write() }",
		"\n\nfunc ping() { pong(); go write() }\nfunc pong() { ping() }",
		"\n\ntype dead struct{}\nfunc (dead) Start() { go write() }\nvar _ lib.Starter = (*dead)(nil)",
		"_ = live{}\n\ntype live struct{}\nfunc (live) start() { go write() }",
		"\n\nvar unused = func() { go write() }",
		"retry.RetryOnConflict(retry.DefaultRetry, func() error { write(); return nil })",
		"wait.PollUntilContextCancel(ctx, 0, true, func(context.Context) (bool, error) { write(); return true, nil })",
		"var once sync.Once; once.Do(write)",
		"sort.Slice(nil, func(int, int) bool { write(); return true })",
		"controllerutil.CreateOrUpdate(ctx, nil, pod, func() error { write(); return nil })",
		"mgr.Add(manager.RunnableFunc(func(context.Context) error { write(); return nil }))",
		"ctrl.NewControllerManagedBy(mgr).WithEventFilter(predicate.Funcs{CreateFunc: write}).Complete(&writer{})",
		"mgr.GetWebhookServer().Register(\"/\", &webhook.Admission{Handler: &writer{}})",
		"_ = &cobra.Command{Run: func(*cobra.Command, []string) { write() }}",
		"log.Print(&writer{}); go fmt.Println(&writer{})",
		"go http.ListenAndServe(\"\", nil)",
		"http.HandleFunc(\"/\", func(_ http.ResponseWriter, r *http.Request) { log.Print(r.URL.Query().Get(\"q\")) })",
		"_ = map[lib.Feature]lib.Spec{lib.Fast: {Default: true}}",
		"http.HandleFunc(\"/\", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(200); fmt.Fprint(w, \"ok\") })",
		"g := prometheus.NewGauge(prometheus.GaugeOpts{}); go func() { for range time.Tick(1) { g.Set(1) } }()",
		"_, stop := context.WithCancel(ctx); c := make(chan os.Signal); signal.Notify(c); go func() { <-c; stop(); close(c) }()",
		"var mu sync.Mutex; go func() { mu.Lock(); defer mu.Unlock(); <-mgr.Elected() }()",
		"go mgr.GetClient().Get(ctx, client.ObjectKeyFromObject(pod), pod)",
		"cs := kubernetes.NewForConfigOrDie(nil); go cs.CoreV1().Pods(\"\").List(ctx)",
		"spawn(quiet)\n\nfunc spawn(f func()) { go f() }\nfunc unused() { spawn(write) }",
		"var t interface{ Run() } = ticker{}; go t.Run(); _ = writer{}\n\ntype ticker struct{}\nfunc (ticker) Run() {}",
		"lib.Label(map[string]string{lib.Key: fmt.Sprint(len(os.Args))}, pod, 1)",
	} {
		check(t, source, "none")
	}
}

const twoCommands = `-- loud/main.go --
package main

import "example.com/shop/work"

func main() { work.Spawn(work.Write) }
-- quiet/main.go --
package main

import "example.com/shop/work"

func main() { work.Spawn(func() {}) }
-- work/work.go --
package work

import "sigs.k8s.io/controller-runtime/pkg/client"

var c client.Client

func Spawn(f func()) {
	go f()
}

func Write() { c.Create(nil, nil) }
`

func TestCommandsDoNotAffectEachOther(t *testing.T) {
	index := New()
	var group sync.WaitGroup
	for _, pkg := range sourcetest.Load(t, twoCommands).Packages {
		group.Go(func() { checkCommand(t, index, pkg) })
	}
	group.Wait()
}

func checkCommand(t *testing.T, index *Index, pkg *program.Package) {
	switch found := index.Outliving(pkg); pkg.Folder {
	case "loud":
		if found == nil || found.Start.String() != "work/work.go:8" || found.At.String() != "work/work.go:11" {
			t.Errorf("loud: got %+v", found)
		}
	case "quiet":
		if found != nil {
			t.Errorf("quiet: got %+v", found)
		}
	}
}

func TestBudget(t *testing.T) {
	var filler strings.Builder
	for i := range maxSearched {
		fmt.Fprintf(&filler, "func f%d() { f%d() }\n", i, i+1)
	}
	fmt.Fprintf(&filler, "func f%d() {}\n", maxSearched)
	check(t, "quiet()\n\n"+filler.String(), "too large")
	check(t, "go f0()\n\n"+filler.String(), "too large")
}
