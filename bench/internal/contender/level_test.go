package contender

import "testing"

func TestALevelIsSteppedAndDrawn(t *testing.T) {
	for _, drawn := range []bool{false, true} {
		result, err := Level{Width: 2 * ScreenWidth, Drawn: drawn}.Run(t.Context(), Env{}, nil, Span{WarmUp: 30, Timed: 10})
		if err != nil || result.Mean <= 0 || result.Alive < 2*36_000/78 {
			t.Errorf("drawn %v: %+v, %v", drawn, result, err)
		}
	}
}
