//go:build !child

package contender

import (
	"context"
	"errors"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Pyramid is mote running a pyramid of boxes, which it is not let put to sleep. It needs no start.
type Pyramid struct{ state.Pyramid }

func (p Pyramid) newWorld() (*mote.World, error) {
	start := p.Start()
	world, err := newWorld(mote.Config{Gravity: mote.Vec{Y: -state.Gravity}, Bounds: &mote.Bounds{Max: vec(start.Size)}})
	if err != nil {
		return nil, err
	}
	// Nothing sleeps under a force that is written in Go.
	_, err = world.AddForce(mote.Force{Func: func(float64, *mote.Batch, []float32, []float32, []float32) {}})
	for _, b := range start.Balls {
		_, failed := world.AddBody(mote.Body{Shape: boxRound(b.Pos, 2*b.Radius, 2*b.Radius), Mass: b.Mass, Friction: state.SandFriction})
		err = errors.Join(err, failed)
	}
	return world, err
}

// Run implements [Contender].
func (p Pyramid) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	world, result, err := runOwn(ctx, env, p, span, "pyramid", timeSteps)
	if err != nil {
		return Result{}, err
	}
	boxes, asleep := bodiesOf(world)
	if asleep {
		return Result{}, errors.New("the pyramid has fallen asleep")
	}
	result.Alive, result.Drift = len(boxes), p.Drift(boxes)
	return result, nil
}

// Box2DPyramid is Box2D running the same.
type Box2DPyramid struct {
	state.Pyramid
	Box2D Box2D
}

// Run implements [Contender].
func (p Box2DPyramid) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	p.Box2D.Boxes = true
	result, err := p.Box2D.Run(ctx, env, p.Start(), span)
	if err != nil {
		return Result{}, err
	}
	result.Alive, result.Drift = len(result.Final), p.Drift(result.Final)
	result.Final = nil
	return result, nil
}

// Crates is mote running crates that fall on a pond. It needs no start.
type Crates struct{ state.Pond }

func (c Crates) newWorld() (*mote.World, error) {
	const waterDensity = 1000
	world, err := newWorld(mote.Config{Gravity: mote.Vec{Y: -state.Gravity}, Bounds: &mote.Bounds{Max: vec(c.Size())}})
	if err != nil {
		return nil, err
	}
	water, err := world.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(c.Spacing() / 2)})
	for _, center := range c.CrateCenters() {
		_, failed := world.AddBody(mote.Body{Shape: boxRound(center, state.CrateWidth, state.CrateHeight), Density: state.CrateDensity * waterDensity})
		err = errors.Join(err, failed)
	}
	for _, drop := range c.Start() {
		_, failed := world.AddParticle(mote.Particle{Material: water, Position: vec(drop.Pos)})
		err = errors.Join(err, failed)
	}
	return world, err
}

// Run implements [Contender].
func (c Crates) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	world, result, err := runOwn(ctx, env, c, span, "pond", timeSteps)
	if err != nil {
		return Result{}, err
	}
	crates, _ := bodiesOf(world)
	result.Drift = c.Drift(crates)
	return result, nil
}

// LiquidFunCrates is LiquidFun running the same.
type LiquidFunCrates struct {
	state.Pond
	Iterations int
}

// Run implements [Contender].
func (l LiquidFunCrates) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	tank := liquidFunTank{size: l.Size(), spacing: l.Spacing(), drops: l.Start(), crates: l.CrateCenters(), iterations: l.Iterations}
	result, final, err := tank.run(ctx, env, span)
	if err == nil {
		result.Alive, result.Drift = len(tank.drops), l.Drift(final[len(tank.drops):])
	}
	return result, err
}

func boxRound(center state.Vec, width, height float64) mote.Box {
	half := mote.Vec{X: width / 2, Y: height / 2}
	return mote.Box{Min: vec(center).Sub(half), Max: vec(center).Add(half)}
}

// bodiesOf returns where a world's bodies are, and whether any sleeps.
func bodiesOf(world *mote.World) (centers []state.Ball, asleep bool) {
	for h := range world.Bodies() {
		s, _ := world.BodyState(h)
		centers = append(centers, state.Ball{Pos: state.Vec{s.Position.X, s.Position.Y}})
		asleep = asleep || s.Asleep
	}
	return centers, asleep
}
