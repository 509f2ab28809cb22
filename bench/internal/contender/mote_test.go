package contender

import (
	"os"
	"slices"
	"testing"

	"github.com/mote-engine/mote/bench/internal/state"
)

func TestMain(m *testing.M) {
	ServeChild()
	os.Exit(m.Run())
}

func TestMoteStartsFromTheGivenState(t *testing.T) {
	for _, dimensions := range []int{2, 3} {
		start := state.Mixture(state.Box(dimensions, 200, 0.05), state.Species{Count: 3, Radius: 0.1, Mass: 7}, state.Standard(100))
		world, add, err := Mote{}.newWorld(start.Space)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range start.Balls {
			if err := add(b); err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(ballsOf(world, len(start.Balls)), start.Balls) {
			t.Errorf("%dD: the world's balls differ from the state's", dimensions)
		}
	}
}

func TestPeakMemoryIsTheChildsOwn(t *testing.T) {
	const count, ballastPerBall = 20_000, 5000
	ballast := slices.Repeat([]byte{1}, count*ballastPerBall)
	result, err := Mote{Weigh: true}.Run(t.Context(), Env{}, state.Gas(count), Span{WarmUp: 1, Timed: 1})
	const least = 16 // four float32s
	if err != nil || result.PeakBytes < least || result.PeakBytes >= float64(len(ballast)/count) {
		t.Errorf("got %g bytes a ball, %v", result.PeakBytes, err)
	}
}

func TestPeersRefuseOtherScenes(t *testing.T) {
	unequal := state.Gas(10)
	unequal.Balls[3].Mass = 2
	for _, s := range []*state.State{unequal, state.Mixture(state.Box(3, 10, 0.01), state.Standard(10))} {
		if checkPlainGas(s) == nil {
			t.Errorf("accepted %+v", s.Space)
		}
	}
}
