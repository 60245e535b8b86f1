package libraries

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
)

func TestCertWatcher(t *testing.T) {
	eachRelease(t, knowledge.ControllerRuntime, "pkg/certwatcher", func(r release) {
		r.hasIf(!r.versions.ControllerRuntime.Before(knowledge.CertWatcherOnStandby), "CertWatcher.NeedLeaderElection", `return false`)
	})
}

func TestManagerProbes(t *testing.T) {
	eachRelease(t, knowledge.ControllerRuntime, "pkg/manager", func(r release) {
		r.has("defaultReadinessEndpoint", `"/readyz"`)
		r.has("defaultLivenessEndpoint", `"/healthz"`)
		r.has("New", `leaderConfig = rest.CopyConfig\(config\).*newHealthProbeListener\(options.HealthProbeBindAddress\)`)
	})
}

func TestCertRotator(t *testing.T) {
	eachRelease(t, knowledge.CertController, "pkg/rotator", func(r release) {
		r.has(knowledge.AddRotator().Name, `\(mgr manager.Manager, cr \*CertRotator\).*mgr.Add\(cr\)`)
		r.has("CertRotator.NeedLeaderElection", `return cr.RequireLeaderElection`)
		r.has("CertRotator", `IsReady .*Webhooks `)
	})
}

func TestOperatorSDKVariablesAndFiles(t *testing.T) {
	const module = "github.com/operator-framework/operator-sdk"
	eachRelease(t, module, "pkg/k8sutil", func(r release) {
		r.has("WatchNamespaceEnvVar", `%q`, knowledge.WatchNamespaceVariable)
		r.has("GetWatchNamespace", `os.LookupEnv\(WatchNamespaceEnvVar\)`)
	})
	source, err := os.ReadFile(filepath.Join(download(t, module+"@v0.17.2"), "pkg/ready/ready.go"))
	if err != nil || !strings.Contains(string(source), `FileName = "`+knowledge.ReadyFile+`"`) {
		t.Errorf("package ready does not make %s (%v)", knowledge.ReadyFile, err)
	}
}

func TestRoutersTakeTheAddressFirst(t *testing.T) {
	for _, c := range []struct{ module, file, declaration string }{
		{knowledge.Gin + "@v1.10.0", "gin.go", "(engine *Engine) Run(addr ...string)"},
		{knowledge.Gin + "@v1.10.0", "gin.go", "(engine *Engine) RunTLS(addr, "},
		{knowledge.Echo + "/v4@v4.12.0", "echo.go", "(e *Echo) Start(address string)"},
		{knowledge.Echo + "/v4@v4.12.0", "echo.go", "(e *Echo) StartTLS(address string, "},
	} {
		source, err := os.ReadFile(filepath.Join(download(t, c.module), c.file))
		if err != nil || !strings.Contains(string(source), c.declaration) {
			t.Errorf("%s lacks %s (%v)", c.module, c.declaration, err)
		}
	}
}
