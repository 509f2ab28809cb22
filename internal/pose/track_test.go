package pose

import (
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestTracksAreRigidAndTheirVelocityIsTheirSlope(t *testing.T) {
	random := fmath.NewRand(1, 0)
	vec := func() Vec { return random.InBox(fmath.Box{Min: fmath.Splat(-2), Max: fmath.Splat(2)}) }
	for range 500 {
		k := Track{Window: Window{1, 3}, Origin: 1, Velocity: vec(), Spin: vec(), Pivot: vec(), Amplitude: vec(), Period: random.Between(0.5, 2)}
		const h = 1e-6
		home, other, time := vec(), vec(), random.Between(0, 4)
		before, now, after := k.At(time-h), k.At(time), k.At(time+h)
		slope := after.Apply(home).Sub(before.Apply(home)).Scale(0.5 / h)
		if v := k.VelocityAt(time, &now, home); v.Sub(slope).Len() > 1e-6 {
			t.Fatalf("%+v at %g: the velocity is %v, and the slope %v", k, time, v, slope)
		}
		if back := now.Undo(now.Apply(home)); back.Sub(home).Len() > 1e-12 {
			t.Fatalf("%v came back as %v", home, back)
		}
		if box := now.Around(fmath.Box{Min: home.Min(other), Max: home.Max(other)}).Grow(1e-12); !box.Contains(now.Apply(home)) {
			t.Fatalf("%v left its box", home)
		}
		if time < 1 && now.Apply(home).Sub(home).Len() > 1e-12 {
			t.Fatalf("it moved %v before its start", home)
		}
	}
}
