package validate

import (
	"errors"
	"fmt"
	"math"
	"testing"
)

func TestGases(t *testing.T)  { testAll(t, Gases()) }
func TestGrains(t *testing.T) { testAll(t, Grains()) }

// testAll runs experiments small; those that can, also 1,000 times larger and smaller. With -v it prints every measurement.
func testAll(t *testing.T, experiments []Experiment) {
	if testing.Short() {
		t.Skip("long")
	}
	t.Parallel()
	for _, e := range experiments {
		scales := []float64{1}
		if e.Scalable {
			scales = []float64{1, 1000, 0.001}
		}
		for _, dims := range e.Dims {
			for _, scale := range scales {
				t.Run(fmt.Sprintf("%s/%dD_x%g", e.Name, dims, scale), func(t *testing.T) {
					t.Parallel()
					result := e.Run(Setting{Dims: dims, Scale: scale})
					for _, c := range result.Checks {
						if c.OK() {
							t.Log(c)
						} else {
							t.Error("OUT OF RANGE:", c)
						}
					}
					if result.Err != nil || len(result.Checks) == 0 {
						t.Errorf("stopped after %d checks: %v", len(result.Checks), result.Err)
					}
				})
			}
		}
	}
}

func TestMissesAndErrorsAreReported(t *testing.T) {
	broken := errors.New("broken")
	result := Experiment{run: func(t *trial) {
		t.within("high", 1.03, 1, 0.02)
		t.atMost("not a number", worstMiss([]point{{Y: math.NaN()}}, math.Exp), 1)
		t.between("low", 0, 1, 2)
		t.must(broken)
		t.exactly("not reached", 1, 1)
	}}.Run(Setting{})
	if len(result.Checks) != 3 || !errors.Is(result.Err, broken) {
		t.Fatalf("got %+v", result)
	}
	for _, c := range result.Checks {
		if c.OK() {
			t.Errorf("passed: %v", c)
		}
	}
}
