package mote

import (
	"iter"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// Bond joins balls. On a [Placement] it joins each to its neighbours in the lattice, which makes a rope along a line,
// a cloth in a flat box in 3D, and a soft body in an area or a volume. [World.SetBond] joins any two.
//
// A bond ends with either of its balls. A bonded ball does not spin.
type Bond struct {
	_ struct{}

	// Stiffness is one bond's force for each unit of stretch. Without it, a bond does not stretch.
	Stiffness float64 `key:"stiffness,positive"`
	// Damping is the damping ratio of a bond that has a stiffness. Below 1, it also lets waves run longer in a taut rope or cloth.
	Damping *float64 `key:"damping" default:"1"`
	// Bending is from 0, a chain or a silk, to 1, a rod or a card.
	Bending float64 `key:"bending" default:"0"`
	// Strength is the tension that breaks a bond. Without it, none does.
	Strength float64 `key:"strength,positive"`
	// Pins hold some of the balls.
	Pins []Pin `key:"pins"`

	// Length is the distance at which [World.SetBond] holds two balls. Given as 0, it is the one that the bond has already,
	// or else the balls' present distance.
	Length float64
}

// maxDamping is far beyond any use.
const maxDamping = 1000

// compile returns a bond's stiffness, damping and strength.
func (b *Bond) compile(check checker) bond.Bond {
	if b.Stiffness != 0 {
		check.positive("stiffness", b.Stiffness)
	}
	if b.Strength != 0 {
		check.positive("strength", b.Strength)
	}
	damping := valueOr(b.Damping, 1)
	check.between("damping", damping, 0, maxDamping)
	check.fraction("bending", &b.Bending)
	return bond.Bond{Stiffness: float32(b.Stiffness), Strength: float32(b.Strength), Damping: float32(damping)}
}

// SetBond bonds two balls, or changes the bond that they have. It takes no Bending and no Pins.
func (w *World) SetBond(a, b ParticleHandle, given Bond) error {
	first, second, err := w.locatePair(a, b)
	if err != nil {
		return err
	}
	check := w.checker()
	made := given.compile(check)
	w.checkBall(check, "a", first)
	w.checkBall(check, "b", second)
	if a == b {
		check.fail("b", "is the same ball as a; give two")
	}
	if given.Bending != 0 || len(given.Pins) > 0 {
		check.fail("", "bending and pins apply to a placement only; leave them out, and pin a ball with PinParticle")
	}
	made.Kind, made.A, made.B = bond.Single, a.ID(), b.ID()
	made.Length = float32(w.sim.Distance(first, second))
	if old := w.sim.FindBond(a.ID(), b.ID()); old != nil {
		made.Kind, made.A, made.B = old.Kind, old.A, old.B
		made.Length, made.Bend, made.Tension = old.Length, old.Bend, old.Tension
	} else {
		w.checkBondRoom(check, 1)
	}
	if given.Length != 0 && check.positive("length", given.Length) {
		made.Length = float32(given.Length)
	} else if made.Length == 0 && given.Length == 0 && a != b {
		check.fail("length", "is needed for two balls at one point; give one, or move them apart")
	}
	if err := check.err(); err != nil {
		return err
	}
	w.sim.SetBond(&made)
	return nil
}

func (w *World) locatePair(a, b ParticleHandle) (first, second sim.Location, err error) {
	if first, err = w.locateToChange(a); err == nil {
		second, err = w.locateToChange(b)
	}
	return first, second, err
}

func (w *World) checkBall(check checker, key string, at sim.Location) {
	if m := &w.sim.Materials[at.Store.Material[at.Row]]; m.Kind != sim.Ball {
		check.fail(key, "is of %q, which is not of kind ball; only balls can be bonded or pinned", m.Name)
	}
}

// checkBondRoom reports whether the world can hold some more bonds, and complains if not.
func (w *World) checkBondRoom(check checker, more int) bool {
	if len(w.sim.Bonds.Bonds)+more > bond.Most {
		w.sim.UpdateBonds() // Some may have ended.
	}
	fits := len(w.sim.Bonds.Bonds)+more <= bond.Most
	if !fits {
		check.fail("", "would pass the limit of %d bonds in a world; use fewer or larger balls", bond.Most)
	}
	return fits
}

// RemoveBond parts two balls, or returns [ErrGone] if they have no bond. It makes no [Break].
func (w *World) RemoveBond(a, b ParticleHandle) error {
	if _, _, err := w.locatePair(a, b); err != nil {
		return err
	}
	if w.sim.FindBond(a.ID(), b.ID()) == nil {
		return ErrGone
	}
	w.sim.SetBond(&bond.Bond{Kind: bond.Gone, A: a.ID(), B: b.ID()})
	return nil
}

// BondState is a bond as it is now.
type BondState struct {
	_ struct{}

	// A and B are its balls.
	A, B ParticleHandle
	// Length, Stiffness, Damping and Strength are as in [Bond].
	Length, Stiffness, Damping, Strength float64
	// Tension is its mean pull over the last step. It is negative for a push.
	Tension float64
}

// Bonds yields every bond, in the order that they were made. The loop may change the world, and still sees the bonds as they were.
func (w *World) Bonds() iter.Seq[BondState] {
	return func(yield func(BondState) bool) {
		w.sim.UpdateBonds()
		var list bond.List
		list.CopyFrom(&w.sim.Bonds)
		for i := range list.Bonds {
			if b := &list.Bonds[i]; b.Visible() && !yield(w.bondState(b)) {
				return
			}
		}
	}
}

// BondBetween returns the bond between two balls, or [ErrGone]. It takes constant time on average.
func (w *World) BondBetween(a, b ParticleHandle) (BondState, error) {
	_, errA := w.locate(a)
	_, errB := w.locate(b)
	found := w.sim.FindBond(a.ID(), b.ID())
	if errA != nil || errB != nil || found == nil {
		return BondState{}, ErrGone
	}
	return w.bondState(found), nil
}

func (w *World) bondState(b *bond.Bond) BondState {
	return BondState{
		A: w.ParticleHandle(b.A), B: w.ParticleHandle(b.B), Length: float64(b.Length),
		Stiffness: float64(b.Stiffness), Damping: float64(b.Damping), Strength: float64(b.Strength), Tension: float64(b.Tension),
	}
}

// CutBonds removes the bonds that cross a blade, and returns how many. In 2D the blade is two points, the ends of a segment.
// In 3D it is three, the corners of a triangle: a camera, say, and two points far beyond a stroke of the pointer. It makes no [Break].
func (w *World) CutBonds(blade ...Vec) (int, error) {
	if w.sim.Busy() {
		return 0, ErrStepping
	}
	check := w.checker()
	if len(blade) != check.dims {
		check.fail("blade", "has %d points in a world of %d dimensions; give %[2]d", len(blade), check.dims)
	}
	for _, p := range blade {
		check.vec("blade", p)
	}
	if err := check.err(); err != nil {
		return 0, err
	}
	// A segment is a triangle that stands upright on it.
	corner := blade[0].inner()
	u, v := blade[1].inner().Sub(corner), fmath.Vec{Z: 1}
	if len(blade) == 3 {
		v = blade[2].inner().Sub(corner)
	}
	return w.sim.CutBonds(func(from, span fmath.Vec) bool { return crossesTriangle(from.Sub(corner), span, u, v) }), nil
}

// crossesTriangle reports whether from + t × span is a × u + b × v, for a t from 0 to 1 and a point of the triangle. It is Cramer's rule.
func crossesTriangle(from, span, u, v fmath.Vec) bool {
	normal := u.Cross(v)
	determinant := span.Dot(normal)
	if determinant == 0 {
		return false
	}
	t := -from.Dot(normal) / determinant
	a := span.Dot(from.Cross(v)) / determinant
	b := span.Dot(u.Cross(from)) / determinant
	return t >= 0 && t <= 1 && a >= 0 && b >= 0 && a+b <= 1
}

// Break is the end of a bond or a joint whose load passed its strength.
type Break struct {
	_ struct{}

	// Time is in seconds since the world began.
	Time float64
	// A and B are the balls that the bond joined.
	A, B ParticleHandle
	// Joint is the joint, if it was one. It is gone, but equals the handles that you kept.
	Joint JointHandle
	// Point is where it was, at the end of that step.
	Point Vec
}

// Breaks returns the breaks of every step of the last [World.Step] or [World.Advance], in order of time.
// The slice is valid until the next Step or Advance.
func (w *World) Breaks() []Break {
	v := &w.events
	for _, b := range w.sim.Events.Breaks[len(v.breaks):] {
		broken := Break{Time: b.Time, Point: Vec(b.Point)}
		if b.Joint == (sim.Ref{}) {
			broken.A, broken.B = w.ParticleHandle(b.A), w.ParticleHandle(b.B)
		} else {
			broken.Joint = JointHandle{ref[Joint]{w, b.Joint}}
		}
		v.breaks = append(v.breaks, broken)
	}
	return v.breaks
}
