package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// strands returns a job of some strands of unequal lengths, whose bodies are all their own.
func (t *trial) strands() *StrandJob {
	floats, used, rows := BodyFloats(t.dims), 1+t.n%StrandLanes, 2+t.n/6
	blank := used * rows * floats
	job := &StrandJob{
		Rows: make([]StrandRow, rows), Work: make([]StrandWork, rows+2*StrandGuard), Used: used, Dims: t.dims,
		Place: t.numbers(blank+floats, 0, 0.2), Velocity: t.numbers(blank+floats, 0.5, 2), Seconds: 0.01, PerSecond: 100, Rate: 20,
		Bends: t.IntN(2) == 0, Sways: t.IntN(2) == 0, Inverted: t.IntN(2) == 0, Measures: t.IntN(2) == 0,
	}
	clear(job.Place[blank:])
	clear(job.Velocity[blank:])
	for lane := range StrandLanes {
		bodies := pick(lane < used, rows-t.IntN(rows-1), 0)
		for i := range job.Rows {
			row := &job.Rows[i]
			row.Body[lane] = int32(pick(i < bodies, (lane*rows+i)*floats, blank))
			if i+1 >= bodies {
				continue
			}
			for axis := range t.dims {
				row.Offset[axis][lane], row.Ahead[axis][lane] = t.number(0.5, 1), t.number(-1, 2)
			}
			row.Length[lane], row.Mass[lane], row.Core[lane] = t.number(1, 1.3), t.number(0.3, 0.6), max(0, t.number(-2, 1.5))
			row.Spring[lane], row.Damper[lane], row.Sway[lane] = t.number(0, 500), t.number(0, 50), t.number(0, 3)
			row.Bend[lane], row.Limit[lane] = pick(i > 0, t.number(0, 20), 0), pick(t.IntN(100) == 0, float32(0.1), math.MaxFloat32)
		}
	}
	return job
}

// The Go version is the reference here. TestStrandsSolveTheirEquations checks that.
func TestSolveStrands(t *testing.T) {
	compareWide(t, func(set Set, tr *trial) any {
		tr.wild = false // A NaN would spread through the body without mass, in an order that depends on the lanes.
		job := tr.strands()
		overloaded := set.SolveStrands(job)
		var sums []float32
		for i := range job.Rows {
			sums = append(sums, job.Rows[i].Impulse[:job.Used]...)
			sums = append(sums, job.Work[StrandGuard+i].Total[0][:job.Used]...)
		}
		for i := range job.Velocity {
			job.Velocity[i] += 0 // The sets may differ in the sign of a zero.
		}
		return []any{overloaded, digest([][]float32{sums})}
	})
}

func TestStrandsSolveTheirEquations(t *testing.T) {
	for n := range 200 {
		tr := &trial{Rand: rand.New(rand.NewPCG(uint64(n), 0)), dims: 2 + n%2, n: n}
		job := tr.strands()
		bends := n%4 < 2
		job.Bends, job.Sways, job.Inverted, job.Measures = bends, false, false, true
		for i := range job.Rows {
			row := &job.Rows[i]
			row.Core, row.Limit = StrandLane{}, StrandLane(slices.Repeat([]float32{math.MaxFloat32}, StrandLanes))
			if bends {
				row.Spring, row.Damper = StrandLane{}, StrandLane{}
			}
		}
		before := slices.Clone(job.Velocity)
		if Go.SolveStrands(job) != 0 {
			t.Fatal("a bond without a limit was overloaded")
		}
		for lane := range job.Used {
			across := func(array []float32, i int) vec {
				return vec(array[job.Rows[i+1].Body[lane]:][:job.Dims]).minus(array[job.Rows[i].Body[lane]:])
			}
			span := func(i int) (d vec) {
				for axis, x := range across(job.Place, i) {
					d = append(d, x+job.Rows[i].Offset[axis][lane])
				}
				return d
			}
			var moment float32 // along x
			for i := 0; job.Rows[i].Length[lane] > 0; i++ {
				row := &job.Rows[i]
				size := sqrt(span(i).dot(span(i)))
				n, old := span(i).times(1/size), across(before, i)
				rate := across(job.Velocity, i).dot(n) + (old.dot(old)-old.dot(n)*old.dot(n))*job.Seconds/(2*size)
				got, want := row.Impulse[lane], row.Spring[lane]*(size-row.Length[lane])+row.Damper[lane]*rate
				if bends && i > 0 {
					bow := span(i)[0] - span(i - 1)[0]
					got, want = moment, row.Bend[lane]*(across(job.Velocity, i)[0]-across(job.Velocity, i-1)[0]+job.Rate*bow)
				}
				moment -= job.Work[StrandGuard+i].Total[0][lane]
				if math.Abs(float64(got-want)) > 1e-2 {
					t.Fatalf("job %d, lane %d, row %d: the impulse is %v, and its equation gives %v", tr.n, lane, i, got, want)
				}
			}
		}
	}
}

func TestAddMasked(t *testing.T) {
	compare(t, func(set Set, tr *trial) any {
		sum, part, mask := tr.column(-3, 3), tr.column(-3, 3), tr.column(0, 1)
		if !tr.plain {
			set.AddMasked(sum, part, mask)
			return nil
		}
		for i := range sum {
			sum[i], part[i] = (sum[i]+part[i])*mask[i], part[i]*mask[i]
		}
		return nil
	})
}
