package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestBoundPaths(t *testing.T) {
	compareWide(t, func(s Set, tr *trial) any {
		j := BoundJob{Paths: tr.paths(), HalfTime: 0.05, HalfCell: 0.8, Fence: tr.fence(), Oversized: tr.groups(GroupsFor(tr.n)), NearWall: tr.groups(GroupsFor(tr.n))}
		if !tr.plain {
			strays, walled := s.BoundPaths(&j)
			return []any{rowsOf(j.Oversized[:strays]), rowsOf(j.NearWall[:walled])}
		}
		var strays, walled []int
		for i := range tr.n {
			move := rowOf(j.Vel, i).times(j.HalfTime)
			middle, half := rowOf(j.Pos, i).plus(move), move.abs()
			j.Reach[i] = widened(j.Reach[i], middle.abs().plus(half.plus(half)))
			half = half.plus(slices.Repeat(vec{j.Reach[i]}, 3))
			if slices.ContainsFunc(half, func(x float32) bool { return x > j.HalfCell }) {
				strays = append(strays, i)
			}
			if _, leaves, busy := j.Fence.test(middle.minus(half), middle.plus(half)); leaves || busy {
				walled = append(walled, i)
			}
		}
		return []any{strays, walled}
	})
}

func widened(radius float32, size vec) float32 {
	return mul(radius, TouchScale) + mul(size.dot(vec{1, 1, 1}), BlurScale)
}

// meets reports whether a row comes within reach of a probe. They are nearest at t = d·v / v·v.
func meets(p *Paths, q *Probe, row int) bool {
	d, v := rowOf(p.Pos, row).minus(q.Pos[:]), rowOf(p.Vel, row).minus(q.Vel[:]).times(-1)
	nearest := d.minus(v.times(clamp(d.dot(v)/(v.dot(v)+Still), q.From, q.To)))
	return nearest.dot(nearest) <= (p.Reach[row]+q.Reach)*(p.Reach[row]+q.Reach)
}

