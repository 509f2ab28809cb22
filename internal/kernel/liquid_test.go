package kernel

import (
	"math"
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
		s.Locate(&job)
		end := tr.n + Lanes
		results := []any{job.Drops.Home[:end]}
		for axis := range 3 {
			results = append(results, job.Drops.Velocity[axis][:end], job.Drops.Through[axis][:end], job.Tiles[axis][:end])
		}
		return results
	})
}

// spreadOver spreads drops over all cells, by jobs that each take some.
func spreadOver(s Set, job SpreadJob, each uint32) []Deposit {
	job.Deposits, job.Spare = make([]Deposit, trialCells+1), trialCells
	for job.First, job.Count = 0, each; job.First < trialCells; job.First += each {
		s.Spread(&job)
	}
	return job.Deposits[:trialCells]
}

func TestSpread(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		tr.wild = false
		job := SpreadJob{Pressure: tr.column(-5, 5), Dims: tr.dims, Mixed: float32(tr.IntN(2)), Viscosity: 0.3}
		job.Drops, job.Corners = tr.drops()
		whole, parts := spreadOver(s, job, trialCells), spreadOver(s, job, 2)
		var missing [3]float32
		for i, cell := range whole {
			if cell != parts[i] {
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
		tr.wild = false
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
		s.Carry(&job)
		return job.Stopped[:tr.n/Lanes+2]
	})
}
