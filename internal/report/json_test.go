package report

import (
	"encoding/json"
	"testing"
)

func TestJSONEscapesLoseNothing(t *testing.T) {
	const text = "\x1b\x7f\u009b\u202e\U000e0041 ##[a] \\##[ é\n"
	var document jsonDocument
	if err := json.Unmarshal([]byte(render(t, JSON, runOf(Finding{Message: text}))), &document); err != nil {
		t.Fatal(err)
	}
	if got := document.Findings[0].Message; got != text {
		t.Errorf("got %q, want %q", got, text)
	}
}
