package knowledge

import "testing"

func TestEffectOf(t *testing.T) {
	for want, symbols := range map[Effect][]Symbol{
		WritesCluster: {{managerClient, "Client.Update"}, {Manager, "Patch"}, {ClientGo + "/kubernetes", "UpdateScale"},
			{ClientGo + "/kubernetes", "Post"}, {ClientGo + "/gentype", "Client.Create"}, {ControllerRuntime, "CreateOrUpdate"}},
		Anything: {{"net/http", "Post"}, {"os", "StartProcess"}, {"os/exec", "Command"}, {"reflect", "Value.Call"}, {"shop/missing", "Run"},
			{Manager, "Manager.Start"}, {ClientGo + "/kubernetes", "Do"}, {ClientGo + "/tools/record", "EventRecorder.Event"}, {"", "Run"}},
		StaysLocal: {{managerClient, "Client.Get"}, {ClientGo + "/kubernetes", "CoreV1"}, {ClientGo + "/kubernetes", "Evictions"},
			{"net/http", "ListenAndServe"}, {"sync", "Mutex.Lock"}, {controllerUtil, "AddFinalizer"}, {"example.org/api", "DeepCopyInto"}},
		Logs:  {{klog, "Info"}, {"github.com/prometheus/client_golang/prometheus", "Set"}},
		Exits: {{"log", "Fatalf"}},
	} {
		for _, symbol := range symbols {
			if got := EffectOf(symbol); got != want {
				t.Errorf("%v: got effect %d, want %d", symbol, got, want)
			}
		}
	}
}

func TestCustodyOf(t *testing.T) {
	for want, symbols := range map[Custody][]Symbol{
		RunsLater: {{"time", "AfterFunc"}, {"sync", "WaitGroup.Go"}, {wait, "Group.Start"}, {Manager, "AddEventHandler"}, {Cobra, "OnFinalize"},
			{ControllerRuntime + "/pkg/controller", "NewUnmanaged"}, {"github.com/sirupsen/logrus", "AddHook"}, {"example.org/cron", "Add"}},
		RunsInCall:  {{"sync", "Once.Do"}, {"sync", "Do"}, {wait, "Poll"}, {controllerUtil, "CreateOrPatch"}, {klog, "InfoS"}},
		RunsManaged: {{Manager, "Manager.Add"}, {ControllerRuntime, "Complete"}},
	} {
		for _, symbol := range symbols {
			if got := CustodyOf(symbol); got != want {
				t.Errorf("%v: got custody %d, want %d", symbol, got, want)
			}
		}
	}
}
