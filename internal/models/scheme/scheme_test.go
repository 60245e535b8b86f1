package scheme_test

import (
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestPrograms(t *testing.T) { enginetest.CheckPrograms(t, "testdata/programs.txtar") }

func TestOriginsOfWhatIsNotFollowed(t *testing.T) {
	const decls = `
		import "k8s.io/apimachinery/pkg/runtime"
		import "k8s.io/apimachinery/pkg/runtime/serializer"
		import "encoding/hex"
		type v1 struct{ ID string }
		type settings struct{ ID string }
		var codecs = serializer.NewCodecFactory(runtime.NewScheme())`
	for body, kind := range map[string]symbolic.Kind{
		`obj, _, _ := codecs.UniversalDecoder().Decode(lib.Read(), nil, nil); use(obj.(*settings).ID)`: symbolic.FromConfig,
		`obj, _ := runtime.Decode(codecs.UniversalDecoder(), lib.Read()); use(obj.(*settings).ID)`:     symbolic.FromConfig,
		`var s settings; runtime.DecodeInto(codecs.UniversalDecoder(), lib.Read(), &s); use(s.ID)`:     symbolic.FromConfig,
		`var s settings; runtime.NewScheme().Convert(&v1{}, &s, nil); use(s.ID)`:                       symbolic.FromConfig,
		`var s v1; runtime.NewScheme().Convert(&s, &settings{}, nil); use(s.ID)`:                       symbolic.Opaque,
		`n, _ := hex.Decode(nil, nil); use(strconv.Itoa(n))`:                                           symbolic.Opaque,
	} {
		if got := enginetest.Probe(t, decls, body).Settings[election.ID].Origins; len(got) != 1 || got[0].Kind != kind {
			t.Errorf("%s: got %+v, want kind %d", body, got, kind)
		}
	}
}
