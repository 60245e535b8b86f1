package live

import (
	"fmt"
	"os/exec"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// stage is a namespace in which one specimen runs alone.
type stage struct {
	testing.TB
	cluster   *cluster
	namespace string
	replicas  []replica
	started   int

	args      []string // passed to every pod, after its own
	envPerPod []string // variables that are set to each pod's name
}

// replica is one pod that a specimen asks for.
type replica struct {
	binary         string
	args           []string
	serviceAccount string
}

// newStage gives a program two replicas, and a manifest those that it asks for. It starts none.
func newStage(tb testing.TB, cluster *cluster, programs *programs, specimen specimen) *stage {
	tb.Helper()
	s := &stage{TB: tb, cluster: cluster, envPerPod: []string{"POD_NAME"}}
	if specimen.isManifest() {
		s.deploy(specimen.location(), programs)
		return s
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: specimen.rule() + "-"}}
	s.create(namespace)
	s.namespace = namespace.Name
	s.replicas = slices.Repeat([]replica{{binary: programs.binary(tb, specimen.path)}}, 2)
	return s
}

func withArgs(run effect, args ...string) effect {
	return func(s *stage) {
		s.args = append(s.args, args...)
		run(s)
	}
}

func withEnvPerPod(run effect, variable string) effect {
	return func(s *stage) {
		s.envPerPod = append(s.envPerPod, variable)
		run(s)
	}
}

// start runs a new pod for the replica at index.
func (s *stage) start(index int) *pod {
	s.Helper()
	replica := s.replicas[index]
	name := podName(s.started)
	s.started++

	cmd := exec.Command(replica.binary, slices.Concat(replica.args, s.args)...)
	// Nothing is inherited, so the test's own cluster is the only one that a program can find.
	cmd.Env = []string{
		"KUBECONFIG=" + s.cluster.kubeconfig(s, s.namespace, replica.serviceAccount),
		"POD_NAMESPACE=" + s.namespace,
	}
	for _, variable := range s.envPerPod {
		cmd.Env = append(cmd.Env, variable+"="+name)
	}
	return startPod(s, name, cmd)
}

// startLeader runs the first replica and waits until it works.
func (s *stage) startLeader() *pod {
	s.Helper()
	leader := s.start(0)
	leader.awaitWork()
	return leader
}

// startStandby runs the second replica and waits until it finds the Lease held.
func (s *stage) startStandby() *pod {
	s.Helper()
	standby := s.start(1)
	standby.awaitStandby()
	return standby
}

func podName(ordinal int) string {
	return fmt.Sprintf("pod-%d", ordinal)
}

func (s *stage) create(object client.Object) {
	s.Helper()
	must(s, s.cluster.client.Create(s.Context(), object))
}

func (s *stage) get(name string, object client.Object) error {
	return s.cluster.client.Get(s.Context(), client.ObjectKey{Namespace: s.namespace, Name: name}, object)
}
