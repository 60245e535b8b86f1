package afterstart

import (
	"context"
	"net/http"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/stub"
)

func releasing() ctrl.Manager {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	return mgr
}

func Statement(ctx context.Context, marker *corev1.ConfigMap) error {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	stub.Must(mgr.Start(ctx))
	return mgr.GetClient().Update(context.Background(), marker) // want "after"
}

func Deferred(ctx context.Context, marker *corev1.ConfigMap) error {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	defer mgr.GetClient().Delete(context.Background(), marker) // want "after"
	return mgr.Start(ctx)
}

func Status(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	stub.Must(mgr.Start(ctx))
	return c.Status().Update(context.Background(), pod) // want "after"
}

func ThroughAHelper(ctx context.Context) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	stub.Must(mgr.Start(ctx))
	stub.Write() // want "after"
}

func NoGracefulShutdown() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:                true,
		LeaderElectionReleaseOnCancel: true,
		GracefulShutdownTimeout:       ptr.To[time.Duration](0), // want "GracefulShutdownTimeout"
	}))
}

func UnlimitedGracefulShutdown() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true, GracefulShutdownTimeout: ptr.To(-time.Second)}))
}

func LocalCleanUp(ctx context.Context, file *os.File, server *http.Server, cache *sync.Map) {
	defer klog.Flush()
	defer file.Close()
	stub.Must(releasing().Start(ctx))
	cache.Delete("shop")
	stub.Must(server.Shutdown(context.Background()))
	stub.Must(os.RemoveAll("certs"))
}

func ReadsOnly(ctx context.Context, c client.Client) error {
	stub.Must(releasing().Start(ctx))
	return c.List(context.Background(), &corev1.PodList{})
}

func WritesBeforeStart(ctx context.Context) error {
	mgr := releasing()
	stub.Write()
	return mgr.Start(ctx)
}

func WritesInAnotherBranch(ctx context.Context, uninstall bool) error {
	if !uninstall {
		return releasing().Start(ctx)
	}
	stub.Write()
	return nil
}

func WritesInARunnable(ctx context.Context) error {
	mgr := releasing()
	stub.Must(mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		<-ctx.Done()
		stub.Write()
		return nil
	})))
	return mgr.Start(ctx)
}

func OrderedShutdown(ctx context.Context) {
	electing, resign := context.WithCancel(context.Background())
	defer resign()
	leaderelection.RunOrDie(electing, leaderelection.LeaderElectionConfig{
		Lock:            stub.Lock(),
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) {
			stub.Work(ctx)
			stub.Write()
			resign()
		}},
	})
}

func WritesWhenStopped(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:            stub.Lock(),
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: stub.Work, OnStoppedLeading: func() {
			stub.Write() // want "after"
		}},
	})
}

func ReleaseIsOff(ctx context.Context) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true})
	stub.Must(err)
	stub.Must(mgr.Start(ctx))
	stub.Write()
}
