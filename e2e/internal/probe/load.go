package probe

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Load is a Worker that also keeps many requests waiting, as the reconcilers of a busy operator do.
type Load struct{ Reader client.Reader }

// Start implements manager.Runnable.
func (l Load) Start(ctx context.Context) error {
	const requests = 100
	for range requests {
		go func() {
			for ctx.Err() == nil {
				if err := l.Reader.List(ctx, &corev1.ConfigMapList{}, client.InNamespace(os.Getenv("POD_NAMESPACE"))); err != nil {
					log.Print(err)
				}
			}
		}()
	}
	Work(ctx)
	return nil
}
