package emit

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

func TestEveryBirthComesOnceAndOnTime(t *testing.T) {
	random := fmath.NewRand(1, 0)
	for trial := range 200 {
		step, gap := random.Between(0.001, 0.2), random.Between(0.001, 0.5)
		if trial%2 == 0 { // births on the borders of steps
			step, gap = 1.0/60, float64(1+trial%7)/120
		}
		flow, burst := Stream{Rate: 1 / gap, Window: pose.Always()}, Burst{Every: gap, Count: 1}
		flowed, bursts := 1.0, 0.0
		for n := range 1000 {
			from, to := float64(n)*step, float64(n+1)*step
			check := func(next *float64, v Births) {
				for i := 0.0; i < v.Total(); i++ {
					if at := from + v.Time(i, step); math.Abs(at-*next*gap) > 1e-8 {
						t.Fatalf("step %g, gap %g: birth %g is at %g", step, gap, *next, at)
					}
					*next++
				}
				if *next*gap < to-1e-8 {
					t.Fatalf("step %g, gap %g: birth %g has not come by %g", step, gap, *next, to)
				}
			}
			check(&flowed, flow.Births(from, to))
			check(&bursts, burst.Births(pose.Always(), from, to))
		}
	}
}
