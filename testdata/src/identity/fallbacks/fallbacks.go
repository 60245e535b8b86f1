package fallbacks

import (
	"context"
	"flag"
	"math/rand"
	"os"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func elect(ctx context.Context, identity string) {
	lock := &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: identity}}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}

func EmptyIsReplaced(ctx context.Context) {
	var identity string
	if identity == "" {
		identity = string(uuid.NewUUID())
	}
	elect(ctx, identity)
}

func ProcessID(ctx context.Context) { elect(ctx, "shop-"+strconv.FormatInt(time.Now().UnixNano(), 36)) }

func RandomBytes(ctx context.Context) {
	suffix := make([]byte, 8)
	for i := range suffix {
		suffix[i] = byte('a' + rand.Intn(26))
	}
	elect(ctx, string(suffix))
}

func FromAFlag(ctx context.Context) {
	identity := flag.String("id", "", "each pod passes its name")
	flag.Parse()
	elect(ctx, *identity)
}

// annotated is a lock that keeps its identity in a field of its own.
type annotated struct {
	resourcelock.LeaseLock
	holder string
}

func (a *annotated) Identity() string { return a.holder }

func OwnLockType(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: &annotated{holder: os.Getenv("POD_NAME")}})
}
