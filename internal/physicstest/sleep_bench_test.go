package physicstest

import (
	"testing"
	"time"
)

// BenchmarkRest reports the cost of a step at rest, as a percentage of that in the first three seconds of motion.
func BenchmarkRest(b *testing.B) {
	const tank = "gravity: [0, -9.81]\nbounds: {min: [0, 0], max: [10, 12]}\n"
	for name, text := range map[string]string{
		"pile": tank + "materials: {a: {radius: {min: 0.0225, max: 0.0275}, mass: 1, friction: 0.5, restitution: 0.3}}\n" +
			"particles: [{material: a, count: 20000, layout: lattice, spacing: 0.06, jitter: 0.002, in: {box: {min: [0, 0], max: [10, 12]}}}]",
		"pond": tank + "materials: {a: {kind: liquid, radius: 0.025}}\nparticles: [{material: a, in: {box: {min: [0, 0.1], max: [10, 2.1]}}}]",
	} {
		b.Run(name, func(b *testing.B) {
			world := buildScene(b, text)
			start := time.Now()
			stepFor(b, world, 180)
			moving := time.Since(start).Seconds() / 180
			stepUntilAsleep(b, world)
			asleepAt := world.Time()
			for b.Loop() {
				stepFor(b, world, 1)
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/moving, "%-of-motion")
			b.ReportMetric(asleepAt, "s-to-sleep")
		})
	}
}
