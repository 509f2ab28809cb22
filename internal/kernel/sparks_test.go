package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestDrift(t *testing.T) {
	compareWide(t, func(s Set, tr *trial) any {
		j := DriftJob{
			Motion: tr.paths().Motion, Fence: tr.fence(), Rest: NoFloor,
			Glide: Glide{Travel: 0.1, Keep: tr.number(0.9, 1.1), Fall: [3]float32{0.01, -0.02, 0.03}, Gain: [3]float32{0.1, -0.2, 0.3}},
		}
		if tr.IntN(2) == 0 {
			j.Left = tr.column(-1, 5)
		}
		if tr.IntN(2) == 0 {
			j.Fence.BusyMin[0] = j.Fence.BusyMax[0] + 1 // no busy box
		}
		if tr.IntN(2) == 0 {
			j.Rest = j.Fence.SafeMin[1] - 0.01
			for i := 0; i < tr.n; i += 1 + tr.IntN(4) {
				j.Pos[1][i], j.Vel[1][i] = j.Rest, float32(tr.IntN(4)/3)
			}
		}
		if tr.IntN(2) == 0 {
			j.Clearance = Clearance{Stride: [3]int32{1, 5, 30}, PerUnit: 2, Origin: [3]float32{-2, -3, -1}, Last: [3]float32{4, 5, 6}, Margin: 0.3}
			for range 5 * 6 * 7 {
				j.Clearance.Cells = append(j.Clearance.Cells, []uint8{0, 1, 2, 200}[tr.IntN(4)])
			}
		}
		if !tr.plain {
			s.Drift(&j)
			return []any{j.Stopped.Append(nil, 0), j.Dying.Append(nil, 0)}
		}
		var stopped, dying []int
		for i := range tr.n {
			to, vel, free := j.plainGlide(rowOf(j.Pos, i), rowOf(j.Vel, i))
			switch {
			case !free:
				stopped = append(stopped, i)
			case j.Left != nil && !(j.Left[i] > 1):
				dying = append(dying, i)
			default:
				to.store(j.Pos, i)
				vel.store(j.Vel, i)
				if j.Left != nil {
					j.Left[i]--
				}
			}
		}
		return []any{stopped, dying}
	})
}

func (j *DriftJob) plainGlide(from, v vec) (to, vel vec, free bool) {
	to, vel = from.plus(v.times(j.Glide.Travel).plus(j.Glide.Fall[:])), v.times(j.Glide.Keep).plus(j.Glide.Gain[:])
	fence, grid := j.Fence, &j.Clearance
	if from[1] == j.Rest && v[1] == 0 {
		to[1], vel[1], fence.SafeMin[1] = from[1], 0, NoFloor
	}
	free = vel.dot(vel) <= fmath.Limit*fmath.Limit
	if grid.Cells == nil && fence.BusyMin[0] > fence.BusyMax[0] {
		safe, _, _ := fence.test(boxRound(from, to, vec{0, 0, 0}))
		return to, vel, free && safe
	}
	middle, half := from.plus(to).times(0.5), to.minus(from).abs().times(HalfWidened)
	safe, _, busy := fence.test(middle.minus(half), middle.plus(half))
	if free = free && safe && !busy; !free || grid.Cells == nil {
		return to, vel, free
	}
	var cell int32
	var beyond float32
	for axis, at := range middle.times(grid.PerUnit).minus(grid.Origin[:]) {
		within := clamp(at, 0, grid.Last[axis])
		cell, beyond = cell+int32(within)*grid.Stride[axis], max(beyond, fmath.Abs32(at-within))
	}
	return to, vel, mul(slices.Max(half), grid.PerUnit)+grid.Margin < max(float32(grid.Cells[cell]), beyond-1)
}

