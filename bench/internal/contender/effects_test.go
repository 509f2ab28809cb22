package contender

import "testing"

// A run fails by itself unless as many sparks are alive as the row claims.
func TestEveryKindOfEffectHasItsSparks(t *testing.T) {
	for _, kind := range []EffectKind{Torch, Explosion, Swirl} {
		for _, count := range []int{1, 200} {
			result, err := Effects{Kind: kind, Count: count, Alive: 4000}.Run(t.Context(), Env{}, nil, Span{WarmUp: 80, Timed: 5})
			if err != nil || result.Mean <= 0 {
				t.Errorf("%d of %s: %+v, %v", count, kind, result, err)
			}
		}
	}
}
