package ballistic

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A withheldRow is a spark that the quick paths must leave to Environment.Advance, with its velocity along x.
type withheldRow struct {
	row int
	vx  float32
}

// An observedRow is a spark that may cross a zone which only reports it.
type observedRow struct {
	row   int
	start particles.Row
}

// withholdNearRegions finds the rows of the job that must fly in stages, and gives them an infinite speed,
// which every quick path refuses. It also lists those to observe. restoreWithheld and observeQuickRows must follow.
func (w *worker) withholdNearRegions() {
	material := w.chunk.Material
	pos, vel := (*particles.Vectors)(&w.drift.Pos), (*particles.Vectors)(&w.drift.Vel)
	// The margin is at least a quarter of what the acceleration can add to the way of a spark, even one that bounces.
	extra := float64(4 * w.margin.Len())
	reach := fmath.Splat(extra)
	for axis := range w.chunk.Store.Dims {
		lo, hi := w.kernels.Extent(vel[axis])
		reach = reach.WithAxis(axis, extra+float64(min(float64(max(-lo, hi)), fmath.Limit)*w.Rules.Step))
	}
	look := func(swept fmath.Box, acts bool, meets func(p Vec, reach float64) bool) {
		for row := range pos.Within(fmath.Box{Min: swept.Min.Sub(reach), Max: swept.Max.Add(reach)}) {
			switch v := vel.At(row); {
			case !v.InRange() || !meets(pos.At(row), float64(v.Len()*w.Rules.Step)+extra):
			case acts:
				w.withheld = append(w.withheld, withheldRow{row, vel[0][row]})
				vel[0][row] = float32(math.Inf(1))
			case !w.isObserved[row]:
				w.isObserved[row] = true
				w.observed = append(w.observed, observedRow{row, w.chunk.Store.Row(w.first + row)})
			}
		}
	}
	// The zones that only report come first, while the store still has every velocity.
	for _, acts := range [...]bool{false, true} {
		for i := range w.Zones {
			if z := &w.Zones[i]; z.actsOn(material) == acts && w.Watches(z, material) {
				look(z.Swept, acts, func(p Vec, reach float64) bool { return w.MayPass(z, material, p, reach) })
			}
		}
	}
	for _, force := range w.Field.Confined() {
		if force.Only.Has(material) {
			look(force.Swept().Swept, true, force.Swept().MayCross)
		}
	}
}

// observeQuickRows records the crossings of the rows that the quick paths have moved. Those that are left record their own.
func (w *worker) observeQuickRows(left []int32) {
	if len(w.observed) == 0 {
		return
	}
	for _, row := range left {
		w.isObserved[row] = false
	}
	for i := range w.observed {
		if each := &w.observed[i]; w.isObserved[each.row] {
			w.isObserved[each.row] = false
			w.observe(&Particle{Row: each.start}, &w.chunk.Record)
		}
	}
	w.observed = w.observed[:0]
}

func (w *worker) restoreWithheld() {
	for _, each := range w.withheld {
		w.drift.Vel[0][each.row] = each.vx
	}
	w.withheld = w.withheld[:0]
}

// listNearRegions adds those of a batch that must fly in stages to the others, which stay in order.
// It records the crossings of the rest.
func (f *SpawnSolver) listNearRegions(b *SpawnBatch, record *Record) {
	ends := (*particles.Vectors)(&f.job.End.Pos)
	nearWalls := f.others
	for i, row := range b.Rows {
		if len(nearWalls) > 0 && int(nearWalls[0]) == i {
			nearWalls = nearWalls[1:]
			continue
		}
		start := b.Pos.At(i)
		reach := ends.At(i).Sub(start).Len() + float64(2*float64(f.job.Sag[i]))
		if acts, reports := b.Env.mayMeetRegions(b.Material, start, reach); acts {
			f.others = append(f.others, int32(i))
		} else if reports {
			p := Particle{Row: b.Store.Row(int(row)), Time: max(b.Env.Rules.Step-float64(b.Seconds[i]), 0)}
			p.Pos, p.Vel = start, b.Vel.At(i)
			b.Env.observe(&p, record)
		}
	}
	slices.Sort(f.others)
}
