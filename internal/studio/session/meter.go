package session

import (
	"math"
	"slices"
	"time"

	"github.com/mote-engine/mote"
)

// measures is one reading of the charts.
type measures struct {
	Kinetic   float64 `json:"kinetic"`
	Potential float64 `json:"potential"`
	// StepTime is the mean seconds of the steps since the last reading, or 0 if there were none.
	StepTime float64 `json:"stepTime"`
	// Speeds is the share of particles in equal bins from 0 to TopSpeed, and Maxwell
	// the shares that a gas of the same masses and energy would have in equilibrium. It is empty unless the particles are a gas.
	Speeds   []float64 `json:"speeds"`
	Maxwell  []float64 `json:"maxwell"`
	TopSpeed float64   `json:"topSpeed"`
}

// A meter measures a world, seldom enough to cost little.
type meter struct {
	due      time.Time
	stepping time.Duration
	steps    int
	sample   []speedSample
}

type speedSample struct{ speed, mass float64 }

const (
	readingInterval = 100 * time.Millisecond
	// readingShare is the least ratio of the time between readings to the time that one takes.
	readingShare = 200
	speedBins    = 32
	speedSamples = 4000
)

func (m *meter) stepped(took time.Duration) { m.stepping, m.steps = m.stepping+took, m.steps+1 }

// outdate makes a reading due, for a world that has changed otherwise than by a step.
func (m *meter) outdate() { m.due = time.Time{} }

// read returns nil unless a reading is due, or insist is set and the world has stepped since the last.
func (m *meter) read(world *mote.World, insist bool) *measures {
	start := time.Now()
	if start.Before(m.due) && (!insist || m.steps == 0) {
		return nil
	}
	stats := world.Stats()
	r := &measures{Kinetic: stats.KineticEnergy, Potential: stats.PotentialEnergy, StepTime: m.stepping.Seconds() / float64(max(m.steps, 1))}
	if math.IsInf(r.Potential, 0) || math.IsNaN(r.Potential) { // a particle sits on an attractor, and JSON has no such number
		r.Potential = 0
	}
	m.takeSample(world)
	r.fillHistogram(m.sample)
	if isGas(world) {
		r.fillMaxwell(m.sample, world.Config().Dimensions)
	}
	m.stepping = 0
	m.steps = 0
	m.due = start.Add(min(max(readingInterval, readingShare*time.Since(start)), time.Second))
	return r
}

func (m *meter) takeSample(world *mote.World) {
	m.sample = m.sample[:0]
	stride := world.Len()/speedSamples + 1
	for batch := range world.Particles() {
		for i := 0; i < batch.Len(); i += stride {
			v := mote.Vec{X: float64(batch.VX[i]), Y: float64(batch.VY[i])}
			if batch.VZ != nil {
				v.Z = float64(batch.VZ[i])
			}
			m.sample = append(m.sample, speedSample{v.Len(), float64(batch.Mass[i])})
		}
	}
}

// isGas reports whether the world is a crowd of balls that lose little in their impacts, and so share their energy out.
func isGas(world *mote.World) bool {
	const leastRestitution, smallestCrowd = 0.8, 50
	return world.Len() >= smallestCrowd && !slices.ContainsFunc(world.Materials(), func(m mote.Material) bool {
		return m.Kind != mote.Ball || m.Sensor || m.Restitution < leastRestitution
	})
}

func (r *measures) fillHistogram(sample []speedSample) {
	var squares float64
	for _, p := range sample {
		squares += p.speed * p.speed
	}
	r.Speeds, r.Maxwell = make([]float64, speedBins), []float64{}
	if !(squares > 0) {
		return
	}
	n := float64(len(sample))
	r.TopSpeed = roundUp(2.6 * math.Sqrt(squares/n))
	for _, p := range sample {
		if bin := p.speed / r.TopSpeed * speedBins; bin < speedBins {
			r.Speeds[int(bin)] += 1 / n
		}
	}
}

// fillMaxwell fills in Maxwell's distribution.
func (r *measures) fillMaxwell(sample []speedSample, dims int) {
	var twiceEnergy float64
	for _, p := range sample {
		twiceEnergy += p.mass * p.speed * p.speed
	}
	if !(twiceEnergy > 0) {
		return
	}
	r.Maxwell = make([]float64, speedBins)
	// Each mass has its own curve at the common temperature. A few stand for all.
	const masses = 32
	kT := twiceEnergy / float64(len(sample)*dims)
	for k := range masses {
		width := r.TopSpeed / speedBins / math.Sqrt(kT/sample[k*len(sample)/masses].mass)
		for bin := range r.Maxwell {
			r.Maxwell[bin] += (slowerThan(float64(bin+1)*width, dims) - slowerThan(float64(bin)*width, dims)) / masses
		}
	}
}

// slowerThan is Maxwell's cumulative distribution of speed, in units of the root of kT/m.
func slowerThan(v float64, dims int) float64 {
	if dims == 2 {
		return 1 - math.Exp(-v*v/2)
	}
	return math.Erf(v/math.Sqrt2) - math.Sqrt(2/math.Pi)*v*math.Exp(-v*v/2)
}

// roundUp returns a round number at or above v, so that an axis seldom moves.
func roundUp(v float64) float64 {
	power, round := math.Pow(10, math.Floor(math.Log10(v))), []float64{1, 1.5, 2, 3, 4, 5, 6, 8, 10}
	at, _ := slices.BinarySearch(round, v/power)
	return round[min(at, len(round)-1)] * power
}
