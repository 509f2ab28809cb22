// Package state makes the particles that contenders start from, and judges the ones they end with.
// It shares no code with mote, so that it cannot share a bug.
package state

// StepSeconds is the simulated length of one step, for every contender.
const StepSeconds = 1.0 / 60

// Vec is a point or a velocity. Its last number is 0 in two dimensions.
type Vec [3]float64

// Ball is one particle.
type Ball struct {
	Pos, Vel     Vec
	Radius, Mass float64
}

// Space is a box from the origin to Size.
type Space struct {
	Dimensions int
	Size       Vec
	Open       bool // the box has no walls
	Wraps      bool // what leaves by one face comes in by the opposite
	Sand       bool // the balls have weight and friction, and bounce little
}

// State is balls at one instant. Unless they are sand, they are elastic, frictionless and weightless.
type State struct {
	Space
	Balls []Ball
}

func (v Vec) squared() float64 { return v[0]*v[0] + v[1]*v[1] + v[2]*v[2] }

func (v Vec) minus(u Vec) Vec { return Vec{v[0] - u[0], v[1] - u[1], v[2] - u[2]} }
