package live

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const loopback = "127.0.0.1"

// cluster is an etcd and an API server, with no nodes and no controllers.
type cluster struct {
	config *rest.Config
	client client.Client
}

func startCluster(tb testing.TB) *cluster {
	tb.Helper()
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		tb.Fatal("KUBEBUILDER_ASSETS is not set: point it at a directory that holds etcd and kube-apiserver, " +
			`such as the one that "setup-envtest use -p path" prints`)
	}
	ctrl.SetLogger(logr.Discard())

	env := &envtest.Environment{
		// USE_EXISTING_CLUSTER must never aim these tests at somebody's cluster.
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	// envtest puts etcd on localhost. The API server would advertise the machine's
	// own address, and accepts a loopback one only if it publishes no endpoints.
	env.ControlPlane.GetAPIServer().Configure().
		Set("bind-address", loopback).
		Set("advertise-address", loopback).
		Set("endpoint-reconciler-type", "none")

	config, err := env.Start()
	tb.Cleanup(func() {
		if err := env.Stop(); err != nil {
			tb.Errorf("stop the control plane: %v", err)
		}
	})
	must(tb, err)
	if host := env.ControlPlane.Etcd.URL.Hostname(); host != loopback {
		tb.Fatalf("etcd listens on %s: localhost must resolve to %s", host, loopback)
	}
	admin, err := client.New(config, client.Options{})
	must(tb, err)
	return &cluster{config: config, client: admin}
}

// kubeconfig writes a file that signs in as a service account, or as the administrator if none is named.
func (c *cluster) kubeconfig(tb testing.TB, namespace, serviceAccount string) string {
	tb.Helper()
	user := &clientcmdapi.AuthInfo{ClientCertificateData: c.config.CertData, ClientKeyData: c.config.KeyData}
	if serviceAccount != "" {
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: serviceAccount}}
		var request authenticationv1.TokenRequest
		must(tb, c.client.SubResource("token").Create(tb.Context(), account, &request))
		user = &clientcmdapi.AuthInfo{Token: request.Status.Token}
	}
	const name = "live"
	file := filepath.Join(tb.TempDir(), "kubeconfig")
	must(tb, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: c.config.Host, CertificateAuthorityData: c.config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: user},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, file))
	return file
}
