package kernel

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

const trialCells = 12

// drops returns drops whose homes are in a list of random corners.
func (t *trial) drops() (d *Drops, corners []int32) {
	d, corners = new(Drops), make([]int32, 5<<t.dims)
	for i := range corners {
		corners[i] = t.Int32N(trialCells)
	}
	for i := range t.n {
		d.Mass[i], d.Volume[i], d.Home[i] = t.number(0.1, 2), t.number(0.1, 1), int32(t.IntN(len(corners)))
		for axis := range t.dims {
			d.Velocity[axis][i], d.Through[axis][i] = t.number(-3, 3), t.number(0, 1)
		}
	}
	return d, corners
}

func TestLocate(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		job := LocateJob{Motion: tr.paths().Motion, Drops: new(Drops), Tiles: new([3][DropRows + 16]int32), Keep: 0.9, Fastest: 4.4}
		for axis := range tr.dims {
			job.Gain[axis], job.Origin[axis], job.PerSize[axis] = tr.number(-1, 1), tr.number(-1, 1), tr.number(1, 20)
			if job.Least[axis], job.Most[axis] = -50, 50; tr.IntN(3) == 0 {
				job.Origin[axis], job.PerSize[axis], job.Least[axis], job.Most[axis], job.Halves[axis] = -3, 1.9, -0.25, 11.25, 22
			}
		}
		pick(tr.plain, plainLocate, s.Locate)(&job)
		end := tr.n + Lanes
		results := []any{job.Drops.Home[:end]}
		for axis := range 3 {
			results = append(results, job.Drops.Velocity[axis][:end], job.Drops.Through[axis][:end], job.Tiles[axis][:end])
		}
		return results
	})
}

func plainLocate(j *LocateJob) {
	for i := range j.Pos[0] {
		spotShift := j.Dims()
		for axis, bits := range new(TileBits(j.Dims()))[:j.Dims()] {
			v, place := mul(j.Vel[axis][i], j.Keep)+j.Gain[axis], mul(j.Pos[axis][i]-j.Origin[axis], j.PerSize[axis])
			if !(place >= j.Least[axis] && place <= j.Most[axis] && fmath.Abs32(v) <= j.Fastest) {
				place, j.Drops.Home[i] = 0, Adrift
			}
			j.Drops.Velocity[axis][i], j.Drops.Through[axis][i] = v, place-(float32(math.Floor(float64(place)))+0)
			half := int32(math.Floor(2*float64(place))) - 1
			if round := j.Halves[axis]; round != 0 {
				half = (half + round) % round
			}
			j.Drops.Home[i] |= half&1<<axis | half>>1&(1<<bits-1)<<spotShift
			j.Tiles[axis][i] = half >> 1 >> bits
			spotShift += int(bits)
		}
	}
}

func plainSpread(j *SpreadJob) {
	d := j.Drops
	for i, pressure := range j.Pressure {
		for corner := range 1 << j.Dims {
			cell := uint32(j.Corners[d.Home[i]^int32(corner)])
			to := &j.Deposits[pick(cell-j.First < j.Count, cell, j.Spare)]
			// share weighs an amount along every axis but one, from z down.
			share := func(amount float32, but int) float32 {
				for axis := j.Dims - 1; axis >= 0; axis-- {
					home, next := weights(d.Through[axis][i])
					amount = pick(axis == but, amount, mul(amount, pick(corner>>axis&1 == 0, home, next)))
				}
				return amount
			}
			for axis := range j.Dims {
				for side, part := range []float32{1 - d.Through[axis][i], d.Through[axis][i]} {
					if corner>>axis&1 == 0 {
						to.Faces[axis][side].Mass += share(mul(d.Mass[i], part), axis)
						to.Faces[axis][side].Momentum += share(mul(d.Velocity[axis][i]*d.Mass[i], part), axis)
					}
				}
			}
			to.Volume += share(d.Volume[i], -1)
			to.Pressure += share(d.Volume[i]*pressure, -1)
			to.Mass += share(d.Mass[i]*j.Mixed, -1)
			to.Viscosity += share(d.Volume[i]*j.Viscosity*j.Mixed, -1)
		}
	}
}

// spreadOver spreads drops over all cells, by jobs that each take some.
func spreadOver(spread func(*SpreadJob), job SpreadJob, each uint32) []Deposit {
	job.Deposits, job.Spare = make([]Deposit, trialCells+1), trialCells
	for job.First, job.Count = 0, each; job.First < trialCells; job.First += each {
		spread(&job)
	}
	return job.Deposits[:trialCells]
}

func TestSpread(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		job := SpreadJob{Pressure: tr.column(-5, 5), Dims: tr.dims, Mixed: float32(tr.IntN(2)), Viscosity: 0.3}
		job.Drops, job.Corners = tr.drops()
		spread := pick(tr.plain, plainSpread, s.Spread)
		whole, parts := spreadOver(spread, job, trialCells), spreadOver(spread, job, 2)
		var missing [3]float32
		for i, cell := range whole {
			if fmt.Sprint(cell) != fmt.Sprint(parts[i]) {
				t.Errorf("one job gives %v, and several %v", cell, parts[i])
			}
			for axis, faces := range cell.Faces[:tr.dims] {
				missing[axis] -= faces[0].Momentum + faces[1].Momentum
			}
		}
		for axis := range tr.dims {
			for i := range tr.n {
				missing[axis] += job.Drops.Mass[i] * job.Drops.Velocity[axis][i]
			}
			if math.Abs(float64(missing[axis])) > 1e-4 {
				t.Errorf("the faces lack %g of the momentum", missing[axis])
			}
		}
		return whole
	})
}

func TestCarry(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		job := CarryJob{Motion: tr.paths().Motion, Pressure: tr.column(0, 1), Flows: make([]Flow, trialCells), Keep: 0.9, Fence: tr.fence()}
		job.Drops, job.Corners = tr.drops()
		job.Drops.Velocity[1][3] = 2 * fmath.Limit
		for i := range job.Flows {
			f := &job.Flows[i]
			f.Pressure, f.Reach = tr.number(-1, 9), tr.number(-0.3, 1.5)
			for face := range 2 * tr.dims {
				f.Faces[face/2][face%2] = FaceFlow{tr.number(-1, 1), tr.number(-1, 1)}
			}
		}
		pick(tr.plain, plainCarry, s.Carry)(&job)
		return job.Stopped[:tr.n/Lanes+2]
	})
}

func plainCarry(j *CarryJob) {
	for i := range j.Pressure {
		var reach float32
		if j.Dims() == 2 {
			_, _, _, reach = j.sample2(i)
		} else {
			_, _, _, _, reach = j.sample3(i)
		}
		velocity, travel, pressure := j.Sample(i)
		vel, move := vec(new(velocity.Floats())[:j.Dims()]), vec(new(travel.Floats())[:j.Dims()])
		to := rowOf(j.Pos, i).plus(move)
		tooFast := slices.ContainsFunc(vel.abs(), func(v float32) bool { return !(v <= fmath.Limit) })
		if safe, _, _ := j.Fence.test(to, to); !safe || tooFast || !(move.dot(move) <= reach*fmath.Abs32(reach)) {
			j.Stopped[i/Lanes] |= 1 << (i % Lanes)
			continue
		}
		to.store(j.Pos, i)
		vel.store(j.Vel, i)
		j.Pressure[i] = pressure
	}
}
