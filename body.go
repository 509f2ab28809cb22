package mote

import (
	"cmp"
	"image/color"
	"iter"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Body is a rigid solid that everything pushes: balls, liquids, other bodies and colliders.
// Its shapes are boxes and capsules; in 2D also circles and polygons, and in 3D spheres. They are given where it starts.
type Body struct {
	_ struct{}

	// Name identifies it to joints, pins and actions, and heads its columns in the statistics. No two bodies have the same.
	Name string `key:"name"`
	// Shape is its solid, if it has only one.
	Shape Shape `key:",inline"`
	// Shapes are its solids, if it has several. They may overlap, or lie apart.
	Shapes []Shape `key:"shapes"`
	// Mass is spread evenly over it.
	Mass float64 `key:"mass,positive" excludes:"density"`
	// Density is its mass for each unit of volume, or in 2D of area.
	Density float64 `key:"density,positive" default:"1000"`
	// Restitution is the share of its speed that it keeps in an impact, from 0 to 1. It combines as a material's does.
	Restitution float64 `key:"restitution" default:"0"`
	// Friction is Coulomb's coefficient. It combines as a material's does.
	Friction float64 `key:"friction" default:"0"`
	// Velocity is that of its centre of mass, at the start.
	Velocity Vec `key:"velocity"`
	// Spin is in radians per second about each axis, at the start. In 2D there is one number, about z.
	Spin Vec `key:"spin,axial"`
	// LockRotation keeps it from turning, as for a character.
	LockRotation bool `key:"lock_rotation" default:"false"`
	// GravityScale multiplies the world's gravity. Negative rises.
	GravityScale *float64 `key:"gravity_scale" default:"1"`
	// Drag is the rate, per second, at which it loses its velocity and its spin.
	Drag float64 `key:"drag" default:"0"`
	// Materials limits the particles that it meets to those of these. Others pass through it.
	Materials []MaterialName `key:"materials,oneOrList"`
	// OnHit is what happens to a particle as it hits.
	OnHit []Action `key:"on_hit,oneOrList"`
	// Color is the colour it is drawn in.
	Color *color.NRGBA `key:"color"`
	// Texture is a PNG, JPEG or GIF file to draw on it, tinted by the colour.
	Texture string `key:"texture"`
}

const (
	maxBodies = 100_000
	// maxBodyShapes and maxBodyCorners bound one body. Each of its convex parts is tried against each of a neighbour's.
	maxBodyShapes, maxBodyCorners = 256, 256
	defaultBodyDensity            = 1000
)

// AddBody adds a body. Particles inside it move out at the next step, as for a collider, and bodies that overlap it
// are eased apart. The materials that limit it must have been added.
func (w *World) AddBody(b Body) (BodyHandle, error) {
	if w.sim.Busy() {
		return BodyHandle{}, ErrStepping
	}
	check := w.checker()
	if w.sim.Bodies.Len() >= maxBodies {
		check.fail("", "is one too many; a world has at most %d bodies", maxBodies)
	}
	w.checkBodyName(check, b.Name, nil)
	compiled := w.compileBody(check, b)
	if check.err() == nil && !w.sim.Config.Space.Holds(compiled.P) {
		check.fail("", "has its centre of mass outside the bounds; move it inside")
	}
	if err := check.err(); err != nil {
		return BodyHandle{}, err
	}
	return BodyHandle{ref[Body]{w, w.sim.AddBody(compiled)}}, nil
}

// SetBody replaces a body, but keeps its motion and its joints. Give the shapes where they would have been
// when it was added: they take the move that it has made since. Velocity and Spin have no effect.
func (w *World) SetBody(h BodyHandle, b Body) error {
	old, err := findToChange(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	w.checkBodyName(check, b.Name, old)
	compiled := w.compileBody(check, b)
	if err := check.err(); err != nil {
		return err
	}
	w.sim.SetBody(old, compiled)
	return nil
}

// RemoveBody removes a body, and its joints. Particles that are stuck to it stay where they are.
func (w *World) RemoveBody(h BodyHandle) error {
	if _, err := findToChange(w, &w.sim.Bodies, h.ref); err != nil {
		return err
	}
	w.sim.RemoveBody(h.id)
	return nil
}

// Bodies yields every body, as it was given, in the order they were added. The loop may change the world.
// [World.BodyState] tells where each is now.
func (w *World) Bodies() iter.Seq2[BodyHandle, Body] {
	return func(yield func(BodyHandle, Body) bool) {
		var handles []BodyHandle
		var given []*Body
		for e := range w.sim.Bodies.All() {
			handles = append(handles, BodyHandle{ref[Body]{w, e.Ref}})
			given = append(given, givenBody(&e.Value))
		}
		for i, h := range handles {
			if !yield(h, given[i].clone()) {
				return
			}
		}
	}
}

// FindBody returns the body with a name, such as one that a scene gave it.
func (w *World) FindBody(name string) (BodyHandle, error) {
	h, err := findNamed[Body](w, &w.sim.Bodies, "body", name, func(b *sim.Body) string { return b.Name })
	return BodyHandle{h}, err
}

// Body returns a body as it was given, to read, or to change for [World.SetBody]; or [ErrGone].
func (w *World) Body(h BodyHandle) (Body, error) {
	b, err := find(w, &w.sim.Bodies, h.ref)
	if err != nil {
		return Body{}, err
	}
	return givenBody(b).clone(), nil
}

func givenBody(b *sim.Body) *Body { return b.Source.(*Body) }

func (b Body) clone() Body {
	b.Shape = cloneShape(b.Shape)
	b.Shapes = slices.Clone(b.Shapes)
	for i, shape := range b.Shapes {
		b.Shapes[i] = cloneShape(shape)
	}
	b.GravityScale = copied(b.GravityScale)
	b.Materials = slices.Clone(b.Materials)
	b.OnHit = cloneActions(b.OnHit)
	b.Color = copied(b.Color)
	return b
}

// checkBodyName complains of a name that a body has already, unless that is the one being replaced.
func (w *World) checkBodyName(check checker, name string, replaced *sim.Body) {
	for i := 0; i < len(w.sim.Bodies.Entries) && name != ""; i++ {
		if other := &w.sim.Bodies.Entries[i].Value; other.Name == name && other != replaced {
			check.fail("name", "%q is that of another body; give each its own", name)
		}
	}
}

func (w *World) compileBody(check checker, b Body) sim.Body {
	b = b.clone()
	check.between("restitution", b.Restitution, 0, 1)
	check.friction("friction", b.Friction)
	check.vec("velocity", b.Velocity)
	if check.axial("spin", b.Spin) && b.LockRotation && b.Spin != (Vec{}) {
		check.fail("spin", "cannot be given together with lock_rotation; keep one")
	}
	check.finite("gravity_scale", valueOr(b.GravityScale, 1))
	check.nonNegative("drag", b.Drag)
	compiled := sim.Body{
		Source: &b, Name: b.Name, GravityScale: valueOr(b.GravityScale, 1), OwnDrag: b.Drag, OnHit: compileActions(check, "on_hit", b.OnHit),
		Body: rigid.Body{
			Locked: b.LockRotation, Surface: collide.Surface{Restitution: b.Restitution, Friction: b.Friction}, Only: w.materialSet(check, b.Materials),
		},
	}
	compiled.Shapes, compiled.Shape = b.compileShapes(check)
	if compiled.Shape == nil {
		return compiled
	}
	compiled.Mass = b.compileMass(check, compiled.Shape.Volume)
	compiled.Motion = rigid.Motion{P: compiled.Shape.Center, V: b.Velocity.inner(), Spin: b.Spin.inner()}
	compiled.Q.W = 1
	for axis := range 3 {
		if period := w.sim.Config.Space.Period.Axis(axis); period > 0 && 4*compiled.Shape.Radius > period {
			check.fail("", "reaches %.4g from its centre of mass, but the bounds wrap every %v; make it at most a quarter of that", compiled.Shape.Radius, period)
			break
		}
	}
	return compiled
}

func (b *Body) compileMass(check checker, volume float64) float64 {
	switch {
	case b.Mass != 0 && b.Density != 0:
		check.fail("mass", "cannot be given together with density; keep one")
	case b.Mass != 0:
		check.mass("mass", b.Mass)
		return b.Mass
	case b.Density == 0 || check.positive("density", b.Density):
		mass := float64(cmp.Or(b.Density, defaultBodyDensity) * volume)
		check.mass("mass", mass)
		return mass
	}
	return 0
}

// compileShapes returns the body's shapes as they were given, and the solid that they make. That is nil if any is at fault.
func (b *Body) compileShapes(check checker) (shapes []*collide.Shape, solid *rigid.Shape) {
	own := check.separate()
	defer func() { check.include(own.err()) }()
	var parts []convex.Hull
	add := func(check checker, given Shape) {
		shape, hulls := compileBodyShape(check, given)
		shapes = append(shapes, &shape)
		parts = append(parts, hulls...)
	}
	switch {
	case b.Shape != nil && len(b.Shapes) > 0:
		own.fail("shapes", "cannot be given together with a single shape; move that into the list")
	case len(b.Shapes) > maxBodyShapes:
		own.fail("shapes", "has %d entries; give at most %d", len(b.Shapes), maxBodyShapes)
	case len(b.Shapes) == 0:
		add(own, b.Shape)
	default:
		for i, shape := range b.Shapes {
			add(own.under("shapes."+strconv.Itoa(i)), shape)
		}
	}
	if len(parts) > maxBodyShapes {
		own.fail("shapes", "make %d convex parts; a body has at most %d", len(parts), maxBodyShapes)
	}
	if own.err() != nil {
		return nil, nil
	}
	return shapes, rigid.NewShape(parts)
}

// compileBodyShape returns one shape of a body, and its convex parts.
func compileBodyShape(outer checker, given Shape) (shape collide.Shape, parts []convex.Hull) {
	check := outer.separate()
	defer func() { outer.include(check.err()) }()
	switch given.(type) {
	case Box, Capsule, Circle, Sphere, Polygon:
	case nil:
		check.fail("", "has no shape; give one, such as a box or a capsule")
		return shape, nil
	default:
		check.fail("", "has a shape that a body cannot have; use a box, a capsule, or %s", [...]string{2: "a circle or a polygon", 3: "a sphere"}[check.dims])
		return shape, nil
	}
	shape = compileShape(check, given)
	switch {
	case check.err() != nil:
	case shape.Hollow:
		check.fail("", "is hollow, which leaves it no mass; build its walls from several shapes")
	case len(shape.Points) > maxBodyCorners:
		check.fail("polygon", "has %d points; give a body at most %d", len(shape.Points), maxBodyCorners)
	case shape.Kind == collide.Polygon:
		for _, corners := range convex.Decompose(shape.Points) {
			parts = append(parts, convex.Hull{})
			parts[len(parts)-1].SetCorners(2, 0, corners...)
		}
		if len(parts) == 0 {
			check.fail("polygon", "has no area, or its sides cross; give the corners in order round it")
		}
	default:
		parts = make([]convex.Hull, 1)
		parts[0].SetSolid(&shape)
	}
	const thinnest = 1e-6 // Of its length.
	if len(parts) == 1 && !(parts[0].Width() > max(thinnest*shape.Bounds().Size().Len(), 1/maxMagnitude)) {
		check.fail("", "has no thickness, and so no mass; make it thicker")
	}
	return shape, parts
}
