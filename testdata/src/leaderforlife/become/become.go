package become

import (
	"context"

	"github.com/operator-framework/operator-lib/leader"
)

func Become(ctx context.Context) error {
	return leader.Become(ctx, "shop-lock") // want "Become"
}

type follower struct{}

func (follower) Become(context.Context, string) error { return nil }

func SameSpelling(ctx context.Context) error {
	var leader follower
	return leader.Become(ctx, "shop-lock")
}
