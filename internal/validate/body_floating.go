package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

// BodiesInLiquid returns the experiments on rigid bodies in liquids. Their lengths are in spacings.
func BodiesInLiquid() []Experiment {
	return []Experiment{floatingPlank, loadedRaft, steelBoat, swimmer, sunkenCrate, paddleWheel, bodyThroughDrop}
}

// block is box in spacings.
func (t *trial) block(center, size vec, degrees float64) mote.Box {
	return t.box(center.Scale(pitch), size.Scale(pitch), degrees)
}

// A pond is water in a tank, round some bodies.
type pond struct {
	lab
	water mote.MaterialName
	// size is the box that the water starts in.
	size vec
}

// pond returns a tank with no water yet, and some headroom.
func (t *trial) pond(size vec, headroom float64) pond {
	l := t.tank(size.Add(vec{Y: headroom}))
	return pond{l, l.water(), size}
}

// pour fills the pond, but for the sites in bodies.
func (p pond) pour() {
	p.fill(p.water, p.size, func(site vec) bool { return !p.isInBody(site) })
}

func (l lab) isInBody(site vec) bool {
	bodies, err := l.BodiesAt(site.Scale(pitch*l.t.Scale), 0)
	l.t.must(err)
	return len(bodies) > 0
}

// surface returns the level of the water, if bodies displace some volume of it.
func (p pond) surface(displaced float64) float64 {
	return (float64(p.Len()) + displaced) / volumeOf(vec{X: p.size.X, Y: 1, Z: p.size.Z})
}

func volumeOf(size vec) float64 {
	if size.Z == 0 {
		return size.X * size.Y
	}
	return size.X * size.Y * size.Z
}

// A repose is how a body lies over some time.
type repose struct {
	// height is the mean of its centre's, and tilt the most degrees that its up is from the vertical.
	height, tilt float64
	// unrest is the greatest speed of its centre, or rms speed of the water, in percent of sqrt(g × depth).
	unrest float64
	// buried is the most drops that were inside a body.
	buried int
}

// settle runs until a body and the water have been at rest for 2 s, or for 40 s, and returns how it lay in the last 2.
// Up is its direction that should end vertical.
func (p pond) settle(body mote.BodyHandle, up vec) (r repose) {
	const window, patience = 2, 40
	for r.unrest = math.Inf(1); r.unrest > restingSpeed && p.Time() < patience; {
		r = repose{buried: r.buried}
		looks := 0
		p.watch(window, 4, func() {
			state, axes, drops := p.state(body), p.axesOf(body), p.sample(p.water)
			r.height += state.Position.Y / pitch
			rise := axes[0].Y*up.X + axes[1].Y*up.Y
			r.tilt = max(r.tilt, math.Acos(min(math.Abs(rise), 1))*180/math.Pi)
			r.unrest = max(r.unrest, 100*max(state.Velocity.Len()/pitch, drops.rmsSpeed())/math.Sqrt(fall*p.size.Y))
			if looks++; looks%5 == 0 {
				r.buried = max(r.buried, drops.count(func(d drop) bool { return p.isInBody(d.at) }))
			}
		})
		r.height /= float64(looks)
	}
	return r
}

// restingSpeed is the most that counts as rest, in percent of sqrt(g × depth).
const restingSpeed = 1

// checkAfloat checks the worst of some reposes, whose heights have become misses of a draught.
func (t *trial) checkAfloat(what string, all ...repose) {
	var worst repose
	for _, r := range all {
		worst = repose{max(worst.height, math.Abs(r.height)), max(worst.tilt, r.tilt), max(worst.unrest, r.unrest), max(worst.buried, r.buried)}
	}
	t.atMost(what+": miss of the draught, in spacings", worst.height, 0.5)
	t.atMost(what+": tilt, in degrees", worst.tilt, 3)
	t.atMost(what+": speed at the end, in % of √(g × depth)", worst.unrest, restingSpeed)
	t.exactly(what+": drops inside a body", worst.buried, 0)
}

