package workload

import "math"

// Measure is a number about one row, which may be relative to another. It is NaN where it does not apply.
type Measure struct {
	Name, Unit string
	Of         func(row, base Outcome) float64
}

var (
	timeRatio = Measure{"Time ÷ first row", "×", func(row, base Outcome) float64 { return row.Mean / base.Mean }}

	perParticle = Measure{"Cost a particle ÷ first row", "×", func(row, base Outcome) float64 {
		return timeRatio.Of(row, base) * float64(base.Particles) / float64(row.Particles)
	}}

	perImpact = Measure{"Cost an impact ÷ first row", "×", func(row, base Outcome) float64 {
		if row.Impacts == 0 || base.Impacts == 0 {
			return math.NaN()
		}
		return timeRatio.Of(row, base) * base.Impacts / row.Impacts
	}}

	// A scene with more impacts may take longer for them, so the lesser cost counts.
	perParticleOrImpact = Measure{"Cost a particle or impact ÷ first row", "×", func(row, base Outcome) float64 {
		if row.Impacts == 0 || base.Impacts == 0 {
			return perParticle.Of(row, base)
		}
		return min(perParticle.Of(row, base), perImpact.Of(row, base))
	}}

	allocations = Measure{"Allocations a step", "", func(row, _ Outcome) float64 {
		if !row.IsMote() {
			return math.NaN()
		}
		return row.Allocations
	}}

	memoryRatio = Measure{"Peak memory ÷ first row", "×", func(row, base Outcome) float64 {
		return peakBytes.Of(row, base) * float64(row.Particles) / (peakBytes.Of(base, base) * float64(base.Particles))
	}}

	peakBytes = Measure{"Peak bytes a particle", "", func(row, _ Outcome) float64 {
		if row.PeakBytes == 0 {
			return math.NaN()
		}
		return row.PeakBytes
	}}
)
