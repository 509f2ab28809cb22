package draw

import (
	"image/color"
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/solver/rigid"
	"github.com/mote-engine/mote/internal/tessellate"
)

var (
	steelColor = raster.Linear(color.NRGBA{0xc9, 0xd4, 0xea, 0xff})
	cordColor  = raster.Linear(color.NRGBA{0xe6, 0xd3, 0xa8, 0xff})
)

// shownJoints yields the hinges and the links that hold a body which shows. A slider has no place to be drawn at.
func shownJoints(world *sim.World) iter.Seq[*sim.Joint] {
	return func(yield func(*sim.Joint) bool) {
		for entry := range world.Joints.All() {
			j := &entry.Value
			base, body := world.BodiesOf(&j.Attachment)
			if j.Kind != rigid.Slider && (!isHidden(body) || base != nil && !isHidden(base)) && !yield(j) {
				return
			}
		}
	}
}

func (m *mesher) addJoints() {
	m.Cover(nil, 0, false)
	space := m.world.Config.Space
	for j := range shownJoints(m.world) {
		base, body := m.world.BodiesOf(&j.Attachment)
		from, to := m.world.JointEnds(j, m.lag)
		from = to.Add(space.Nearest(from.Sub(to)))
		// A joint is in proportion to its bodies, between the widths that a picture's lines can have.
		size := body.Shape.Size
		if base != nil {
			size = min(size, base.Shape.Size)
		}
		line := m.LineRadius(to)
		pin := fmath.Clamp(0.22*size, 1.5*line, 6*line)
		reach := max(j.Length, from.Sub(to).Len()) + pin
		if m.Mesh.Deep {
			reach += 2 * body.Shape.Radius
		}
		for shift := range space.ImagesOf(fmath.Box{Min: to, Max: to}.Grow(reach)) {
			switch from, to := from.Add(shift), to.Add(shift); {
			case !m.Sees(to, reach):
			case j.Kind == rigid.Link:
				m.addLink(j, from, to, pin)
			case m.Mesh.Deep:
				m.addAxle(j, body, to, pin)
			default:
				m.addPin(to, pin)
			}
		}
	}
}

func (m *mesher) addPin(at fmath.Vec, radius float64) {
	m.Line(m.between(at, at, tessellate.Point{Radius: radius, Color: steelColor}), true)
}

// addAxle draws a hinge in 3D: a rod that just stands out of both sides of its body.
func (m *mesher) addAxle(j *sim.Joint, body *sim.Body, at fmath.Vec, radius float64) {
	axis := j.Rest.Inverse().Turn(j.Axis) // In the body's frame.
	low, high := 0.0, 0.0
	for i := range body.Shape.Parts {
		part := &body.Shape.Parts[i]
		for _, corner := range part.Corners {
			along := corner.Sub(j.AnchorB).Dot(axis)
			low, high = min(low, along-part.Radius), max(high, along+part.Radius)
		}
	}
	axis = new(body.PoseBefore(&m.world.State, m.lag)).Turn(axis)
	m.Line(m.between(at.AddScaled(axis, low), at.AddScaled(axis, high), tessellate.Point{Radius: radius, Color: steelColor}), true)
}

func (m *mesher) addLink(j *sim.Joint, from, to fmath.Vec, pin float64) {
	switch {
	case j.Slack:
		m.addCord(from, to, j.Length, pin/4)
	case j.Stiffness > 0:
		m.addSpring(from, to, j.Length, pin)
	default:
		m.Line(m.between(from, to, tessellate.Point{Radius: pin / 2.5, Color: steelColor.Shade(0.6)}), false)
	}
	m.addPin(from, 0.8*pin)
	m.addPin(to, 0.8*pin)
}

// addCord lets what is slack hang in a parabola, whose length is its chord + 8 sag² / (3 chord).
func (m *mesher) addCord(from, to fmath.Vec, length, radius float64) {
	const pieces = 24
	along, chord := to.Sub(from).Unit()
	slack := max(length-chord, 0)
	sag := max(math.Sqrt(3*chord*slack/8), slack/2)
	// A cord that hangs straight down bows a little to the side, or its slack would not show.
	down := m.cam.WorldUp.Neg().AddScaled(m.cam.Right, 0.4*math.Abs(along.Dot(m.cam.WorldUp)))
	m.line = m.line[:0]
	for i := range pieces + 1 {
		part := float64(i) / pieces
		m.line = append(m.line, tessellate.Point{At: from.AddScaled(along, part*chord).AddScaled(down, 4*sag*part*(1-part)), Radius: radius, Color: cordColor})
	}
	m.Line(m.line, false)
}

// addSpring draws a helix between two straight ends. From the side, as in 2D, that is a wave.
func (m *mesher) addSpring(from, to fmath.Vec, length, pin float64) {
	const stepsPerTurn, straight = 12, 0.1 // The part of its length at rest that each end takes.
	along, chord := to.Sub(from).Unit()
	if chord == 0 {
		return
	}
	across, beyond := fmath.Vec{X: -along.Y, Y: along.X}, fmath.Vec{}
	if m.Mesh.Deep {
		across = collide.Frame(along)[1]
		beyond = along.Cross(across)
	}
	const turns = 9
	radius, end := min(2.5*pin, length/8), min(straight*length, chord/4)
	wire := tessellate.Point{At: from, Radius: pin / 5, Color: steelColor}
	m.line = append(m.line[:0], wire)
	for step := range turns*stepsPerTurn + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / stepsPerTurn)
		wire.At = from.AddScaled(along, end+(chord-2*end)*float64(step)/(turns*stepsPerTurn)).AddScaled(across, radius*sin).AddScaled(beyond, radius*cos)
		m.line = append(m.line, wire)
	}
	wire.At = to
	m.line = append(m.line, wire)
	m.Line(m.line, false)
}
