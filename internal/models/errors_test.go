package models_test

import (
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestWrappedErrors(t *testing.T) {
	const decls = `import pkg "github.com/pkg/errors"
		type E struct{ n int }
		func (*E) Error() string { return "" }`
	for code, n := range map[string]string{
		`errors.Unwrap(fmt.Errorf("%w", e)).(*E).n = 2`:                                          "maybe 2",
		`var got *E; errors.As(errors.Join(nil, e), &got); got.n = 2`:                            "maybe 2",
		`var got *E; errors.As(errors.Join([]error{e}...), &got); got.n = 2`:                     "maybe 2",
		`pkg.Cause(pkg.Wrap(e, "")).(*E).n = 2`:                                                  "maybe 2",
		`c, end := context.WithCancelCause(context.TODO()); end(e); context.Cause(c).(*E).n = 2`: "maybe 2",
		`_ = fmt.Errorf("now %v", e); log.Println(e); errors.Is(e, nil)`:                         "1",
		`_ = fmt.Errorf("%w at %p", lib.Do(), &e.n)`:                                             "1",
	} {
		enginetest.Check(t, code, decls, `e := &E{1}; `+code+`; use(strconv.Itoa(e.n))`, want{"": n})
	}
}
