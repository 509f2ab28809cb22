package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

// dropRadius is a liquid's radius, in spacings.
const dropRadius = 0.5

// ball adds a material of balls, whose radius is in spacings.
func (l lab) ball(radius float64, m mote.Material) mote.MaterialName {
	m.Radius = mote.Fixed(radius * pitch)
	name, err := l.AddMaterial(m)
	l.t.must(err)
	return name
}

// fillAround fills a box from the origin with a lattice of liquid, but for the sites that a ball takes. Lengths are in spacings.
func (l lab) fillAround(material mote.MaterialName, size, center vec, radius float64) {
	l.fill(material, size, func(site vec) bool { return site.Sub(center).Len() > radius })
}

var floatOrSink = Experiment{
	Name: "float-or-sink", Title: "Nearly as dense as water", Dims: both,
	About: "A ball of 0.95 or 1.05 times the density of water starts at mid-depth, or laid on the surface, in a tank about three diameters deep. " +
		"Its radius goes from 1 to 20 times the liquid's. The light one must end with its top at the surface, and the heavy one on the floor.",
	run: func(t *trial) {
		radii := sized(t, byDims(t, []float64{1, 1.5, 2, 3, 5, 12}, []float64{1, 3}), []float64{1, 1.5, 2, 3, 4, 6, 10, 20})
		var floating, sunk float64
		for _, radii := range radii {
			for _, onSurface := range []bool{false, true} {
				radius := radii * dropRadius
				height, depth := t.release(radius, 0.95, onSurface)
				floating = max(floating, depth-height-radius)
				height, _ = t.release(radius, 1.05, onSurface)
				sunk = max(sunk, height-radius)
			}
		}
		t.atMost("At 0.95: deepest that its top ends under the surface, in spacings", floating, 1)
		t.atMost("At 1.05: widest gap to the floor at the end, in spacings", sunk, 1)
	},
}

// release lets a ball go in a tank, and returns the height of its centre at the end, and that of the surface.
func (t *trial) release(radius, density float64, onSurface bool) (height, surface float64) {
	width, depth := 2*math.Round(1.5*radius+3), 2*math.Round(2*radius+4)
	size := t.vec(width, depth, width)
	l := t.tank(size.Add(vec{Y: 4*radius + 4}))
	water := l.water()
	center := t.vec(width/2+0.3, depth/2, width/2-0.2)
	if onSurface {
		center.Y = depth + radius
	}
	ball := l.add(l.ball(radius, mote.Material{Density: density * waterDensity}), center.Scale(pitch), vec{})
	l.fillAround(water, size, center, radius)
	// It is driven by a twentieth of its weight, and moves about as much liquid again.
	seconds := 3 + 4*math.Sqrt(depth/(0.025*fall))
	for l.Time() < seconds && (density < 1 || l.get(ball).Position.Y/pitch > radius+0.25) {
		l.step()
	}
	submerged := min(density, 1) * t.volume(2*radius)
	return l.get(ball).Position.Y / pitch, (float64(l.Len()-1) + submerged) / (size.X * max(1, size.Z))
}

var draughts = Experiment{
	Name: "draught", Title: "How deep a ball floats", Dims: both,
	About: "Balls of 2, 5 and 10 liquid radii, from a twentieth to nine tenths as dense as water, float for 8 s. " +
		"By Archimedes' principle each displaces its own weight. The draught is the mean over the last 2 s.",
	run: func(t *trial) {
		// submerged is the share of a ball's volume that lies below a share of its diameter.
		submerged := func(draught float64) float64 {
			x := 2*draught - 1
			return byDims(t, 0.5+(x*math.Sqrt(1-x*x)+math.Asin(x))/math.Pi, draught*draught*(3-2*draught))
		}
		var theory []point
		for k := range 51 {
			theory = append(theory, point{X: submerged(float64(k) / 50), Y: float64(k) / 50})
		}
		panel := chart.Panel{Title: "Draught of " + t.bodies(), X: "density over the liquid's", Y: "draught / diameter", FromZero: true}
		panel.Series = append(panel.Series, chart.Series{Name: "Archimedes", Color: chart.Ink, Points: theory})
		for color, radii := range sized(t, byDims(t, []float64{2, 5}, []float64{4}), []float64{2, 5, 10}) {
			radius, worst := radii*dropRadius, 0.0
			series := chart.Series{Name: fmt.Sprintf("%g radii", radii), Mark: chart.Dots, Color: color}
			for _, density := range sized(t, []float64{0.05, 0.3, 0.8}, []float64{0.05, 0.15, 0.3, 0.5, 0.7, 0.9}) {
				want := 2 * radius * interpolate(theory, density)
				got := t.float(radius, density, want)
				worst = max(worst, math.Abs(got-want))
				series.Points = append(series.Points, point{X: density, Y: got / (2 * radius)})
			}
			t.atMost(fmt.Sprintf("At %g radii: worst miss of the draught, in spacings", radii), worst, 0.5)
			panel.Series = append(panel.Series, series)
		}
		t.plot(panel)
	},
}

