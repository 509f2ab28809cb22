package session

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
)

// A grip is what the Grab tool holds: a point of a body, or a handful of balls. Before each step it gives them the
// velocity that leads to the pointer, and they keep that when it lets go, so they can be thrown.
type grip struct {
	body   mote.BodyHandle
	anchor mote.Vec // The point of the body, as its shapes were given.
	balls  []heldBall
	// The pointer leads it in the plane at this depth, which faces the eye.
	depth  float64
	target mote.Vec
	// strength is the most acceleration that it gives, so that it cannot force things through each other.
	strength float64
}

type heldBall struct {
	handle mote.ParticleHandle
	offset mote.Vec // From the pointer.
}

// pointAt returns the place under a pixel. In 3D it is at a depth.
func pointAt(cam *camera.Camera, pixel [2]float64, depth float64) mote.Vec {
	if cam.Distance > 0 {
		return mote.Vec(cam.Eye().AddScaled(cam.Ray(pixel[0], pixel[1]), depth))
	}
	across, up := pixel[0]-float64(cam.Width)/2, float64(cam.Height)/2-pixel[1]
	return mote.Vec(cam.Center.AddScaled(cam.Right, across/cam.Scale).AddScaled(cam.Up, up/cam.Scale))
}

// takeHold grips the body under a pixel, or else the balls near it. It returns nil if there are none.
func (sim *simulation) takeHold(cam *camera.Camera, pixel [2]float64) *grip {
	const gravities, reaches = 20, 100 // Its strength is so many times gravity, and so many half pictures a second, each second.
	g := &grip{strength: gravities*sim.world.Config().Gravity.Len() + reaches*cam.Reach()}
	if body, at, found := sim.bodyUnder(cam, pixel); found {
		move, _ := sim.world.BodyTransform(body)
		from := at.Sub(move.Origin)
		g.body = body
		g.anchor = mote.Vec{X: from.Dot(move.Axes[0]), Y: from.Dot(move.Axes[1]), Z: from.Dot(move.Axes[2])}
		_, _, g.depth, _ = cam.Project(fmath.Vec(at))
		return g
	}
	const reach = 20 // pixels
	materials := sim.world.Materials()
	isBall := func(b *mote.Batch, i int) bool { return materials[b.Material[i]].Kind == mote.Ball }
	nearest, err := sim.world.Particle(sim.particleNear(cam, pixel, reach, isBall))
	if err != nil {
		return nil
	}
	_, _, depth, scale := cam.Project(fmath.Vec(nearest.Position))
	g.depth = depth
	pointer := pointAt(cam, pixel, depth)
	for batch := range sim.world.Particles() {
		for i, id := range batch.ID {
			if at := mote.Vec(positionOf(&batch, i)); at.Sub(nearest.Position).Len() <= reach/scale && isBall(&batch, i) {
				g.balls = append(g.balls, heldBall{sim.world.ParticleHandle(id), at.Sub(pointer)})
			}
		}
	}
	return g
}

// change returns what must be added to the velocity of a point, for it to reach a goal in a moment.
func (g *grip) change(at, velocity, goal mote.Vec, step float64) mote.Vec {
	const moment = 0.05 // seconds
	way := goal.Sub(at)
	// From far off it comes no faster than it could stop from, or it would overshoot.
	rate := min(1/max(moment, 2*step), math.Sqrt(g.strength/way.Len()))
	change := way.Scale(rate).Sub(velocity)
	return change.Scale(min(g.strength*step/change.Len(), 1))
}

// lead acts for one step. Whatever has gone from the world, or cannot move so fast, is left alone.
func (g *grip) lead(world *mote.World, step float64) {
	for _, ball := range g.balls {
		if p, err := world.Particle(ball.handle); err == nil {
			_ = world.SetVelocity(ball.handle, p.Velocity.Add(g.change(p.Position, p.Velocity, g.target.Add(ball.offset), step)))
		}
	}
	state, err := world.BodyState(g.body)
	if err != nil {
		return
	}
	const steadying = 4 // The rate at which it stops swinging, each second.
	_ = world.SetBodyVelocity(g.body, state.Velocity, state.Spin.Scale(math.Exp(-steadying*step)))
	move, _ := world.BodyTransform(g.body)
	at := move.Apply(g.anchor)
	velocity := func() mote.Vec {
		now, _ := world.BodyState(g.body)
		return now.Velocity.Add(mote.Vec(fmath.Vec(now.Spin).Cross(fmath.Vec(at.Sub(now.Position)))))
	}
	// An impulse off the centre also turns the body, and so moves the point more than the mass alone would say.
	// A trial measures by how much, and the excess is taken back. A second round mends what the first put across.
	wanted := velocity().Add(g.change(at, velocity(), g.target, step))
	for range 2 {
		before := velocity()
		change := wanted.Sub(before)
		trial := change.Scale(state.Mass)
		if change.Dot(change) == 0 || world.ApplyBodyImpulse(g.body, trial, at) != nil {
			return
		}
		gain := max(velocity().Sub(before).Dot(change)/change.Dot(change), 1)
		_ = world.ApplyBodyImpulse(g.body, trial.Scale(1/gain-1), at)
	}
}

// cut parts the bonds that a move of the pointer has crossed.
func (sim *simulation) cut(cam *camera.Camera, from, to [2]float64) error {
	far := farthestPick * cam.Distance
	blade := []mote.Vec{pointAt(cam, from, far), pointAt(cam, to, far)}
	if cam.Distance > 0 {
		blade = append(blade, mote.Vec(cam.Eye()))
	}
	_, err := sim.world.CutBonds(blade...)
	return err
}