var floatingPlank = Experiment{
	Name: "floating-plank", Title: "How deep a plank floats", Dims: both, Scalable: true,
	About: "A plank four times as wide as it is thick is dropped on water at a tilt of 25°. It is 3 to 8 spacings thick, and from a fiftieth " +
		"to nine tenths as dense as water. Within 40 s it must lie flat and at rest, and displace its own weight.",
	run: func(t *trial) {
		panel := chart.Panel{Title: fmt.Sprintf("Draught of planks, %dD", t.Dims), X: "density over the liquid's", Y: "draught / thickness", FromZero: true}
		panel.Series = append(panel.Series, chart.Series{Name: "Archimedes", Color: chart.Ink, Points: []point{{}, {X: 1, Y: 1}}})
		for color, thickness := range byDims(t, sized(t, []float64{4}, []float64{3, 5, 8}), sized(t, []float64{3}, []float64{3, 5})) {
			series := chart.Series{Name: fmt.Sprintf("%g spacings", thickness), Mark: chart.Dots, Color: color}
			var all []repose
			for _, density := range sized(t, byDims(t, []float64{0.02, 0.5, 0.9}, []float64{0.1}), []float64{0.02, 0.1, 0.3, 0.5, 0.7, 0.9}) {
				r := t.dropPlank(thickness, density)
				series.Points = append(series.Points, point{X: density, Y: density + r.height/thickness})
				all = append(all, r)
			}
			t.checkAfloat(fmt.Sprintf("%g spacings thick", thickness), all...)
			panel.Series = append(panel.Series, series)
		}
		t.plot(panel)
	},
}

// dropPlank returns how a plank ends, with how much too deep it lies as its height.
func (t *trial) dropPlank(thickness, density float64) repose {
	const tilt = 25
	size := t.vec(4*thickness, thickness, 3*thickness)
	p := t.pond(t.vec(2*math.Round(3.5*thickness), math.Round(2*thickness+3), 2*math.Round(2.5*thickness)), 4*thickness)
	center := t.vec(p.size.X/2+0.3, p.size.Y+1.5*thickness, p.size.Z/2-0.2)
	plank := p.body(mote.Body{Shape: t.block(center, size, tilt), Density: density * waterDensity})
	p.pour()
	r := p.settle(plank, polar(90+tilt))
	r.height = p.surface(density*volumeOf(size)) - (r.height - thickness/2) - density*thickness
	return r
}

var loadedRaft = Experiment{
	Name: "loaded-raft", Title: "A light raft with a load", Dims: both,
	About: "A crate is dropped on the middle of a raft that is a fiftieth as dense as water, and 5 to 25 times lighter than the crate. " +
		"The two must come to rest, level, and displace their weight.",
	run: func(t *trial) {
		const density = 0.02
		size := t.vec(byDims(t, 24.0, 14), 4, 12)
		var all []repose
		for _, load := range sized(t, []float64{25}, []float64{5, 12, 25}) {
			p := t.pond(t.vec(size.X+10, 10, size.Z+6), 14)
			center := t.vec(p.size.X/2+0.3, p.size.Y+size.Y/2, p.size.Z/2-0.2)
			raft := p.body(mote.Body{Shape: t.block(center, size, 0), Density: density * waterDensity, Friction: 0.5})
			crate := t.vec(6, 2, 6)
			p.body(mote.Body{
				Shape: t.block(center.Add(vec{Y: 4}), crate, 0), Density: load * density * waterDensity * volumeOf(size) / volumeOf(crate), Friction: 0.5,
			})
			p.pour()
			r, share := p.settle(raft, vec{Y: 1}), (1+load)*density
			r.height = p.surface(share*volumeOf(size)) - (r.height - size.Y/2) - share*size.Y
			all = append(all, r)
		}
		t.checkAfloat("The raft", all...)
	},
}

var swimmer = Experiment{
	Name: "swimmer", Title: "An upright capsule", Dims: both,
	About: "A capsule that cannot turn, 4 spacings wide and 12 high, is dropped upright into water. It is 0.4 to 0.8 times as dense.",
	run: func(t *trial) {
		const radius, length = 2, 8
		section, ends := byDims(t, 2*radius, math.Pi*radius*radius), t.volume(2*radius)
		var all []repose
		for _, density := range sized(t, []float64{0.7}, []float64{0.4, 0.6, 0.8}) {
			p := t.pond(t.vec(byDims(t, 20.0, 12), 16, 12), 16)
			foot := t.vec(p.size.X/2+0.3, p.size.Y+radius, p.size.Z/2-0.2)
			capsule := mote.Capsule{From: foot.Scale(pitch), To: foot.Add(vec{Y: length}).Scale(pitch), Radius: radius * pitch}
			body := p.body(mote.Body{Shape: capsule, Density: density * waterDensity, LockRotation: true})
			p.pour()
			r, displaced := p.settle(body, vec{Y: 1}), density*(section*length+ends)
			r.height = p.surface(displaced) - (r.height - length/2) - (displaced-ends/2)/section
			all = append(all, r)
		}
		t.checkAfloat("The capsule", all...)
	},
}