// float returns the draught of a ball that starts half a spacing above the draught that is expected.
func (t *trial) float(radius, density, expected float64) (draught float64) {
	width, depth := 2*math.Round(2*radius+3), 2*math.Round(radius+3)
	size := t.vec(width, depth, width)
	l := t.tank(size.Add(vec{Y: 4*radius + 4}))
	water := l.water()
	center := t.vec(width/2+0.3, depth+radius-expected+0.5, width/2-0.2)
	ball := l.add(l.ball(radius, mote.Material{Density: density * waterDensity}), center.Scale(pitch), vec{})
	l.fillAround(water, size, center, radius)
	surface := (float64(l.Len()-1) + density*t.volume(2*radius)) / (size.X * max(1, size.Z))
	l.run(sized(t, 2.0, 6))
	looks := 0.0
	l.watch(2, 3, func() {
		draught += surface - (l.get(ball).Position.Y/pitch - radius)
		looks++
	})
	return draught / looks
}

var archimedes = Experiment{
	Name: "archimedes", Title: "The lift on a fixed solid", Dims: both,
	About: "Boxes, upright and tilted, and balls, from 3 to 9 spacings thick, are fixed at several places under 12 spacings of water. " +
		"The force that each measures is compared with the weight of the water that it displaces.",
	run: func(t *trial) {
		d, worst := t.dice(), 0.0
		for k := range sized(t, byDims(t, 9, 3), 18) {
			thickness := 3 + 6*float64(k/3)/5
			size := t.vec(24, 28, 18)
			center := t.vec(12, 10, 9).Add(d.jitter(1))
			half := t.vec(thickness/2+d.Between(0, 2), thickness/2, thickness/2+d.Between(0, 2))
			var shape mote.Shape = mote.Box{Min: center.Sub(half).Scale(pitch), Max: center.Add(half).Scale(pitch), Rotate: vec{Z: float64(k%3) * d.Between(0, 90)}}
			volume := 4 * half.X * half.Y * byDims(t, 1, 2*half.Z)
			if k%3 == 2 {
				shape = byDims[mote.Shape](t, mote.Circle{Center: center.Scale(pitch), Radius: half.Y * pitch}, mote.Sphere{Center: center.Scale(pitch), Radius: half.Y * pitch})
				volume = t.volume(thickness)
			}
			lift := t.liftOn(shape, size) / (waterDensity * gravity * volume * math.Pow(pitch, float64(t.Dims)))
			worst = max(worst, math.Abs(lift-1))
		}
		t.atMost("Worst miss of the lift, %", 100*worst, 5)
	},
}

// liftOn returns the mean upward force on a solid in a full tank, once the water has closed round it.
func (t *trial) liftOn(shape mote.Shape, size vec) (lift float64) {
	l := t.tank(size.Add(vec{Y: 10}))
	solid, err := l.AddCollider(mote.Collider{Name: "solid", Shape: shape})
	t.must(err)
	t.must(l.Place(mote.Placement{Material: l.water(), In: mote.Box{Max: size.Scale(pitch)}}))
	l.run(1)
	looks := 0.0
	l.watch(1, 1, func() {
		stats, err := l.ColliderStats(solid)
		t.must(err)
		lift += stats.Force.Y
		looks++
	})
	return lift / looks
}

var crowdedPond = Experiment{
	Name: "crowded-pond", Title: "A pond of corks or stones", Dims: both,
	About: "Two layers of corks or of stones, of 1.5, 3 or 5 liquid radii, drop into a pond 10 spacings deep. " +
		"It must come to rest within a minute: the rms speed of all particles stays under 1% of √(g × depth) for 3 s.",
	run: func(t *trial) {
		for _, density := range []float64{0.25, 2.5} {
			slowest := 0.0
			for _, radii := range sized(t, byDims(t, []float64{1.5, 3, 5}, []float64{3}), []float64{1.5, 3, 5}) {
				slowest = max(slowest, t.secondsToRest(radii*dropRadius, density))
			}
			t.atMost(fmt.Sprintf("At %g of water's density: longest time to come to rest, s", density), slowest, 60)
		}
	},
}

func (t *trial) secondsToRest(radius, density float64) float64 {
	const depth, calmSeconds, limit = 10, 3, 60
	size := byDims(t, vec{X: 30, Y: depth}, vec{X: 12, Y: depth, Z: 12})
	l := t.tank(size.Add(vec{Y: 40}))
	inset := t.vec(radius, 0, radius)
	layers := mote.Box{Min: inset.Add(vec{Y: depth + radius}).Scale(pitch), Max: size.Sub(inset).Add(vec{Y: 5 * radius}).Scale(pitch)}
	balls := l.ball(radius, mote.Material{Density: density * waterDensity, Friction: 0.3})
	t.must(l.Place(mote.Placement{Material: balls, In: layers, Spacing: 2.2 * radius * pitch, Jitter: 0.1 * radius * pitch}))
	water := l.water()
	l.fill(water, size, nil)
	stirred := 0.0
	for l.Time()-stirred < calmSeconds && stirred <= limit {
		l.run(0.1)
		if append(l.sample(water), l.sample(balls)...).rmsSpeed() > 0.01*math.Sqrt(fall*depth) {
			stirred = l.Time()
		}
	}
	return stirred
}
