package contender

import "testing"

func TestOwnScenesRun(t *testing.T) {
	for _, c := range []Contender{
		Clutter{Hills, 5000, 1000}, Clutter{Pegs, 5000, 1000}, Boids{Count: 200, Dimensions: 2}, Boids{Count: 200, Dimensions: 3},
		Placing{500, 0.3}, Loading{Pegs, 10, 100}, Writing{Count: 500}, Writing{Count: 500, Plain: true},
	} {
		result, err := c.Run(t.Context(), Env{}, nil, Span{WarmUp: 1, Timed: 30})
		if _, cluttered := c.(Clutter); err != nil || result.Mean <= 0 || cluttered && result.Impacts == 0 {
			t.Errorf("%T%+v: got %+v, %v", c, c, result, err)
		}
	}
}
