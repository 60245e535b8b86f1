package perprocess

import (
	"fmt"
	"math/rand"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/util/uuid"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Hostname() {
	host, _ := os.Hostname()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop-" + host})) // want "(?i)host"
}

func PodName() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: os.Getenv("POD_NAME")})) // want "POD_NAME|pod"
}

func UUID() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: string(uuid.NewUUID())})) // want "each|every"
}

func Random() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: fmt.Sprintf("shop-%d", rand.Intn(1000))})) // want "each|every"
}

func SameInEveryPod() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop-" + os.Getenv("POD_NAMESPACE")}))
}

func OneLeaderForEachNode() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "agent-" + os.Getenv("NODE_NAME")}))
}

func OrdinalCutOffThePodName() {
	pod := os.Getenv("POD_NAME")
	set := pod[:strings.LastIndex(pod, "-")]
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: set}))
}
