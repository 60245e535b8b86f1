package cli

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/report"
)

func TestUncheckedListsWhatWasPassedOver(t *testing.T) {
	dir := files{
		"main.go":                   scaffold,
		"half/half.go":              "package half\nfunc",
		"config/kustomization.yaml": "resources:\n- missing.yaml\n- manager.yaml\n",
		"config/manager.yaml":       "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: op}\n",
	}.write(t)
	var got struct{ Unchecked []report.Unchecked }
	must(t, json.Unmarshal([]byte(lelint(dir, "-format", "json").stdout), &got))
	var listed []string
	for _, entry := range got.Unchecked {
		if entry.Reason != "" {
			listed = append(listed, entry.File)
		}
	}
	if want := []string{"half/half.go", "config/kustomization.yaml"}; !slices.Equal(listed, want) {
		t.Errorf("got %+v, want %v", got.Unchecked, want)
	}
}
