package contender

import "testing"

func TestSparksRunOnlyWhenSteady(t *testing.T) {
	fountain := Sparks{Alive: 600, Stirred: true}
	result, err := fountain.Run(t.Context(), Env{}, nil, Span{WarmUp: 130, Timed: 10})
	if err != nil || result.Mean <= 0 || result.Impacts == 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := fountain.Run(t.Context(), Env{}, nil, Span{WarmUp: 10, Timed: 10}); err == nil {
		t.Error("a fountain that had not filled was accepted")
	}
}
