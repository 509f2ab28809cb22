package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// Stats is a world's totals at one instant. Package mote says what each means.
type Stats struct {
	Dropped, Buried, Collisions, WallHits int64
	Broken                                int64
	KineticEnergy, PotentialEnergy        float64
	Momentum                              fmath.Vec
	Temperature, Pressure                 float64
}

// motionSums adds up the translation of some particles.
type motionSums struct {
	count       int
	mass        float64
	momentum    fmath.Vec
	twiceEnergy float64
}

func (m *motionSums) add(mass float64, v fmath.Vec) {
	m.count++
	m.mass += mass
	m.momentum = m.momentum.AddScaled(v, mass)
	m.twiceEnergy += float64(mass * v.Dot(v))
}

func (m *motionSums) include(other *motionSums) {
	m.count += other.count
	m.mass += other.mass
	m.momentum = m.momentum.Add(other.momentum)
	m.twiceEnergy += other.twiceEnergy
}

// thermal returns twice the kinetic energy about the centre of mass, which is d N kT in d dimensions.
func (m *motionSums) thermal() float64 {
	return max(0, m.twiceEnergy-m.momentum.Dot(m.momentum)/m.mass)
}

// Stats measures the world, in one pass over the particles.
func (w *World) Stats() Stats {
	stats := Stats{Dropped: w.dropped, Buried: w.buried, Collisions: w.collisions, WallHits: w.wallHits, Broken: w.broken}
	stats.PotentialEnergy = w.bondEnergy()
	field := &w.updateTables().field
	dims := float64(w.Config.Dims)
	// A uniform disc's moment of inertia is m r²/2, and a sphere's 2 m r²/5.
	inertia := 2 / (dims + 2)
	var balls motionSums
	for _, s := range w.Stores {
		var sums motionSums
		turning := 0.0
		for row := range s.Len() {
			p := motion.ParticleAt(s, row)
			sums.add(p.Mass, p.V)
			stats.PotentialEnergy += field.Potential(&p)
			if s.Spin[0] != nil {
				rim := s.Spin.At(row).Scale(float64(s.Radius[row]))
				turning += float64(inertia * p.Mass * rim.Dot(rim))
			}
		}
		stats.KineticEnergy += float64((sums.twiceEnergy + turning) / 2)
		stats.Momentum = stats.Momentum.Add(sums.momentum)
		if s.Flags != nil {
			balls.include(&sums)
		}
	}
	w.addBodyStats(&stats)
	if balls.mass == 0 {
		return stats
	}
	// By the virial theorem, P V = N kT + (the sum of force × distance over pairs) / d.
	nkT := balls.thermal() / dims
	stats.Temperature = nkT / float64(balls.count)
	if w.Config.Bounded {
		size := w.Config.Space.Box.Size()
		if dims == 2 {
			size.Z = 1
		}
		stats.Pressure = (nkT + w.virial/(dims*w.Config.Step)) / (size.X * size.Y * size.Z)
	}
	return stats
}

// MeasureZone returns the number of particles in a zone, and the temperature of the balls among them.
func (s *State) MeasureZone(z *Zone) (count int, temperature float64) {
	var rows []int32
	var balls motionSums
	for _, store := range s.Stores {
		rows = z.appendRows(rows[:0], store, s.Time())
		count += len(rows)
		if store.Flags == nil {
			continue
		}
		for _, row := range rows {
			balls.add(float64(store.Mass[row]), store.Vel.At(int(row)))
		}
	}
	if balls.count > 0 {
		temperature = balls.thermal() / float64(s.Config.Dims*balls.count)
	}
	return count, temperature
}

// Hash returns a digest of every particle's id, material, position, velocity, spin, radius, mass and tag, and of the bonds.
func (w *World) Hash() uint64 {
	// Each particle's digest starts from its id, so their sum needs no sorting into id order.
	sum := w.bondDigest() + w.hashBodies()
	for _, store := range w.Stores {
		for i := range store.Len() {
			r := store.Row(i)
			h := fmath.Mix(r.ID<<16 + uint64(r.Material) + 1)
			for _, x := range [...]float64{r.Pos.X, r.Pos.Y, r.Pos.Z, r.Vel.X, r.Vel.Y, r.Vel.Z, r.Spin.X, r.Spin.Y, r.Spin.Z, r.Radius, r.Mass} {
				h = fmath.Mix(h + math.Float64bits(x+0)) // Adding 0 makes -0 into 0.
			}
			if r.Tag != 0 {
				h = fmath.Mix(h + r.Tag)
			}
			sum += h
		}
	}
	return fmath.Mix(sum + uint64(w.Len()))
}
