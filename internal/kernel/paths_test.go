package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestBoundPaths(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		j := BoundJob{
			Paths: tr.paths(), From: tr.paths(), Rows: tr.rows(), Keys: guarded(tr, tr.n, uint32(7)), Grid: tr.grid(),
			HalfTime: 0.05, HalfCell: 0.8, Fence: tr.fence(), Oversized: tr.groups(GroupsFor(tr.n)), NearWall: tr.groups(GroupsFor(tr.n)),
		}
		if tr.shift%2 == 0 {
			j.Spheres = tr.spheres()
		}
		if !tr.plain {
			strays, walled := s.BoundPaths(&j)
			return []any{rowsOf(j.Oversized[:strays]), rowsOf(j.NearWall[:walled]), j.Spheres, j.Keys}
		}
		var strays, walled []int
		for i, row := range j.Rows {
			rowOf(j.From.Pos, int(row)).store(j.Pos, i)
			rowOf(j.From.Vel, int(row)).store(j.Vel, i)
			j.Keys[i] = j.Grid.key(&j.Motion, i, j.HalfTime)
			move := rowOf(j.Vel, i).times(j.HalfTime)
			middle, half := rowOf(j.Pos, i).plus(move), move.abs()
			j.Reach[i] = widened(j.From.Reach[row], middle.abs().plus(half.plus(half)))
			half = half.plus(slices.Repeat(vec{j.Reach[i]}, 3))
			if slices.ContainsFunc(half, func(x float32) bool { return x > j.HalfCell }) {
				strays = append(strays, i)
			}
			if _, leaves, busy := j.Fence.test(middle.minus(half), middle.plus(half)); leaves || busy {
				walled = append(walled, i)
			}
		}
		j.enclose(2*j.HalfTime, j.Grid.PerCell)
		return []any{strays, walled, j.Spheres, j.Keys}
	})
}

func (t *trial) spheres() Spheres {
	return Spheres{guarded(t, t.n, int32(7)), guarded(t, t.n, int32(7))}
}

// sphereRound returns the row of Spheres for a probe.
func sphereRound(q *Probe, dims int, perCell float32) (xy, rz int32) {
	const unitsPerCell, widest, margin = 4096, 7168, 4
	vel, perUnit := vec(q.Vel[:dims]), perCell*unitsPerCell
	var center [3]int32
	for axis, x := range vec(q.Pos[:dims]).plus(vel.times((q.From + q.To) / 2)) {
		center[axis] = int32(clamp(x*perUnit, -1<<30, 1<<30))
	}
	radius := mul(sqrt(vel.dot(vel)), (q.To-q.From)/2) + q.Reach
	return center[0] + center[1]<<16, int32(clamp(lesser(radius*perUnit, widest), 0, widest)) + margin + center[2]<<16
}

// enclose fills the spheres, if there are any.
func (p *Paths) enclose(time, perCell float32) {
	for row := range p.Spheres.XY {
		var q Probe
		p.Probe(&q, int32(row), 0, time)
		p.Spheres.XY[row], p.Spheres.RZ[row] = sphereRound(&q, p.Dims(), perCell)
	}
}

// enclosedPaths returns paths with spheres, and cells that are large enough for those.
func (t *trial) enclosedPaths(time float32) (p *Paths, perCell float32) {
	p = new(t.paths())
	p.Spheres = t.spheres()
	perCell = []float32{0, 0.1, 0.5}[t.IntN(3)]
	for _, column := range t.floats {
		for i := range column {
			column[i] = min(max(column[i], -3), 3)
		}
	}
	p.enclose(time, perCell)
	return p, perCell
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
		j, room := ScanJob{Paths: new(tr.paths())}, 1
		j.Paths.Probe(&j.Probe, int32(tr.IntN(tr.n)), 0.1, 0.7)
		var want []int32
		for range 1 + tr.IntN(4) {
			from := tr.IntN(tr.n + 1)
			to := min(from+tr.IntN(tr.n+1), tr.n)
			j.Runs, room = append(j.Runs, Run{int32(from), int32(to)}), room+(to-from+Lanes-1)/Lanes
			want = append(want, meeting(j.Paths, &j.Probe, int32(from), int32(to))...)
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
		tr.n *= 1 + tr.shift/4*2 // some are longer than a block
		mask, limit := []uint32{15, 255}[tr.IntN(2)], []int{6, 40, 400}[tr.IntN(3)]
		j := PairJob{
			Paths: new(tr.paths()), Time: 0.5, Mask: mask,
			Offsets: [4]uint32{3, 6, 9, 14}, Found: tr.groups(limit + WideLanes + 5*GroupsFor(tr.n)), Limit: limit,
		}
		j.Keys, j.Start = tr.cells(mask)
		if tr.IntN(2) == 0 {
			j.Paths, _ = tr.enclosedPaths(j.Time)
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
		Fence: t.fence(), Probe: Probe{To: 0.25}, Mask: mask,
		Offsets: [9]uint32{mask, 3, 6, 9, 12, 15, 18, 21, 24}, FullSearch: make([]uint8, mask+1), Found: t.groups(9 * GroupsFor(t.n)),
	}
	j.Paths, j.PerCell = t.enclosedPaths(j.Probe.To)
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
		j.Slot, j.Parted = int32(tr.IntN(tr.n)), int32(tr.IntN(tr.n))
		j.Paths.Probe(&j.Probe, int32(tr.IntN(tr.n)), 0.1, 0.25)
		if !tr.plain {
			found, walled := s.Redirect(j, &Home{[3]float32(home), j.Keys[j.Slot]})
			return []any{found != Unscanned, walled, rowsOf(j.Found[:max(found, 0)]), j.Paths.Spheres}
		}
		atHome, walled := j.judge(&j.Probe, home[:tr.dims])
		rows, scanned := j.neighbors(&j.Probe, j.Slot, j.Slot, j.Parted)
		vec(j.Probe.Pos[:tr.dims]).store(j.Paths.Pos, int(j.Slot))
		vec(j.Probe.Vel[:tr.dims]).store(j.Paths.Vel, int(j.Slot))
		j.Paths.Reach[j.Slot] = j.Probe.Reach
		j.Paths.Spheres.XY[j.Slot], j.Paths.Spheres.RZ[j.Slot] = sphereRound(&j.Probe, tr.dims, j.PerCell)
		return []any{atHome && scanned, walled, pick(atHome && scanned, rows, nil), j.Paths.Spheres}
	})
}