// The reference is the Go version here, and the formula checks that.
func TestSampleCone(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		j := ConeJob{Nozzle: Nozzle{
			Axis: [3]float32{0, 0, 1}, Across: [2][3]float32{{0.6, 0.8}, {-0.8, 0.6}}, Drop: [2]float32{0.5, 1.5}, Speed: [2]float32{-1, 4}, Arc: 2,
		}}
		for word := range j.Random {
			for range tr.n + Lanes {
				j.Random[word] = append(j.Random[word], tr.Uint32())
			}
		}
		for axis := range tr.dims {
			j.Vel[axis] = guarded(tr, tr.n+Lanes, float32(777))[:tr.n]
		}
		s.SampleCone(&j)
		for i := range tr.n {
			share := func(word int) float64 { return float64(j.Random[word][i]>>8) / (1 << 24) }
			height, speed := 0.5-1.5*share(0), 4*share(2)-1
			sin, cos := math.Sincos(2*math.Pi*(share(1)-0.5) + math.Atan2(0.8, 0.6))
			out := math.Sqrt(1 - height*height)
			for axis, want := range []float64{cos * out, sin * out, height}[:tr.dims] {
				// Near a pole, the rounding of the height moves a direction the most.
				if got := float64(j.Vel[axis][i]); !(math.Abs(got-speed*want) <= 1e-6*(1+math.Abs(speed))/out) {
					t.Errorf("axis %d is %v, not %v", axis, got, speed*want)
				}
			}
		}
		return digest(j.Vel[:])
	})
}

func TestExtrapolate(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		j := ExtrapolateJob{
			Motion: tr.paths().Motion, Seconds: tr.column(0.01, 0.1), Extra: tr.paths().Pos, Pull: [3]float32{1, -9, 2}, Rate: 1, Fence: tr.fence(),
			End: tr.paths().Motion, Travel: tr.column(0, 1), Sag: tr.column(0, 1),
		}
		if !tr.plain {
			s.Extrapolate(&j)
			return j.Stopped.Append(nil, 0)
		}
		var stopped []int
		for i, z := range j.Seconds { // which is rate × time too
			from, v, pull := rowOf(j.Pos, i), rowOf(j.Vel, i), rowOf(j.Extra, i).plus(j.Pull[:])
			fall := mul(mul(mul(z, -1.0/120)+1.0/24, z)-1.0/6, z) + 0.5
			speed := 1 - mul(z, fall)
			j.Travel[i] = speed * z
			fallen := pull.times(fall * z * z)
			to, vel := from.plus(v.times(j.Travel[i]).plus(fallen)), v.times(1-mul(z, speed)).plus(pull.times(j.Travel[i]))
			to.store(j.End.Pos, i)
			vel.store(j.End.Vel, i)
			pad := fallen.abs().times(0.5).plus(to.minus(from).abs().times(BlurScale))
			j.Sag[i] = greater(greater(pad[0], pad[1]), pad[tr.dims-1])
			if safe, _, busy := j.Fence.test(boxRound(from, to, pad)); !safe || busy || !(vel.dot(vel) <= fmath.Limit*fmath.Limit) {
				stopped = append(stopped, i)
			}
			y, vy, g := float64(from[1]), float64(v[1]), float64(pull[1])
			want := y + g*float64(z) - (vy-g)*math.Expm1(-float64(z))
			if !tr.wild && !(math.Abs(float64(to[1])-want) <= 1e-7*(math.Abs(y)+math.Abs(vy)+math.Abs(g))) {
				t.Errorf("from %v at %v, pulled by %v for %v seconds, it ends at %v, not %v", y, vy, g, z, to[1], want)
			}
		}
		return stopped
	})
}

func TestFields(t *testing.T) {
	compareWide(t, func(s Set, tr *trial) any {
		p := tr.paths()
		j := FieldJob{
			Pos: p.Pos, Sum: p.Vel, Weight: p.Reach, Center: [3]float32{0.1, -0.2}, Axis: pick(tr.dims == 2, [3]float32{0, 0, 1}, [3]float32{0.36, 0.48, 0.8}),
			Strength: 2, Radius: 0.3, Flare: 0.1, Pull: 0.5, Lift: 0.7,
		}
		for i := range j.Across {
			j.Across[i], j.Push[i], j.Phase[i/3] = tr.number(-2, 2), tr.number(-1, 1), tr.number(0, 1)
		}
		force := tr.IntN(3)
		if !tr.plain {
			[]func(*FieldJob){s.Attractor, s.Vortex, s.Turbulence}[force](&j)
			return nil
		}
		for i, weight := range j.Weight {
			push, scale := []func(vec) (vec, float32){j.attractor, j.vortex, j.turbulence}[force](rowOf(j.Pos, i).minus(j.Center[:]))
			rowOf(j.Sum, i).plus(push.times(scale*weight)).store(j.Sum, i)
		}
		return nil
	})
}

