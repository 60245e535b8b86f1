package live

import (
	"errors"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// These effects show what a standby answers and writes, and what a leader shares with others.

// throttled is what client-go logs when its rate limiter has held a request up.
const throttled = "client-side throttling"

func readyOnlyAsLeader(s *stage) {
	path := s.readinessPath()
	leaderURL, standbyURL := s.serveOnLoopback(0)+path, s.serveOnLoopback(1)+path
	leader, standby := s.startLeader(), s.startStandby()
	s.awaitStatus(leaderURL, http.StatusOK)
	for range repeatedly {
		s.awaitStatus(standbyURL, http.StatusInternalServerError)
		standby.awaitStandby()
	}
	// This is the step that a rolling update takes only once the new pod is ready.
	leader.signal(syscall.SIGTERM)
	s.awaitStatus(standbyURL, http.StatusOK)
}

func readyAsStandby(s *stage) {
	bothAnswer(s, s.readinessPath())
}

func standbyRefusesConnections(s *stage) {
	leaderURL, standbyURL := s.serveOnLoopback(0), s.serveOnLoopback(1)
	leader, standby := s.startLeader(), s.startStandby()
	s.awaitStatus(leaderURL, http.StatusOK)
	for range repeatedly {
		if status, err := s.request(standbyURL); !errors.Is(err, syscall.ECONNREFUSED) {
			s.Fatalf("the standby gave status %d and error %v, want a refused connection", status, err)
		}
		standby.awaitStandby()
	}
	leader.awaitWork()
}

func standbyServes(s *stage) {
	bothAnswer(s, "/")
}

func bothAnswer(s *stage, path string) {
	leaderURL, standbyURL := s.serveOnLoopback(0)+path, s.serveOnLoopback(1)+path
	_, standby := s.startLeader(), s.startStandby()
	s.awaitStatus(leaderURL, http.StatusOK)
	s.awaitStatus(standbyURL, http.StatusOK)
	standby.awaitStandby()
}

func standbyWrites(s *stage) {
	leader := s.startLeader()
	holder := s.holder()
	standby := s.startStandby()
	s.awaitWrite(standby)
	s.awaitWrite(leader)
	standby.awaitStandby()
	s.requireHolder(holder)
}

func onlyLeaderWrites(s *stage) {
	leader, standby := s.startLeader(), s.startStandby()
	s.awaitWrite(leader)
	standby.awaitStandby()
	if writes := s.writesBy(standby); writes > 0 {
		s.Fatalf("the standby has written %d times", writes)
	}
}

func losesLeaseUnderLoad(s *stage) {
	leader := s.startLeader()
	leader.awaitFailure("leader election lost")
	leader.awaitLog("client rate limiter Wait returned an error", 1)
}

func keepsLeaseUnderLoad(s *stage) {
	leader := s.startLeader()
	holder := s.holder()
	leader.awaitLog(throttled, 1)
	loaded := s.lease().Spec.RenewTime.Time
	await(s, "the Lease has been renewed for its whole duration", func() bool {
		spec := s.lease().Spec
		return spec.RenewTime.Sub(loaded) > time.Duration(*spec.LeaseDurationSeconds)*time.Second
	})
	leader.awaitNext(throttled)
	s.requireHolder(holder)
}

// withNeighbour makes the second pod another program: the one named neighbour beside the specimen.
func withNeighbour(run effect) effect {
	return func(s *stage) {
		s.replicas[1].binary = filepath.Join(filepath.Dir(s.replicas[1].binary), "neighbour")
		run(s)
	}
}

// serveOnLoopback gives a replica a free port in place of any that its manifest names, and returns its URL.
func (s *stage) serveOnLoopback(index int) string {
	s.Helper()
	listener, err := new(net.ListenConfig).Listen(s.Context(), "tcp", net.JoinHostPort(loopback, "0"))
	must(s, err)
	address := listener.Addr().String()
	must(s, listener.Close())
	// Of two values for a flag, the last counts.
	s.replicas[index].args = slices.Concat(s.replicas[index].args, []string{"--address=" + address})
	return "http://" + address
}

// readinessPath returns what a kubelet would ask the pods of the only Deployment for.
func (s *stage) readinessPath() string {
	s.Helper()
	var deployments appsv1.DeploymentList
	must(s, s.cluster.client.List(s.Context(), &deployments, client.InNamespace(s.namespace)))
	return deployments.Items[0].Spec.Template.Spec.Containers[0].ReadinessProbe.HTTPGet.Path
}

func (s *stage) request(url string) (status int, err error) {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), http.MethodGet, url, nil)
	must(s, err)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

func (s *stage) awaitStatus(url string, want int) {
	s.Helper()
	await(s, url+" answers "+http.StatusText(want), func() bool {
		status, err := s.request(url)
		return err == nil && status == want
	})
}

// writesBy counts the ConfigMaps that a pod has signed with its process ID.
func (s *stage) writesBy(p *pod) int {
	s.Helper()
	var written corev1.ConfigMapList
	signed := client.MatchingLabels{"writer": strconv.Itoa(p.cmd.Process.Pid)}
	must(s, s.cluster.client.List(s.Context(), &written, client.InNamespace(s.namespace), signed))
	return len(written.Items)
}

func (s *stage) awaitWrite(p *pod) {
	s.Helper()
	before := s.writesBy(p)
	await(s, p.name+" writes", func() bool { return s.writesBy(p) > before })
}
