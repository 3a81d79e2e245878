package engine

import "context"

type patienceKey struct{}

// WithPatience lets the engine tell its caller when an answer is rightly slow, as while a person
// is being asked. The engine calls begin when such a wait starts, and what begin returns when it ends.
func WithPatience(ctx context.Context, begin func() (done func())) context.Context {
	return context.WithValue(ctx, patienceKey{}, begin)
}

func patiently(ctx context.Context) (done func()) {
	if begin, given := ctx.Value(patienceKey{}).(func() func()); given {
		return begin()
	}
	return func() {}
}
