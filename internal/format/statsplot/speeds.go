package statsplot

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

// eachSpeed visits every particle's speed, mass and material.
func eachSpeed(world *mote.World, visit func(speed, mass float64, material uint16)) {
	for batch := range world.Particles() {
		for i := range batch.Len() {
			v := mote.Vec{X: float64(batch.VX[i]), Y: float64(batch.VY[i])}
			if batch.VZ != nil {
				v.Z = float64(batch.VZ[i])
			}
			visit(v.Len(), float64(batch.Mass[i]), batch.Material[i])
		}
	}
}

// speeds returns the histogram of the present speeds. For a gas of one mass it adds Maxwell's distribution.
func speeds(world *mote.World) chart.Panel {
	const leastGas = 30 // particles; fewer have no distribution to speak of
	panel := chart.Panel{Title: "Speeds at the end", X: "speed", Y: "particles", FromZero: true}
	materials, count := world.Materials(), float64(world.Len())
	fastest := 0.0
	squares := 0.0
	firstMass := 0.0
	gas := count >= leastGas
	eachSpeed(world, func(speed, mass float64, material uint16) {
		if firstMass == 0 {
			firstMass = mass
		}
		m := &materials[material]
		fastest, squares = max(fastest, speed), squares+speed*speed
		gas = gas && mass == firstMass && m.Kind == mote.Ball && m.Restitution >= 0.9
	})
	if fastest == 0 {
		fastest, gas = 1, false
	}
	bars := make([]chart.Point, int(min(max(math.Sqrt(count), 10), 48)))
	width := fastest / float64(len(bars))
	for i := range bars {
		bars[i].X = (float64(i) + 0.5) * width
	}
	eachSpeed(world, func(speed, _ float64, _ uint16) { bars[min(int(speed/width), len(bars)-1)].Y++ })
	panel.Series = []chart.Series{{Mark: chart.Bars, Points: bars}}
	if dims := world.Config().Dimensions; gas {
		likeliest := math.Sqrt(2 * squares / count / float64(dims)) // in 3D
		maxwell := func(speed float64) float64 {
			x, shells := speed/likeliest, 2.0
			if dims == 3 {
				shells = 4 * x / math.SqrtPi
			}
			return count * width / likeliest * shells * x * math.Exp(-x*x)
		}
		panel.Series = append(panel.Series, chart.Series{Name: "Maxwell's, at the same energy", Color: chart.Ink, Points: chart.Curve(0, fastest, maxwell)})
	}
	return panel
}
