package kernel

import (
	"slices"
	"testing"
)

func TestColumnArithmetic(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		a, b, c := tr.column(-3, 3), tr.column(-3, 3), tr.column(-1, 1)
		if !tr.plain {
			s.AddProduct(a, a, b, c)
			s.AddScaled(b, c, b, 0.3)
			return s.Dot(a, c)
		}
		var lanes Lane
		for i := range a {
			a[i] += mul(b[i], c[i])
			b[i] = c[i] + mul(b[i], 0.3)
			lanes[i%Lanes] += mul(a[i], c[i])
		}
		var sum float64
		for _, lane := range lanes {
			sum += float64(lane)
		}
		return sum
	})
}

func TestExtent(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		values := tr.numbers(tr.n+1, -3, 3)
		lo, hi := values[0], values[0]
		for _, x := range values {
			lo, hi = lesser(x, lo), greater(x, hi)
		}
		if !tr.plain {
			lo, hi = s.Extent(values)
		}
		return vec{lo, hi}.plus(vec{0, 0}) // a zero may have either sign
	})
}

func TestGather(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		to, from, rows := tr.column(0, 1), tr.column(-3, 3), tr.rows()
		if !tr.plain {
			s.Gather(to, from, rows)
			return nil
		}
		for i, row := range rows {
			to[i] = from[row]
		}
		return nil
	})
}

func (t *trial) grid() Grid {
	return Grid{PerCell: []float32{0, 1, 3.7}[t.IntN(3)], Stride: [3]uint32{1, t.Uint32(), t.Uint32()}, Offset: 2, Mask: 1023}
}

// key returns that of the cell that holds the middle of a row's path.
func (g *Grid) key(m *Motion, row int, halfTime float32) uint32 {
	key := g.Offset
	for axis := range m.Dims() {
		key += uint32(Cell(m.Pos[axis][row], m.Vel[axis][row], halfTime, g.PerCell)) * g.Stride[axis]
	}
	return key & g.Mask
}

func TestCellKeys(t *testing.T) {
	compareWide(t, func(s Set, tr *trial) any {
		j := KeyJob{
			Motion: tr.paths().Motion, Keys: guarded(tr, tr.n, uint32(7)), HalfTime: 0.1, Grid: tr.grid(), Along: tr.column(-2, 2), Lo: -1, Hi: 1,
		}
		if !tr.plain {
			s.CellKeys(&j)
			return j.Keys
		}
		for i, along := range j.Along {
			j.Keys[i] = pick(along >= j.Lo && along < j.Hi, j.Grid.key(&j.Motion, i, j.HalfTime), j.Grid.Mask+1)
		}
		return j.Keys
	})
}

func TestCountingSort(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		keys := guarded(tr, tr.n, uint32(1<<30))
		next, rows := guarded(tr, tr.n+1, int32(-7)), guarded(tr, tr.n, int32(-7))
		clear(next)
		for i := range keys {
			keys[i], rows[i] = uint32(tr.IntN(len(next))), int32(100+i)
		}
		if !tr.plain {
			s.Histogram(next, keys)
			sum := s.PrefixSum(next)
			s.Distribute(rows, next, keys, 100)
			return []any{sum, rows, next}
		}
		slices.SortStableFunc(rows, func(a, b int32) int { return int(keys[a-100]) - int(keys[b-100]) })
		sorted := slices.Sorted(slices.Values(keys))
		for key := range next {
			end, _ := slices.BinarySearch(sorted, uint32(key+1))
			next[key] = int32(end)
		}
		return []any{tr.n, rows, next}
	})
}

func TestStencilPasses(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		strips := 1 + tr.n/4
		tr.n = strips * Lanes
		m := Stencil{Strips: make([]Strip, strips), Links: make([]Links, strips), Step: tr.column(0, 1), Dims: tr.dims}
		for i := range strips {
			m.Links[i].Parent, m.Strips[i].Diagonal = int32(tr.IntN(2*strips)*Lanes/2), Lane(tr.numbers(Lanes, 0, 6))
			for face := range 2 * tr.dims {
				m.Links[i].Next[face], m.Strips[i].Weight[face] = int32(tr.IntN(strips)*Lanes), Lane(tr.numbers(Lanes, 0, 1))
			}
		}
		from, x := tr.column(-3, 3), tr.column(-3, 3)
		residual, smooth, coarse, fine := tr.column(0, 1), tr.column(0, 1), tr.column(0, 1), tr.column(0, 1)
		if !tr.plain {
			s.Residual(&m, residual, from, x)
			s.Smooth(&m, smooth, from, x)
			s.Restrict(&m, coarse, from, x)
			s.Prolong(&m, fine, x)
			return nil
		}
		for row := range x {
			strip, links, lane := &m.Strips[row/Lanes], &m.Links[row/Lanes], row%Lanes
			pull := func(face int) float32 {
				across := int(links.Next[face]) + lane
				switch face {
				case 0:
					across = pick(lane > 0, row-1, across+Lanes-1)
				case 1:
					across = pick(lane < Lanes-1, row+1, across-lane)
				}
				return mul(strip.Weight[face][lane], x[across])
			}
			residual[row] = from[row] - mul(strip.Diagonal[lane], x[row])
			for axis := range tr.dims {
				residual[row] += pull(2*axis) + pull(2*axis+1)
			}
			smooth[row] = x[row] + mul(residual[row], m.Step[row])
			parent := int(links.Parent) + lane/2
			fine[row] += x[parent]
			if lane%2 == 1 {
				coarse[parent] += residual[row-1] + residual[row]
			}
		}
		return nil
	})
}
