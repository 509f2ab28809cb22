package session

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/draw"
)

// A brush is a tool that is held on the world: push, pull, spray, grab or knife. The zero value lets go.
type brush struct {
	Kind     string            `json:"kind"`
	At       [3]float64        `json:"at"`
	Radius   float64           `json:"radius"`
	Material mote.MaterialName `json:"material"`
	// Pixel is where the pointer is, for grab and knife.
	Pixel [2]float64 `json:"pixel"`
}

type tool struct {
	brush
	force     mote.ForceHandle
	rate      float64 // of the spray, in particles a tick
	unsprayed float64
	grip      *grip // nil unless something is grabbed
}

func (b *brush) center() mote.Vec { return vec(b.At) }

func (sim *simulation) hold(b brush, framing *draw.Framing) (err error) {
	before := sim.tool
	_ = sim.world.RemoveForce(sim.tool.force) // there may be none
	sim.tool = tool{unsprayed: sim.tool.unsprayed}
	switch {
	case b.Kind == "":
		sim.tool.unsprayed = 1 // so that a click gives a particle
	case b.Kind == "grab" || b.Kind == "knife":
		err = sim.point(&b, &before, framing)
	case !(b.Radius > 0):
		err = errors.New("a tool needs a radius above 0")
	case b.Kind == "push" || b.Kind == "pull":
		sim.tool.force, err = sim.world.AddForce(b.force(sim.world.Config()))
	case b.Kind == "spray":
		sim.tool.rate, err = b.sprayRate(sim.world)
	default:
		err = fmt.Errorf("there is no tool named %.40q", b.Kind)
	}
	if err == nil {
		sim.tool.brush = b
		sim.touched = sim.touched || b.Kind != ""
	}
	if err == nil && b.Kind == "spray" && sim.tool.unsprayed >= 1 { // A tap may be over before the next tick.
		sim.spray()
	}
	return err
}

// point moves a tool that works on what is under the pointer, from where the tool before it was.
func (sim *simulation) point(b *brush, before *tool, framing *draw.Framing) error {
	if !framing.Usable() || (framing.Distance > 0) != (sim.world.Config().Dimensions == 3) {
		return errors.New("that tool needs the camera of the scene")
	}
	cam := framing.Camera()
	switch {
	case b.Kind == "knife" && before.Kind == b.Kind:
		return sim.cut(&cam, before.Pixel, b.Pixel)
	case b.Kind == "knife":
		return nil
	}
	held := before.grip
	if held == nil { // A pointer that has missed takes the first thing that it comes to.
		held = sim.takeHold(&cam, b.Pixel)
	}
	if held != nil {
		held.target = pointAt(&cam, b.Pixel, held.depth)
	}
	sim.tool.grip = held
	return nil
}

// force returns an attractor that beats gravity, and crosses its own radius in a moment.
func (b *brush) force(config mote.Config) mote.Force {
	const peakShare = 0.385 // an attractor pulls hardest with this much of strength / softening²
	peak := 2.5*config.Gravity.Len() + 25*b.Radius
	attractor := &mote.Attractor{Center: b.center(), Strength: peak * b.Radius * b.Radius / peakShare, Softening: b.Radius}
	reach := 3 * b.Radius
	if b.Kind == "push" {
		attractor.Strength, reach = -attractor.Strength, b.Radius
	}
	if config.Dimensions == 3 {
		return mote.Force{Attractor: attractor, In: mote.Sphere{Center: b.center(), Radius: 2 * reach}} // depth is hard to judge
	}
	return mote.Force{Attractor: attractor, In: mote.Circle{Center: b.center(), Radius: reach}}
}

// sprayRate returns a rate at which balls seldom land on each other.
func (b *brush) sprayRate(world *mote.World) (float64, error) {
	const slowest, fastest, share = 0.1, 30, 0.02
	materials := world.Materials()
	at := slices.IndexFunc(materials, func(m mote.Material) bool { return m.Name == b.Material })
	if at < 0 {
		return 0, errors.New("there is no material to spray; add one under materials")
	}
	room := math.Pow(b.Radius/materials[at].Radius.Max, float64(world.Config().Dimensions))
	return min(max(share*room, slowest), fastest), nil
}

func (sim *simulation) spray() {
	t := &sim.tool
	if t.Kind != "spray" {
		return
	}
	flat := sim.world.Config().Dimensions == 2
	for t.unsprayed += t.rate; t.unsprayed >= 1; t.unsprayed-- {
		offset := inUnitBall(flat).Scale(t.Radius)
		// Outside the bounds, or at capacity, nothing comes out.
		_, _ = sim.world.AddParticle(mote.Particle{Material: t.Material, Position: t.center().Add(offset), Velocity: offset.Scale(3)})
	}
}

func inUnitBall(flat bool) mote.Vec {
	for {
		v := mote.Vec{X: 2*rand.Float64() - 1, Y: 2*rand.Float64() - 1}
		if !flat {
			v.Z = 2*rand.Float64() - 1
		}
		if v.Dot(v) <= 1 {
			return v
		}
	}
}
