package main

import (
	"image/color"

	"github.com/mote-engine/mote"
)

// The crates, the raft and the bridge are rigid bodies. Wood is lighter than water, so they float.
const woodDensity, woodFriction = 400, 0.6

var plankColor = &color.NRGBA{0xc4, 0x84, 0x42, 0xff}

func (c *cave) addCrate(shape mote.Shape) error {
	_, err := c.world.AddBody(mote.Body{Shape: shape, Density: woodDensity, Friction: woodFriction, Texture: "crate.png"})
	return err
}

// addRaft lashes a row of logs under a deck, within a box.
func (c *cave) addRaft(shape mote.Shape) error {
	box, ok := shape.(mote.Box)
	if !ok {
		return errNotABox
	}
	const deck = 6 // pixels thick
	raft := mote.Body{Name: "raft", Density: woodDensity, Friction: woodFriction, Color: plankColor}
	radius := (box.Max.Y - box.Min.Y - deck/2) / 2
	for x := box.Min.X + radius; x+radius <= box.Max.X; x += 2 * radius {
		raft.Shapes = append(raft.Shapes, mote.Circle{Center: vec(x, box.Max.Y-radius), Radius: radius})
	}
	raft.Shapes = append(raft.Shapes, mote.Box{Min: box.Min, Max: vec(box.Max.X, box.Min.Y+deck)})
	_, err := c.world.AddBody(raft)
	return err
}

// addBridge hangs hinged planks between the top corners of a box. They sag to its bottom.
func (c *cave) addBridge(shape mote.Shape) error {
	box, ok := shape.(mote.Box)
	if !ok {
		return errNotABox
	}
	const planks, thickness = 10, 8
	size := box.Max.Sub(box.Min)
	pin := func(i int) mote.Vec {
		along := float64(i) / planks
		return box.Min.Add(vec(size.X*along, size.Y*4*along*(1-along)))
	}
	var joined []mote.BodyHandle // A joint with one body holds it to the world.
	for i := range planks + 1 {
		joined = joined[max(len(joined)-1, 0):]
		if i < planks {
			plank, err := c.world.AddBody(mote.Body{
				Shape: mote.Capsule{From: pin(i), To: pin(i + 1), Radius: thickness / 2}, Density: 2 * woodDensity, Friction: woodFriction, Drag: 1, Color: plankColor,
			})
			if err != nil {
				return err
			}
			joined = append(joined, plank)
		}
		if _, err := c.world.AddJoint(mote.Joint{Handles: joined, Hinge: &mote.Hinge{At: pin(i)}}); err != nil {
			return err
		}
	}
	return nil
}

// blastTimber knocks out the pins near a blast, and throws the bodies round it.
func (c *cave) blastTimber(at mote.Vec) error {
	for joint := range c.world.Joints() {
		pin, err := c.world.JointState(joint)
		if err == nil && pin.To.Sub(at).Len() < craterRadius {
			err = c.world.RemoveJoint(joint)
		}
		if err != nil {
			return err
		}
	}
	near, err := c.world.BodiesAt(at, blastRadius)
	if err != nil {
		return err
	}
	for _, body := range near {
		state, err := c.world.BodyState(body)
		if err != nil {
			return err
		}
		away := state.Position.Sub(at)
		speed := blastSpeed / 2 * max(1-away.Len()/blastRadius, 0.2)
		if err := c.world.ApplyBodyImpulse(body, away.Unit().Scale(speed*state.Mass), state.Position); err != nil {
			return err
		}
	}
	return nil
}
