package fx_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestPrograms(t *testing.T) { enginetest.CheckPrograms(t, "testdata/current.txtar") }

func TestOldOrderOfModules(t *testing.T) { enginetest.CheckPrograms(t, "testdata/old.txtar") }