var steelBoat = Experiment{
	Name: "steel-boat", Title: "A boat of steel", Dims: both,
	About: "An open hull of steel, a twentieth to a fifth of a spacing thick, is made of boxes or, in 2D, of one concave polygon. It must float dry at " +
		"Archimedes' draught. A tap then fills it. It must stay up until the water in it has used half of its freeboard, and end on the floor.",
	run: func(t *trial) {
		for i, plate := range byDims(t, sized(t, []float64{0.1, 0.2}, []float64{0.1, 0.2, 0.15, 0.05}), sized(t, []float64{0.1}, []float64{0.05, 0.12})) {
			t.launch(plate, t.Dims == 2 && i%2 == 1)
		}
	},
}

// hull returns the shapes of an open box, from the middle of its bottom.
func (t *trial) hull(keel, size vec, plate float64, polygon bool) []mote.Shape {
	x, y := size.X/2, size.Y
	if polygon {
		outline := mote.Polygon{{X: -x, Y: y}, {X: -x}, {X: x}, {X: x, Y: y}, {X: x - plate, Y: y}, {X: x - plate, Y: plate}, {X: plate - x, Y: plate}, {X: plate - x, Y: y}}
		for i, corner := range outline {
			outline[i] = corner.Add(keel).Scale(pitch)
		}
		return []mote.Shape{outline}
	}
	shapes := []mote.Shape{t.block(keel.Add(vec{Y: plate / 2}), vec{X: size.X, Y: plate, Z: size.Z}, 0)}
	for _, side := range []float64{-0.5, 0.5} {
		shapes = append(shapes, t.block(keel.Add(vec{X: side * (size.X - plate), Y: y / 2}), vec{X: plate, Y: y, Z: size.Z}, 0))
		if t.Dims == 3 {
			shapes = append(shapes, t.block(keel.Add(vec{Y: y / 2, Z: side * (size.Z - plate)}), vec{X: size.X, Y: y, Z: plate}, 0))
		}
	}
	return shapes
}

func (t *trial) launch(plate float64, polygon bool) {
	const steel = 7.8
	what := fmt.Sprintf("Plates of %g", plate)
	size := t.vec(byDims(t, 20.0, 12), byDims(t, 7.0, 6), 10)
	p := t.pond(t.vec(size.X+byDims(t, 14.0, 6), size.Y+3, size.Z+6), 16)
	keel := t.vec(p.size.X/2+0.3, p.size.Y+0.5, p.size.Z/2-0.2)
	boat := p.body(mote.Body{Shapes: t.hull(keel, size, plate, polygon), Density: steel * waterDensity, Friction: 0.3})
	rise := p.state(boat).Position.Y/pitch - keel.Y
	p.pour()

	inner := t.vec(size.X-2*plate, size.Y-plate, size.Z-2*plate)
	displaced, floor := steel*(volumeOf(size)-volumeOf(inner)), volumeOf(size)/size.Y
	r := p.settle(boat, vec{Y: 1})
	r.height = p.surface(displaced) - (r.height - rise) - displaced/floor
	t.checkAfloat(what, r)
	aboard := func() int {
		center := p.state(boat).Position.Scale(1 / pitch)
		axes := p.axesOf(boat)
		return p.sample(p.water).count(func(d drop) bool {
			offset := d.at.Sub(center)
			height := offset.Dot(axes[1]) + rise
			return math.Abs(offset.Dot(axes[0])) < size.X/2 && math.Abs(offset.Dot(axes[2])) <= size.Z/2 && height > 0 && height < size.Y
		})
	}
	t.exactly(what+": drops aboard", aboard(), 0)

	// The tap follows the boat, and lays a sheet of drops over its bottom at a time.
	reserve, sheets := size.Y-displaced/floor, 0.0
	for ; sheets < 2*size.Y && p.state(boat).Position.Y/pitch > rise+1; sheets++ {
		center := p.state(boat).Position.Scale(1 / pitch)
		sheet := t.vec(size.X-2, 1, size.Z-2)
		for _, site := range sites(sheet) {
			at := site.Add(center).Sub(sheet.Scale(0.5)).Add(vec{Y: size.Y - rise + 1})
			p.add(p.water, at.Scale(pitch), vec{})
		}
		p.run(0.6)
	}
	for end := p.Time() + 10; p.Time() < end && p.state(boat).Position.Y/pitch > rise+0.1; {
		p.step()
	}
	t.atLeast(what+": water poured in before it sank, over its reserve of lift", sheets*volumeOf(t.vec(size.X-2, 1, size.Z-2))/(reserve*floor), 0.5)
	t.atMost(what+": gap to the floor at the end, in spacings", p.state(boat).Position.Y/pitch-rise, 0.5)
}
