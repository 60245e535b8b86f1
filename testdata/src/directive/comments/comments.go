package comments

import (
	"context"
	"os"

	"github.com/operator-framework/operator-lib/leader"
)

func OnTheLine() string {
	return os.Getenv("OPERATOR_NAME") //lelint:ignore operatornameenv it labels the metrics
}

func OnTheLineAbove(ctx context.Context) error {
	//lelint:ignore leaderforlife,operatornameenv two leaders would corrupt the volume
	return leader.Become(ctx, os.Getenv("OPERATOR_NAME"))
}

func OnlyTheNamedRule(ctx context.Context) error {
	//lelint:ignore leaderforlife two leaders would corrupt the volume
	return leader.Become(ctx, os.Getenv("OPERATOR_NAME")) // want "^operatornameenv"
}

func TooFarAbove() string {
	//lelint:ignore operatornameenv it labels the metrics

	return os.Getenv("OPERATOR_NAME") // want "^operatornameenv"
}

func TrailingCommentCoversOneLine() (string, string) {
	label := os.Getenv("OPERATOR_NAME") //lelint:ignore operatornameenv it labels the metrics
	agent := os.Getenv("OPERATOR_NAME") // want "^operatornameenv"
	return label, agent
}

func UnknownRule() string {
	//lelint:ignore operatorname it labels the metrics // want "^directive.*operatornameenv"
	return os.Getenv("OPERATOR_NAME") // want "^operatornameenv"
}

func NoReason() string {
	//lelint:ignore operatornameenv // want "^directive.*reason"
	return os.Getenv("OPERATOR_NAME") // want "^operatornameenv"
}

func InAString() (string, string) {
	return "//lelint:ignore operatornameenv not a comment", os.Getenv("OPERATOR_NAME") // want "^operatornameenv"
}

func UnusedIsSilentByDefault() {
	//lelint:ignore durations the timings were here once
}
