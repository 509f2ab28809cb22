//go:build !child

package contender

import (
	"context"
	"errors"
	"fmt"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Cloth is mote running a square cloth of balls that begins level, with the default bonds. It needs no start.
type Cloth struct {
	Across  int
	Support ClothSupport
	Threads int
	Kernel  mote.Kernel
}

// ClothSupport is what holds a cloth up.
type ClothSupport int

// The supports.
const (
	ByEdge    ClothSupport = iota // one edge is pinned, and the cloth swings down
	ByCorners                     // the same, by two corners
	OnSphere                      // it falls on a sphere whose radius is a quarter of its side
)

// clothSpacing is the sand's mean diameter, and clothStretch the most that the bonds may stretch on average.
const clothSpacing, clothStretch = 0.05, 0.01

func (c Cloth) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Dimensions: 3, Gravity: mote.Vec{Y: -9.81}, Threads: c.Threads, Kernel: c.Kernel})
	if err != nil {
		return nil, err
	}
	side := clothSpacing * float64(c.Across)
	bond := &mote.Bond{}
	switch c.Support {
	case ByEdge:
		bond.Pins = []mote.Pin{{In: mote.Box{Min: mote.Vec{Y: -1}, Max: mote.Vec{X: side, Y: 1, Z: clothSpacing}}}}
	case ByCorners:
		bond.Pins = []mote.Pin{{At: mote.Vec{}}, {At: mote.Vec{X: side}}}
	case OnSphere:
		_, err = world.AddCollider(mote.Collider{Shape: mote.Sphere{Center: mote.Vec{X: side / 2, Y: -0.3 * side, Z: side / 2}, Radius: side / 4}})
	}
	bead, errBead := world.AddMaterial(mote.Material{Radius: mote.Fixed(clothSpacing / 2), Mass: mote.Fixed(1), Friction: 0.5})
	return world, errors.Join(err, errBead, world.Place(mote.Placement{Material: bead, In: mote.Box{Max: mote.Vec{X: side, Z: side}}, Bond: bond}))
}

// Run implements [Contender].
func (c Cloth) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	world, result, err := runOwn(ctx, env, c, span, "cloth", timeSteps)
	if err != nil {
		return Result{}, err
	}
	var mean, worst, count float64
	for bond := range world.Bonds() {
		a, _ := world.Particle(bond.A)
		b, _ := world.Particle(bond.B)
		stretch := a.Position.Sub(b.Position).Len()/bond.Length - 1
		mean += stretch
		worst = max(worst, stretch)
		count++
	}
	mean /= count
	if !(mean <= clothStretch) {
		return Result{}, fmt.Errorf("the cloth has stretched by %.3g%%", 100*mean)
	}
	result.About += fmt.Sprintf("; stretched by %.2g%% on average and %.2g%% at worst", 100*mean, 100*worst)
	return result, nil
}