// meeting returns the rows of a run that meet a probe, but for some.
func meeting(p *Paths, q *Probe, from, to int32, skip ...int32) (rows []int32) {
	for row := from; row < to; row++ {
		if meets(p, q, int(row)) && !slices.Contains(skip, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

func TestScan(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		tr.n++
		j, room := ScanJob{Paths: new(tr.paths()), Skip: int32(tr.IntN(tr.n))}, 1
		j.Paths.Probe(&j.Probe, int32(tr.IntN(tr.n)), 0.1, 0.7)
		var want []int32
		for range 1 + tr.IntN(4) {
			from := tr.IntN(tr.n + 1)
			to := min(from+tr.IntN(tr.n+1), tr.n)
			j.Runs, room = append(j.Runs, Run{int32(from), int32(to)}), room+(to-from+Lanes-1)/Lanes
			want = append(want, meeting(j.Paths, &j.Probe, int32(from), int32(to), j.Skip)...)
		}
		if tr.plain {
			return []any{want, meets(j.Paths, &j.Probe, tr.n/2)}
		}
		j.Found = tr.groups(room)
		return []any{rowsOf(j.Found[:s.Scan(&j)]), s.Meets(j.Paths, &j.Probe, tr.n/2)}
	})
}

func TestPairs(t *testing.T) {
	compareWide(t, func(s Set, tr *trial) any {
		tr.n *= 1 + tr.shift/4*2 // some are longer than the 64 balls that the boxes take at once
		mask, limit := []uint32{15, 255}[tr.IntN(2)], []int{6, 40, 400}[tr.IntN(3)]
		j := PairJob{
			Paths: new(tr.paths()), Time: 0.5, Mask: mask,
			Offsets: [4]uint32{3, 6, 9, 14}, Found: tr.groups(limit + WideLanes + 5*GroupsFor(tr.n)), Limit: limit,
		}
		j.Keys, j.Start = tr.cells(mask)
		if !tr.wild && tr.IntN(2) == 0 {
			j.Boxes, j.PerCell = guarded(tr, tr.n+WideLanes, uint32(7))[:tr.n], 0.25
			for _, column := range tr.floats {
				for i := range column {
					column[i] = min(max(column[i], -3), 3) // at home
				}
			}
		}
		var pairs [][2]int32
		add := func(with int32, rows []int32) {
			for _, row := range rows {
				pairs = append(pairs, [2]int32{with, row})
			}
		}
		for i, key := range pick(tr.plain, j.Keys, nil) {
			var q Probe
			j.Paths.Probe(&q, int32(i), 0, j.Time)
			add(int32(i), meeting(j.Paths, &q, int32(i+1), j.Start[key+2]))
			for _, offset := range j.Offsets[:pick(tr.dims == 2, 1, 4)] {
				add(int32(i), meeting(j.Paths, &q, j.Start[(key+offset)&mask], j.Start[(key+offset)&mask+3]))
			}
		}
		for next := 0; next < tr.n && !tr.plain; {
			var found int
			found, next = s.Pairs(&j, next)
			for i, group := range j.Found[:found] {
				add(group.With, rowsOf(j.Found[i:i+1]))
			}
		}
		slices.SortFunc(pairs, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
		return pairs
	})
}

// index returns a job with random cells, which are large enough for many paths to stay at home.
func (t *trial) index() *RedirectJob {
	const mask = 31
	j := &RedirectJob{
		Fence: t.fence(), Probe: Probe{To: 0.25}, Paths: new(t.paths()), PerCell: []float32{0, 0.1, 0.5}[t.IntN(3)], Mask: mask,
		Offsets: [9]uint32{mask, 3, 6, 9, 12, 15, 18, 21, 24}, FullSearch: make([]uint8, mask+1), Found: t.groups(9 * GroupsFor(t.n)),
	}
	j.Keys, j.Start = t.cells(mask)
	j.FullSearch[t.IntN(mask)] = 1
	return j
}

// judge widens a probe's radius into its reach, and tests a box round its path.
func (j *RedirectJob) judge(q *Probe, home vec) (atHome, walled bool) {
	pos, vel := vec(q.Pos[:len(home)]), vec(q.Vel[:len(home)])
	q.Reach = widened(q.Reach, pos.abs().plus(vel.times(q.To).abs()))
	lo, hi := boxRound(pos.plus(vel.times(q.From)), pos.plus(vel.times(q.To)), vec{q.Reach, q.Reach, q.Reach})
	atHome = true
	for axis, x := range home {
		cell := float32(math.Floor(float64(x * j.PerCell)))
		atHome = atHome && mul(lo[axis], j.PerCell)-cell >= -HomeMargin && mul(hi[axis], j.PerCell)-cell <= 1+HomeMargin
	}
	_, leaves, busy := j.Fence.test(lo, hi)
	return atHome, leaves || busy
}

// neighbors returns the rows round a slot that meet a probe, unless its key is awkward.
func (j *RedirectJob) neighbors(q *Probe, slot int32, skip ...int32) (rows []int32, scanned bool) {
	for _, offset := range j.Offsets[:pick(j.Paths.Dims() == 2, 3, 9)] {
		cell := (j.Keys[slot] + offset) & j.Mask
		rows = append(rows, meeting(j.Paths, q, j.Start[cell], j.Start[cell+3], skip...)...)
	}
	return rows, j.FullSearch[j.Keys[slot]] == 0
}

func TestRedirect(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		tr.n++
		j, home := tr.index(), tr.numbers(4, -3, 3)
		j.Slot, j.Parted = int32(tr.IntN(tr.n)), int32(tr.IntN(tr.n+1)-1)
		j.Paths.Probe(&j.Probe, int32(tr.IntN(tr.n)), 0.1, 0.25)
		if !tr.plain {
			found, walled := s.Redirect(j, (*[4]float32)(home))
			return []any{found != Unscanned, walled, rowsOf(j.Found[:max(found, 0)])}
		}
		atHome, walled := j.judge(&j.Probe, home[:tr.dims])
		rows, scanned := j.neighbors(&j.Probe, j.Slot, j.Slot, j.Parted)
		vec(j.Probe.Pos[:tr.dims]).store(j.Paths.Pos, int(j.Slot))
		vec(j.Probe.Vel[:tr.dims]).store(j.Paths.Vel, int(j.Slot))
		j.Paths.Reach[j.Slot] = j.Probe.Reach
		return []any{atHome && scanned, walled, pick(atHome && scanned, rows, nil)}
	})
}

