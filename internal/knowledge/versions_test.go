package knowledge

import "testing"

func TestVersionsOf(t *testing.T) {
	for _, test := range []struct {
		manager, clientGo string
		want              Versions
		lock              string
	}{
		{"v0.25.3", "v0.37.1", Versions{"v0.25.3", "v0.37.1", ""}, "leases"},
		{"v0.11.2", "", Versions{"v0.11.2", "v0.23.0", ""}, "configmapsleases"},
		{"v0.6.0", "v12.0.0+incompatible", Versions{"v0.6.0", "v0.18.0", ""}, "configmaps"},
		{"v0.7.0-alpha.5", "", Versions{"v0.7.0-alpha.5", "v0.19.0", ""}, "configmapsleases"},
		{"v0.0.0-20200723141319-3249b9ca8d12", "v0.0.0", Versions{}, "leases"},
	} {
		got := VersionsOf(map[string]string{ControllerRuntime: test.manager, ClientGo: test.clientGo}, "")
		if got != test.want || got.DefaultManagerLock() != test.lock {
			t.Errorf("%s with %s: got %v and %s, want %v and %s", test.manager, test.clientGo, got, got.DefaultManagerLock(), test.want, test.lock)
		}
	}
	if unknown := Version(""); unknown.Before("v0.7.0") || unknown.AtLeast("v0.7.0") {
		t.Error("an unknown version compares with a known one")
	}
}
