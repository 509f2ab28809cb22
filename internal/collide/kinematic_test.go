package collide

import (
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

func TestMovingSweepMatchesDenseSampling(t *testing.T) {
	const samples, skin = 200, 2e-4
	hits := 0
	for seed := range uint64(1500) {
		r, dims := fmath.NewRand(seed, 2), 2+int(seed%2)
		some := func(most float64) Vec { return r.Direction(dims).Scale(max(0, r.Between(-most/2, most))) }
		shape, track := randomShape(&r, dims), pose.Track{
			Window: pose.Window{Start: r.Between(-1, 0.5), Stop: r.Between(0.5, 2)}, Velocity: some(3), Pivot: some(1),
			Spin: Vec{Z: 1}.Scale(max(0, r.Between(-2, 5))), Amplitude: some(0.5), Period: r.Between(0.3, 2),
		}
		if dims == 3 {
			track.Spin = some(5)
		}
		kinematic, space := NewKinematic(dims, []Collider{{Serial: 1, Shape: shape}}), NewSpace(dims, fmath.Box{}, [3]Edge{})
		walls := NewWalls(&space, Surface{}, nil, kinematic)
		kinematic.Begin(&track, &pose.Pose{}, 0, 1)
		walls.UpdateSweptBounds()
		path, radius := Path{P: r.Direction(dims).Scale(r.Between(0, 3)), V: some(6), A: some(10)}, r.Between(0.01, 0.3)
		if walls.At(0, 0).Blocked(path.P, radius+skin) {
			continue
		}
		gap := func(time float64) float64 {
			at := track.At(time)
			return surfaceDistance(shape, at.Undo(path.At(time))) - radius
		}
		contact := walls.At(0, 0).Sweep(&path, radius, 1)
		for k := range samples {
			if time := min(contact.Time, 1) * float64(k) / samples; gap(time) < -1e-9 {
				t.Fatalf("seed %d: it overlaps at %g, before the contact at %g", seed, time, contact.Time)
			}
		}
		if contact.Time == Never {
			continue
		}
		if hits++; gap(contact.Time) > skin {
			t.Errorf("seed %d: at the contact it is still %g away", seed, gap(contact.Time))
		}
		if box := (fmath.Box{Min: path.At(contact.Time), Max: path.At(contact.Time)}).Grow(radius + skin); walls.IsClear(&box) {
			t.Errorf("seed %d: the contact is outside Busy", seed)
		}
	}
	if hits < 150 {
		t.Errorf("only %d paths met a wall", hits)
	}
}