func TestCollideAndTestIsolation(t *testing.T) {
	met, isolated := 0, 0
	t.Cleanup(func() {
		if !t.Skipped() && isolated < 20 || met < 2*isolated {
			t.Errorf("%d pairs met, and %d of them were isolated", met, isolated)
		}
	})
	compare(t, func(s Set, tr *trial) any {
		j := CollideJob{
			Pairs: make([]IsolatedPairs, tr.n/(2*Lanes)), Index: tr.index(), Radius: tr.column(0.1, 0.9), Mass: tr.column(0.5, 3),
			Gravity: [3]float64{0.5, -2, float64(tr.dims - 2)}, Step: 0.25, TouchShare: 0.01, TouchBlur: 0.001, Still: 0.01,
		}
		copy(j.Index.Paths.Reach, j.Radius)
		for slot := range int32(2 * Lanes * len(j.Pairs)) {
			p, lane := &j.Pairs[slot/(2*Lanes)], slot/2%Lanes
			p.Balls[slot%2].Slot[lane], p.Balls[slot%2].Row[lane], p.Restitution[lane] = slot, slot, tr.Float64()
		}
		pick(tr.plain, plainCollide, s.Collide)(&j)
		var results []any
		test := IsolationJob{Pairs: j.Pairs, Index: j.Index}
		for pair := range Lanes * len(j.Pairs) {
			p, lane := &j.Pairs[pair/Lanes], pair%Lanes
			results = append(results, p.Time[lane])
			if p.Time[lane] == 0 || math.IsInf(p.Time[lane], 1) {
				continue
			}
			results = append(results, p.Speed[lane], p.Impulse[lane], p.Distance[lane], LaneVec(&p.Point, lane), LaneVec(&p.Normal, lane), p.FullSearch[lane])
			for _, ball := range p.Balls {
				results = append(results, LaneVec(&ball.Pos, lane), LaneVec(&ball.Vel, lane), LaneVec(&ball.Before.Vel, lane), ball.After.probe(lane), ball.Chord.probe(lane))
			}
			test.Chosen = append(test.Chosen, int32(pair))
		}
		chosen := test.Chosen[:pick(tr.plain, plainIsolation, s.TestIsolation)(&test)]
		if tr.plain {
			met, isolated = met+len(test.Chosen), isolated+len(chosen)
		}
		return append(results, chosen)
	})
}

func (p *PathLanes) probe(lane int) Probe {
	return Probe{Pos: LaneVec(&p.Pos, lane).Floats(), Vel: LaneVec(&p.Vel, lane).Floats(), Reach: p.Reach[lane]}
}

func setLane[T float32 | float64](to *[3][Lanes]T, lane int, v fmath.Vec) {
	to[0][lane], to[1][lane], to[2][lane] = T(v.X), T(v.Y), T(v.Z)
}

