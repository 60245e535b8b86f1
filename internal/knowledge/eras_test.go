package knowledge

import (
	"slices"
	"strings"
	"testing"
)

func TestEras(t *testing.T) {
	onDay := func(day string) string { return "v0.0.0-" + day + "120000-0123456789ab" }
	for _, test := range []struct{ name, pkg, version, clientGo, locks string }{
		{"a release", kooper + "/v2/controller", "v2.4.0", "", "configmapsleases"},
		{"the first release of an era", kooper + "/v2/controller", "v2.5.0", "", "leases"},
		{"a release before modules", provisioner + "/controller", "v4.1.0+incompatible", "", "endpoints"},
		{"a commit after a release", wrangler + "/pkg/leader", "v1.1.1-0.20230831050635-0123456789ab", "", "configmapsleases leases"},
		{"a commit in the last era", wrangler + "/v3/pkg/leader", "v3.0.1-0.20240831050635-0123456789ab", "", "leases"},
		{"only the import path", provisioner + "/v11/controller", "", "", "leases"},
		{"only an old import path", provisioner + "/v9/controller", "", "", "endpointsleases leases"},
		{"a day", ControllerCmd, onDay("20210301"), "", "configmaps"},
		{"a day of backports", ControllerCmd, onDay("20230601"), "v0.25.0", "configmapsleases leases"},
		{"a client-go too new for backports", ControllerCmd, onDay("20230601"), "v0.27.0", "leases"},
		{"a day on which a change was under review", ControllerCmd, onDay("20220112"), "v0.23.0", "configmaps configmapsleases"},
		{"a day after the last backport", ControllerCmd, onDay("20240101"), "v0.25.0", "leases"},
		{"a replaced module", ControllerCmd, "v0.0.0-00010101000000-000000000000", "", "configmaps configmapsleases leases"},
	} {
		versions := VersionsOf(map[string]string{VersionedModule(test.pkg): test.version, ClientGo: test.clientGo}, test.pkg)
		var locks []string
		for _, era := range versions.Eras(test.pkg) {
			locks = append(locks, era.Lock)
		}
		if got := strings.Join(slices.Compact(locks), " "); got != test.locks {
			t.Errorf("%s: got %s, want %s", test.name, got, test.locks)
		}
	}
}

func TestVersionedModule(t *testing.T) {
	for path, want := range map[string]string{
		Manager: ControllerRuntime, wrangler + "/pkg/leader": wrangler, wrangler + "/v3/pkg/leader": wrangler + "/v3",
		provisioner + "/v13": provisioner + "/v13", Knative + "/version": Knative, wrangler + "-cli": "", "": "",
	} {
		if got := VersionedModule(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
