package main

import (
	"errors"
	"image"
	"slices"

	"github.com/mote-engine/mote"
)

// A cave is the rules of the game. It knows nothing of the screen or the pointer.
type cave struct {
	world    *mote.World
	ground   mote.ColliderHandle
	footings []mote.Box
	// unpainted is the cells that have changed since they were last drawn.
	unpainted image.Rectangle
	cannons   []mote.Vec // One in each chamber.
	gates     []gate
	fires     []fire
	shots     int
	chamber   int
	// leaveAt is when the player moves on from a chamber whose fires are out, or 0.
	leaveAt float64
}

type gate struct {
	box      mote.Box
	collider mote.ColliderHandle
}

type fire struct {
	box   mote.Box
	zone  mote.ZoneHandle
	flame mote.EffectHandle
	heat  int // the drops or grains that it takes to put it out
}

const (
	chambers     = 4 // Each is a screen wide.
	fullHeat     = 16
	bombRadius   = 6    // pixels, as in world.yaml
	barrelLength = 40   // pixels
	fastestShot  = 1200 // pixels a second
	blastRadius  = 90   // pixels
	blastSpeed   = 750  // pixels a second
	breakRadius  = 50   // pixels from a blast to a gate that it breaks
)

var scatter = mote.Launch{Speed: mote.Range{Min: 40, Max: 300}, Spin: mote.VecRange{Min: mote.Vec{Z: -8}, Max: mote.Vec{Z: 8}}}

// goTo mans the cannon of a chamber, or of the nearest that there is.
func (c *cave) goTo(chamber int) {
	c.chamber = min(max(chamber, 0), chambers-1)
	c.leaveAt = 0
}

// center returns the middle of the player's chamber.
func (c *cave) center() mote.Vec {
	return mote.Vec{X: (float64(c.chamber) + 0.5) * width, Y: height / 2}
}

func (f fire) chamber() int { return int(f.box.Min.X / width) }

// aim returns a bomb as it leaves the cannon. It is the faster, the farther off the pointer is.
func (c *cave) aim(pointer mote.Vec) mote.Particle {
	const speedPerPixel = 2.4
	cannon := c.cannons[c.chamber]
	way := pointer.Sub(cannon)
	way.Y = min(way.Y, -1) // not into the ground
	along := way.Unit()
	return mote.Particle{
		Material: "bomb",
		Position: cannon.Add(along.Scale(barrelLength)),
		Velocity: along.Scale(min(speedPerPixel*way.Len(), fastestShot)),
	}
}

func (c *cave) shoot(pointer mote.Vec) error {
	if !c.won() {
		c.shots++
	}
	_, err := c.world.AddParticle(c.aim(pointer))
	return err
}

// advance lets a frame's time pass, and acts on what happened in it.
func (c *cave) advance(seconds float64) error {
	if _, err := c.world.Advance(seconds); err != nil {
		return err
	}
	for _, death := range c.world.Deaths() {
		if death.Material == "bomb" {
			if err := c.explode(death.Position); err != nil {
				return err
			}
		}
	}
	for _, crossing := range c.world.Crossings() {
		for i := range c.fires {
			if f := &c.fires[i]; crossing.Entered && crossing.Zone == f.zone && f.heat > 0 {
				if err := c.cool(f, crossing.Position); err != nil {
					return err
				}
			}
		}
	}
	if next := slices.IndexFunc(c.fires, fire.burns); next >= 0 && c.leaveAt > 0 && c.world.Time() > c.leaveAt {
		c.goTo(c.fires[next].chamber())
	}
	return nil
}

func (f fire) burns() bool { return f.heat > 0 }

func (c *cave) explode(at mote.Vec) error {
	near, err := c.world.CollidersAt(at, breakRadius)
	if err != nil {
		return err
	}
	for i, g := range slices.Backward(c.gates) {
		if slices.Contains(near, g.collider) {
			c.gates = slices.Delete(c.gates, i, i+1)
			if err := c.shatter(g); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(c.dig(at), c.blastTimber(at)); err != nil {
		return err
	}
	if _, err := c.world.Spawn("blast", mote.Pose{Offset: at}); err != nil {
		return err
	}
	return c.world.ApplyRadialImpulse(mote.RadialImpulse{
		Center: at, Radius: blastRadius, Speed: blastSpeed, Sheltered: true, Materials: []mote.MaterialName{"water", "lava", "sand", "stone"},
	})
}

func (c *cave) shatter(g gate) error {
	return errors.Join(
		c.world.RemoveCollider(g.collider),
		c.world.Place(mote.Placement{Material: "splinter", Count: new(40), In: g.box, Launch: scatter}),
	)
}

// cool lets one drop or grain fall on a fire.
func (c *cave) cool(f *fire, at mote.Vec) error {
	if _, err := c.world.AddParticle(mote.Particle{Material: "steam", Position: at}); err != nil {
		return err
	}
	if f.heat--; f.heat > 0 {
		return nil
	}
	if !slices.ContainsFunc(c.fires, func(other fire) bool { return other.burns() && other.chamber() == c.chamber }) {
		const pause = 2.5 // seconds
		c.leaveAt = c.world.Time() + pause
	}
	if c.won() {
		if _, err := c.world.Spawn("confetti", mote.Pose{Offset: c.center()}); err != nil {
			return err
		}
	}
	return c.world.StopEffect(f.flame)
}

func (c *cave) burning() (count int) {
	for _, f := range c.fires {
		if f.heat > 0 {
			count++
		}
	}
	return count
}

func (c *cave) won() bool { return c.burning() == 0 }

// course returns where a bomb will be at each twentieth of a second, until it meets a wall.
func (c *cave) course(bomb mote.Particle) ([]mote.Vec, error) {
	const interval, longest = 0.05, 50
	gravity, points := c.world.Config().Gravity, []mote.Vec{bomb.Position}
	for n := 1; n < longest; n++ {
		t := interval * float64(n)
		next := bomb.Position.Add(bomb.Velocity.Scale(t)).Add(gravity.Scale(t * t / 2))
		hit, found, err := c.world.CastRay(mote.Ray{From: points[n-1], To: next, Radius: bombRadius, SkipParticles: true})
		if err != nil || found {
			return append(points, hit.Point), err
		}
		points = append(points, next)
	}
	return points, nil
}

// checkpoint returns a function that brings the cave back to this moment. The handles of now are then valid again.
func (c *cave) checkpoint() (restore func() error) {
	var snapshot mote.Snapshot
	c.world.Save(&snapshot)
	saved := c.clone()
	return func() error {
		*c = saved.clone()
		c.unpainted = allCells
		return c.world.Restore(&snapshot)
	}
}

// clone copies all that play changes, but for the world.
func (c *cave) clone() cave {
	copied := *c
	copied.gates = slices.Clone(c.gates)
	copied.fires = slices.Clone(c.fires)
	return copied
}