func plainCollide(j *CollideJob) {
	g, dims := fmath.Vec{X: j.Gravity[0], Y: j.Gravity[1], Z: j.Gravity[2]}, j.Index.Paths.Dims()
	for pair := range Lanes * len(j.Pairs) {
		p, lane := &j.Pairs[pair/Lanes], pair%Lanes
		var before [2]Probe
		var pos, vel [2]fmath.Vec
		var radius, inverse [2]float64
		for side, ball := range p.Balls {
			j.Index.Paths.Probe(&before[side], ball.Slot[lane], 0, j.Index.Probe.To)
			pos[side], vel[side] = fmath.FromFloats(before[side].Pos), fmath.FromFloats(before[side].Vel)
			radius[side], inverse[side] = float64(j.Radius[ball.Row[lane]]), 1/float64(j.Mass[ball.Row[lane]])
		}
		d, v, contact := pos[1].Sub(pos[0]), vel[1].Sub(vel[0]), radius[0]+radius[1]
		speeds, closing, room := vel[0].Dot(vel[0])+vel[1].Dot(vel[1]), -d.Dot(v), d.Dot(d)-float64(contact*contact)
		discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
		t, touch := room/(closing+math.Sqrt(discriminant)), contact+(float64(contact*j.TouchShare)+float64(j.TouchBlur*pos[0].Abs().Sum()))
		if d.Dot(d) <= touch*touch || speeds > SafeSpeedSquare {
			continue
		}
		if !(closing > 0 && discriminant > j.Still*contact*contact*speeds && t <= j.Step) {
			p.Time[lane] = math.Inf(1)
			continue
		}
		for side := range 2 {
			pos[side], vel[side] = pos[side].AddScaled(vel[side].AddScaled(g, t/2), t), vel[side].AddScaled(g, t)
		}
		normal, distance := pos[0].Sub(pos[1]).Unit()
		speed := vel[1].Sub(vel[0]).Dot(normal)
		impulse := (1 + p.Restitution[lane]) * speed / (inverse[0] + inverse[1])
		p.Time[lane], p.Speed[lane], p.Impulse[lane], p.Distance[lane] = pick(speed > 0, t, 0), speed, impulse, distance
		setLane(&p.Normal, lane, normal)
		setLane(&p.Point, lane, pos[0].AddScaled(normal, -radius[0]))
		for side, push := range []float64{impulse * inverse[0], -impulse * inverse[1]} {
			ball, after, left := &p.Balls[side], before[side], j.Step-t
			v := vel[side].Add(normal.Scale(push))
			setLane(&ball.Pos, lane, pos[side].AddScaled(v.AddScaled(g, left/2), left))
			setLane(&ball.Vel, lane, v.AddScaled(g, left))
			after.From = float32(t)
			kick, late := vec(new(normal.Scale(push).Floats())[:]), (after.To-after.From)/after.To
			oldPos, oldVel := vec(before[side].Pos[:dims]), vec(before[side].Vel[:dims])
			copy(after.Pos[:], oldPos.minus(kick.times(after.From)))
			copy(after.Vel[:], oldVel.plus(kick))
			if atHome, walled := j.Index.judge(&after, oldPos.plus(oldVel.times(after.To/2))); !atHome || walled {
				p.FullSearch[lane] = math.MaxUint32
			}
			for k := range dims {
				ball.After.Pos[k][lane], ball.After.Vel[k][lane] = after.Pos[k], after.Vel[k]
				ball.Before.Vel[k][lane], ball.Chord.Vel[k][lane] = oldVel[k], oldVel[k]+mul(kick[k], late)
			}
			ball.After.Reach[lane], ball.Chord.Reach[lane] = after.Reach, after.Reach+mul(fmath.Abs32(float32(push))*after.From, late)
		}
	}
}

func plainIsolation(j *IsolationJob) (isolated int) {
	for _, pair := range j.Chosen {
		p, lane, meetings := &j.Pairs[pair/Lanes], int(pair%Lanes), 0
		for _, ball := range p.Balls {
			q := ball.After.probe(lane)
			q.From, q.To = float32(p.Time[lane]), j.Index.Probe.To
			rows, scanned := j.Index.neighbors(&q, ball.Slot[lane])
			meetings += pick(scanned, len(rows), 100)
		}
		if meetings != 4 { // as they part, each ball touches the old paths of both
			continue
		}
		for _, ball := range p.Balls {
			chord := ball.Chord.probe(lane)
			vec(chord.Vel[:j.Index.Paths.Dims()]).store(j.Index.Paths.Vel, int(ball.Slot[lane]))
			j.Index.Paths.Reach[ball.Slot[lane]] = chord.Reach
		}
		j.Chosen[isolated] = pair
		isolated++
	}
	return isolated
}
