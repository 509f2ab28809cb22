package sim

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// SavedBody is what has changed about a body since it was given.
type SavedBody struct {
	rigid.Progress
	Asleep bool     `key:"asleep"`
	Peak   float64  `key:"peak"`
	Zones  []uint64 `key:"zones"`
}

// Save returns what has changed about the body.
func (b *Body) Save() SavedBody { return SavedBody{b.Progress, b.Asleep, b.peak, b.zones} }

// mostLoad is far above any force that values within their limits can make.
const mostLoad = 1e100

// LoadBody undoes Save, for a body that has just been compiled.
func (w *World) LoadBody(b *Body, serial uint64, saved *SavedBody) error {
	b.Serial = serial
	b.Progress = saved.Progress
	b.before = b.Motion
	b.Asleep = saved.Asleep
	b.peak = saved.Peak
	b.zones = saved.Zones
	if b.Locked && b.Spin != (fmath.Vec{}) {
		return problemf("spin", "cannot be given together with lock_rotation")
	}
	return cmp.Or(
		checkRange("serial", float64(serial), 1, mostBodySerial),
		w.checkVector("position", b.P, 1),
		w.checkVector("velocity", b.V, 1),
		w.checkRotation("rotation", b.Q),
		w.checkAxial("spin", b.Spin, fmath.Limit),
		w.checkAxial("turned", b.Turned, mostLoad),
		w.checkVector("support", b.Support, mostLoad/fmath.Limit),
		w.checkAxial("support_torque", b.SupportTorque, mostLoad),
		checkNumber("buoyancy", b.Buoyancy.Sum()),
		checkRange("substep", b.Substep, 0, w.Config.Step),
		checkRange("pressing", b.Pressing, 0, mostLoad),
		checkRange("peak", b.peak, 0, mostLoad),
	)
}

// mostBodySerial keeps the keys of the bodies' walls within 64 bits.
const mostBodySerial = 1 << 39

// checkAxial refuses a turn that is more than some limit, or that is not about z in 2D.
func (w *World) checkAxial(key string, v fmath.Vec, most float64) error {
	tilt := most * float64(w.Config.Dims-2)
	return cmp.Or(checkRange(key, v.X, -tilt, tilt), checkRange(key, v.Y, -tilt, tilt), checkRange(key, v.Z, -most, most))
}

func (w *World) checkRotation(key string, q pose.Quaternion) error {
	const rounding = 1e-9
	return cmp.Or(checkRange(key, q.Len(), 1-rounding, 1+rounding), w.checkAxial(key, q.V, 1+rounding))
}

// SavedJoint is where a joint holds its bodies, and what has changed about it.
type SavedJoint struct {
	rigid.Attachment
	Position float64   `key:"position"`
	Reaction fmath.Vec `key:"reaction"`
	Loads    []float64 `key:"loads,skippable"`
}

// Save returns the joint's attachment, and what has changed about it.
func (j *Joint) Save() SavedJoint {
	return SavedJoint{j.Attachment, j.Position, j.Reaction, slices.Clone(j.Loads[:])}
}

// LoadJoint undoes Save, for a joint that has just been compiled.
func (w *World) LoadJoint(j *Joint, saved *SavedJoint) error {
	j.Attachment = saved.Attachment
	j.Position = saved.Position
	j.Reaction = saved.Reaction
	copy(j.Loads[:], saved.Loads)
	if base, body := w.BodiesOf(&j.Attachment); body == nil || base == nil && j.A != 0 || j.A == j.B {
		return errors.New("one of its bodies is missing")
	}
	const farthest = 4
	err := cmp.Or(
		w.checkVector("anchor_a", j.AnchorA, farthest),
		w.checkVector("anchor_b", j.AnchorB, farthest),
		checkRange("axis", j.Axis.Len(), 0.999, 1.001),
		w.checkRotation("rest", j.Rest),
		checkRange("length", j.Length, 0, farthest*fmath.Limit),
		checkRange("position", j.Position, -mostLoad, mostLoad),
		checkNumber("reaction", j.Reaction.Sum()),
	)
	for _, load := range j.Loads {
		err = cmp.Or(err, checkRange("loads", load, -mostLoad, mostLoad))
	}
	return err
}

// savedBodyContacts is the rigid solver's warm start, as columns.
type savedBodyContacts struct {
	// Keys has three values for each point: its body, the other side, and whether that is a wall with the two parts.
	Keys []uint64 `key:"keys"`
	// Values has seven: its arm, its normal force, and its friction.
	Values []float64 `key:"values"`
}

func saveBodyContacts(cache []rigid.Cached) (saved savedBodyContacts) {
	for i := range cache {
		c := &cache[i]
		parts := uint64(c.Part)<<32 | uint64(c.OtherPart)<<1
		if c.Wall {
			parts |= 1
		}
		saved.Keys = append(saved.Keys, c.Body, c.Other, parts)
		saved.Values = append(saved.Values, c.Arm.X, c.Arm.Y, c.Arm.Z, c.Force, c.Friction.X, c.Friction.Y, c.Friction.Z)
	}
	return saved
}

func (saved *savedBodyContacts) load(dims int) (cache []rigid.Cached, err error) {
	keys, values := saved.Keys, saved.Values
	if len(keys)%3 != 0 || len(keys)/3*7 != len(values) {
		return nil, errors.New("its columns differ in length")
	}
	if slices.ContainsFunc(values, func(x float64) bool { return !(math.Abs(x) <= mostLoad) }) {
		return nil, particles.ImpossibleValue("values")
	}
	for ; len(keys) > 0; keys, values = keys[3:], values[7:] {
		c := rigid.Cached{
			Body: keys[0], Key: rigid.Key{Other: keys[1], Wall: keys[2]&1 != 0, Part: int32(keys[2] >> 32), OtherPart: int32(uint32(keys[2]) >> 1)},
			Arm: fmath.Vec{X: values[0], Y: values[1], Z: values[2]}, Force: values[3], Friction: fmath.Vec{X: values[4], Y: values[5], Z: values[6]},
		}
		if c.Force < 0 || dims == 2 && c.Friction.Z != 0 {
			return nil, particles.ImpossibleValue("values")
		}
		cache = append(cache, c)
	}
	return cache, nil
}

// checkSleepingBodies refuses a file unless each sleeping body is in an island.
func (w *World) checkSleepingBodies() error {
	listed := map[uint64]bool{}
	for _, each := range w.islands {
		for _, serial := range each.bodies {
			listed[serial] = true
		}
	}
	for b := range w.Bodies.values() {
		if b.Asleep != listed[b.Serial] {
			return errors.New("islands: they do not hold just the bodies that sleep")
		}
	}
	return nil
}
