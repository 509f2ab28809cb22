package physicstest

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/mote-engine/mote"
)

// These tests count what the whole process does, so they do not run in parallel.

func sceneNamed(name string) *scene {
	return &scenes[slices.IndexFunc(scenes, func(s scene) bool { return s.name == name })]
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	long(t)
	for _, name := range []string{"gas", "gas-large", "gas-3d", "gas-3d-wrapped", "pile", "sand-large", "sand-large-3d", "colliders", "movers", "sparks-large", "spring-rk4", "liquid", "liquid-3d"} {
		for _, threads := range []int{1, 2} {
			s := sceneNamed(name)
			l := s.start(t, func(c *mote.Config) { c.Threads = threads })
			step := func() {
				l.step(1)
				l.Hits()
			}
			for range 2 * s.steps {
				step()
			}
			// The mean is rounded down, which lets a buffer grow now and then.
			if mean := testing.AllocsPerRun(33, step); mean != 0 {
				t.Errorf("a step of %s on %d threads allocates %g times", name, threads, mean)
			}
		}
	}
}

func TestNoGoroutineOutlivesAStep(t *testing.T) {
	before := runtime.NumGoroutine()
	l := sceneNamed("sparks-large").start(t, func(c *mote.Config) { c.Threads = 7 })
	l.step(3)
	// One that has finished its work may take a moment to go.
	for wait := time.Microsecond; runtime.NumGoroutine() > before && wait < 10*time.Second; wait *= 2 {
		time.Sleep(wait)
	}
	atMost(t, "the number of goroutines", float64(runtime.NumGoroutine()), float64(before))
	runtime.KeepAlive(l)
}