func (j *FieldJob) attractor(d vec) (push vec, scale float32) {
	softened := append(vec{j.Radius}, d...)
	square := greater(softened.dot(softened), LeastSquare)
	return d, j.Strength / (square * sqrt(square))
}

func (j *FieldJob) vortex(d vec) (push vec, scale float32) {
	axis := vec(j.Axis[:])
	d = append(d, 0)[:3]
	height := d.dot(axis)
	d = d.minus(axis.times(height))
	softened := append(vec{mul(greater(height, 0), j.Flare) + j.Radius}, d...)
	return axis.cross(d).times(j.Strength).minus(d.times(j.Pull)).plus(axis.times(softened[0] * j.Lift)), softened[0] / softened.dot(softened)
}

func (j *FieldJob) turbulence(d vec) (push vec, scale float32) {
	for wave, phase := range j.Phase {
		c := append(vec{1}, d...).dot(append(vec{phase}, j.Across[3*wave:]...))
		c -= float32(c+0x1.8p23) - 0x1.8p23
		ripple := vec(j.Push[3*wave:][:3]).times(c * greater(0.5-fmath.Abs32(c), 0))
		push = pick(wave == 0, ripple, push.plus(ripple))
	}
	return push, 1
}

func TestSumNeighbors(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		tr.n++
		tr.wild = false // a boid is within fmath.Limit, and vectors multiply what is out of sight by 0
		paths, weights := tr.paths(), tr.column(1, 3)
		j := NeighborJob{Dims: tr.dims, Others: make([]Boid, tr.n), PerSight: 0.1, PerSpacing: 0.6}
		for i := range j.Others {
			j.Others[i] = Boid{Weight: weights[i], Row: int32(i)}
			copy(j.Others[i].Pos[:], rowOf(paths.Pos, i-i%5/4)) // some share a place
			copy(j.Others[i].Vel[:], rowOf(paths.Vel, i))
		}
		for lane := range Lanes {
			boid := &j.Others[tr.IntN(tr.n)]
			j.Row[lane], j.Pos[0][lane], j.Pos[1][lane], j.Pos[2][lane] = boid.Row, boid.Pos[0], boid.Pos[1], boid.Pos[2]
		}
		for range 1 + tr.IntN(4) {
			from := tr.IntN(tr.n)
			j.Runs = append(j.Runs, Run{int32(from), int32(from + 1 + tr.IntN(tr.n-from))})
		}
		boids := 1 + tr.IntN(Lanes)
		pick(tr.plain, plainNeighbors, s.SumNeighbors)(&j, boids)
		var sums [][]float32
		for _, sum := range slices.Concat([]Lane{j.Weight, j.Coincident}, j.Offset[:], j.Velocity[:], j.Crowding[:]) {
			sums = append(sums, sum[:boids])
		}
		return digest(sums)
	})
}

func plainNeighbors(j *NeighborJob, boids int) {
	for lane := range boids {
		add := func(sums *[3]Lane, v vec) {
			for axis, x := range v {
				sums[axis][lane] += x
			}
		}
		for _, run := range j.Runs {
			for _, other := range j.Others[run.From:run.To] {
				d := vec(other.Pos[:j.Dims]).minus(vec{j.Pos[0][lane], j.Pos[1][lane], j.Pos[2][lane]})
				weight := mul(1-mul(d.dot(d), j.PerSight), other.Weight)
				if weight <= 0 || other.Row == j.Row[lane] {
					continue
				}
				j.Weight[lane] += weight
				add(&j.Offset, d.times(weight))
				add(&j.Velocity, vec(other.Vel[:j.Dims]).times(weight))
				if d.dot(d) == 0 {
					j.Coincident[lane] += other.Weight
				} else {
					add(&j.Crowding, d.times(min(j.PerSpacing-1/sqrt(d.dot(d)), 0)*other.Weight))
				}
			}
		}
	}
}
