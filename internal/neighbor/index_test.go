package neighbor

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

const seconds = 1.0 / 60

// randomBalls returns a crowd somewhere in open space, with a few balls that are large, fast or far away.
func randomBalls(r *fmath.Rand, dims int) *Balls {
	s, scale := particles.New(dims, true), math.Pow(10, r.Between(-3, 3))
	origin := r.Direction(dims).Scale(math.Pow(10, r.Between(-1, 3)))
	for range int(r.Between(2, 500)) {
		row := particles.Row{Pos: r.Direction(dims).Scale(r.Float()), Vel: r.Direction(dims), Radius: r.Between(0.01, 0.03)}
		switch r.Uint64() % 50 {
		case 0:
			row.Radius *= r.Between(1, 50)
		case 1:
			row.Vel = row.Vel.Scale(math.Pow(10, r.Between(1, 6)))
		case 2:
			row.Pos = row.Pos.Scale(1e9)
		}
		row.Pos, row.Vel, row.Radius = row.Pos.Add(origin).Scale(scale), row.Vel.Scale(scale), row.Radius*scale
		s.Append(&row)
	}
	return &Balls{Motion: kernel.Motion{Pos: s.Pos, Vel: s.Vel}, Radius: s.Radius}
}

// candidates returns the pairs of rows that an index offers, when it is asked as the sweep asks it.
func candidates(x *Index) map[[2]int32]bool {
	found := map[[2]int32]bool{}
	note := func(a, b int32) { found[[2]int32{min(x.Row[a], x.Row[b]), max(x.Row[a], x.Row[b])}] = true }
	due := map[int32]float64{}
	for slot := range kernel.Rows(x.Oversized) {
		due[slot] = 0
	}
	for slot := range x.Unpaired() {
		due[slot] = 0
	}
	for len(due) > 0 {
		slot, now := int32(0), math.Inf(1)
		for other, at := range due {
			if at < now || at == now && other < slot {
				slot, now = other, at
			}
		}
		var home kernel.Home
		x.Path(slot, &home)
		others, until := x.Follow(slot, &home, now, seconds)
		for _, other := range others {
			note(slot, other)
		}
		if due[slot] = until; until >= seconds {
			delete(due, slot)
		}
	}
	for next := 0; next < len(x.Row); {
		var groups []kernel.Group
		groups, next = x.Pairs(next)
		for i := range groups {
			for slot := range kernel.Rows(groups[i : i+1]) {
				note(groups[i].With, slot)
			}
		}
	}
	return found
}

func TestEveryPairThatMeetsIsOffered(t *testing.T) {
	var indexes [2]Index // reused, as a world's is
	for seed := range uint64(60) {
		r, dims := fmath.NewRand(seed, 0), 2+int(seed%2)
		balls, space := randomBalls(&r, dims), collide.NewSpace(dims, fmath.Box{}, [3]collide.Edge{})
		x := &indexes[dims-2]
		pos, vel := (*particles.Vectors)(&balls.Pos), (*particles.Vectors)(&balls.Vel)
		var meeting [][2]int32
		for j := range balls.Radius {
			for i := range j {
				d, v := pos.At(j).Sub(pos.At(i)), vel.At(j).Sub(vel.At(i))
				if d.AddScaled(v, fmath.Clamp(-d.Dot(v)/v.Dot(v), 0, seconds)).Len() <= float64(balls.Radius[i])+float64(balls.Radius[j]) {
					meeting = append(meeting, [2]int32{int32(i), int32(j)})
				}
			}
		}
		survey := NewSurvey(balls, seconds)
		for _, method := range []Method{Grid, Hash, Brute} {
			for _, kernels := range kernel.Sets() {
				layout := survey.Layout(method, 1)
				x.Build(&Setup{Kernels: kernels, Space: &space, Seconds: seconds, Sparse: true}, balls, []Part{Whole(len(balls.Radius))}, &layout)
				found := candidates(x)
				for _, pair := range meeting {
					if !found[pair] {
						t.Fatalf("seed %d, method %d, kernels %d: rows %v meet, and are not offered", seed, method, kernels, pair)
					}
				}
			}
		}
	}
}

func TestOneFarBallDoesNotSpoilTheGrid(t *testing.T) {
	s, r := particles.New(2, true), fmath.NewRand(1, 0)
	for range 5000 {
		s.Append(&particles.Row{Pos: fmath.Vec{X: r.Between(0, 18), Y: r.Between(0, 10)}, Radius: 0.025})
	}
	balls := &Balls{Motion: kernel.Motion{Pos: s.Pos, Vel: s.Vel}, Radius: s.Radius}
	before := NewSurvey(balls, seconds)
	for row := range 80 { // so that the sample cannot always miss it
		x := s.Pos[0][row]
		s.Pos[0][row] = 1e12
		after := NewSurvey(balls, seconds)
		if layout := after.Layout(Grid, 1); layout.Cell > 1.5*before.Cell || layout.mask > 8*5000 {
			t.Fatalf("cells of %g became %d of %g", before.Cell, layout.mask, layout.Cell)
		}
		s.Pos[0][row] = x
	}
}
