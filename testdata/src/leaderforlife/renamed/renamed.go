package renamed

import (
	"context"

	forlife "github.com/operator-framework/operator-lib/leader"
)

func Lead(ctx context.Context, elect bool) error {
	if !elect {
		return nil
	}
	return forlife.Become(ctx, "shop-lock") // want "Become"
}
