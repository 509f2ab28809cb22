package probe

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A tree is rows in Morton order, under boxes round each few of them, and round each few of those.
type tree struct {
	rows, spare []int32
	keys        []uint32
	levels      [][]fmath.Box // from the leaves up; the last has one box
	depth       int
}

const (
	leafRows, fan = 8, 4
	digitBits     = 12 // a key is two digits
)

func (t *tree) build(s *particles.Store) {
	t.sort(s)
	t.depth = 0
	boxes := t.level((len(t.rows) + leafRows - 1) / leafRows)
	for i := range boxes {
		boxes[i] = around(s, t.leaf(i))
	}
	for len(boxes) > 1 {
		below := boxes
		boxes = t.level((len(below) + fan - 1) / fan)
		for i := range boxes {
			boxes[i] = below[i*fan]
			for k := i*fan + 1; k < min(i*fan+fan, len(below)); k++ {
				boxes[i] = boxes[i].Union(below[k])
			}
		}
	}
}

func (t *tree) level(boxes int) []fmath.Box {
	if t.depth++; t.depth > len(t.levels) {
		t.levels = append(t.levels, nil)
	}
	t.levels[t.depth-1] = particles.Resize(t.levels[t.depth-1], boxes)
	return t.levels[t.depth-1]
}

func (t *tree) leaf(i int) []int32 { return t.rows[i*leafRows : min(i*leafRows+leafRows, len(t.rows))] }

// around returns a box round some particles, with room for rounding.
func around(s *particles.Store, rows []int32) fmath.Box {
	var lo, hi [3]float32
	var widest float32
	for _, row := range rows {
		widest = max(widest, s.Radius[row])
	}
	for axis, column := range s.Pos[:s.Dims] {
		least, most := column[rows[0]], column[rows[0]]
		for _, row := range rows[1:] {
			least, most = min(least, column[row]), max(most, column[row])
		}
		lo[axis], hi[axis] = least, most
	}
	return fmath.Box{Min: fmath.FromFloats(lo), Max: fmath.FromFloats(hi)}.Grow(float64(float64(widest) * (1 + 0x1p-20)))
}

// sort orders the rows by their keys, a digit at a time.
func (t *tree) sort(s *particles.Store) {
	n := s.Len()
	t.keys, t.rows, t.spare = particles.Resize(t.keys, n), particles.Resize(t.rows, n), particles.Resize(t.spare, n)
	clear(t.keys)
	for axis, column := range s.Pos[:s.Dims] {
		cells, spread := float32(int(1)<<(2*digitBits/s.Dims)-1), spreads[s.Dims-2]
		lo, hi := bulk(column)
		scale := min(cells/(hi-lo), 0x1p100)
		for row, x := range column {
			t.keys[row] |= spread[int(min(max((x-lo)*scale, 0), cells))] << axis
		}
	}
	for row := range t.rows {
		t.rows[row] = int32(row)
	}
	const mask = 1<<digitBits - 1
	for _, shift := range [...]int{0, digitBits} {
		var starts [mask + 1]int32
		for _, key := range t.keys {
			starts[key>>shift&mask]++
		}
		var total int32
		for digit, count := range starts[:] {
			starts[digit], total = total, total+count
		}
		for _, row := range t.rows {
			start := &starts[t.keys[row]>>shift&mask]
			t.spare[*start] = row
			*start++
		}
		t.rows, t.spare = t.spare, t.rows
	}
}

// spreads moves the bits of a cell's coordinate two apart, or three.
var spreads = [...][]uint32{spreadTable(2), spreadTable(3)}

func spreadTable(dims int) []uint32 {
	table := make([]uint32, 1<<(2*digitBits/dims))
	for i := range table {
		table[i] = table[i>>1]<<dims | uint32(i&1)
	}
	return table
}

// bulk returns a range that holds nearly all of a column, so that a few far-flung particles do not coarsen the keys.
func bulk(column []float32) (lo, hi float32) {
	var sample [leastForTree]float32
	for i := range sample {
		sample[i] = column[int64(i)*int64(len(column))/leastForTree]
	}
	slices.Sort(sample[:])
	const trimmed = 2
	lo, hi = sample[trimmed], sample[len(sample)-1-trimmed]
	margin := float32((hi - lo) / 2)
	return lo - margin, hi + margin
}

// gather appends the rows of the leaves under box i of a level that overlap a box.
func (t *tree) gather(level, i int, box *fmath.Box, rows []int32) []int32 {
	if !box.Overlaps(&t.levels[level][i]) {
		return rows
	} else if level == 0 {
		return append(rows, t.leaf(i)...)
	}
	for k := i * fan; k < min(i*fan+fan, len(t.levels[level-1])); k++ {
		rows = t.gather(level-1, k, box, rows)
	}
	return rows
}

// cast tries a ray against the rows under box i of a level. The nearer boxes come first, since a hit there rules out the rest.
func (t *tree) cast(level, i int, r *Ray, s *particles.Store) {
	if level == 0 {
		for _, row := range t.leaf(i) {
			r.try(s, int(row))
		}
		return
	}
	below := t.levels[level-1]
	var storage [fan]float64
	entries := storage[:min(fan, len(below)-i*fan)]
	for k := range entries {
		entries[k] = r.enters(&below[i*fan+k])
	}
	for {
		nearest := 0
		for k, entry := range entries {
			if entry < entries[nearest] {
				nearest = k
			}
		}
		if entries[nearest] > r.Fraction {
			return
		}
		entries[nearest] = missed
		t.cast(level-1, i*fan+nearest, r, s)
	}
}
