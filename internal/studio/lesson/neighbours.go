package lesson

import (
	"fmt"
	"math"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
)

// A gas is the same balls in two worlds, which differ only in how they find neighbours.
type gas struct {
	count       int
	brute, hash *mote.World
	cell        float64
}

type neighboursInput struct {
	Count int `json:"count"`
}

type neighboursFigure struct {
	X        []float32 `json:"x"`
	Y        []float32 `json:"y"`
	Touching []bool    `json:"touching"`
	Radius   float32   `json:"radius"`
	Size     xy        `json:"size"`
	Cell     float64   `json:"cell"`
	Brute    work      `json:"brute"`
	Hash     work      `json:"hash"`
	// Same tells whether the two worlds agree in every bit.
	Same bool `json:"same"`
}

// work is the cost of one step.
type work struct {
	Pairs   int     `json:"pairs"`
	Seconds float64 `json:"seconds"`
}

const (
	fewestBalls, mostBalls = 50, 10_000
	gasStep                = 1.0 / 60
	gasFraction            = 0.16 // of the box's area
)

var gasSize = xy{16, 10}

// neighbours takes both worlds one step further.
func (t *Lessons) neighbours(in neighboursInput) (f neighboursFigure, err error) {
	if in.Count < fewestBalls || in.Count > mostBalls {
		return f, fmt.Errorf("%d balls is out of range; use %d to %d", in.Count, fewestBalls, mostBalls)
	}
	if t.gas == nil || t.gas.count != in.Count {
		if t.gas, err = newGas(in.Count); err != nil {
			return f, err
		}
	}
	g := t.gas
	f = neighboursFigure{Size: gasSize, Cell: g.cell}
	for cost, world := range map[*work]*mote.World{&f.Brute: g.brute, &f.Hash: g.hash} {
		start := time.Now()
		if err := world.Step(); err != nil {
			return f, err
		}
		cost.Seconds = time.Since(start).Seconds()
	}
	for batch := range g.hash.Particles() {
		f.X, f.Y, f.Radius = batch.X, batch.Y, batch.Radius[0]
		for i := range batch.Len() {
			f.Touching = append(f.Touching, batch.Touching(i))
		}
		f.Hash.Pairs = pairsInNearbyCells(&batch, g.cell)
	}
	f.Brute.Pairs, f.Same = g.count*(g.count-1)/2, g.brute.Hash() == g.hash.Hash()
	return f, nil
}

func newGas(count int) (*gas, error) {
	radius := math.Sqrt(gasFraction * gasSize[0] * gasSize[1] / (math.Pi * float64(count)))
	box := mote.Box{Max: gasSize.vec()}
	fill := func(method mote.Broadphase) (*mote.World, error) {
		config := mote.Config{Step: gasStep, Broadphase: method, Bounds: &mote.Bounds{Max: box.Max}}
		world, err := newWorld(config, mote.Material{Radius: mote.Fixed(radius), Restitution: 1})
		if err != nil {
			return nil, err
		}
		return world, world.Place(mote.Placement{Material: it, In: box, Count: &count, Launch: mote.Launch{Speed: mote.Fixed(5 * radius)}})
	}
	g := &gas{count: count}
	var err error
	if g.brute, err = fill(mote.BroadphaseBrute); err != nil {
		return nil, err
	}
	if g.hash, err = fill(mote.BroadphaseHash); err != nil {
		return nil, err
	}
	for b := range g.hash.Particles() {
		balls := neighbor.Balls{Motion: kernel.Motion{Pos: [3][]float32{b.X, b.Y}, Vel: [3][]float32{b.VX, b.VY}}, Radius: b.Radius}
		g.cell = neighbor.NewSurvey(&balls, gasStep).Cell
	}
	return g, nil
}

// pairsInNearbyCells counts the pairs that share a cell, or lie in cells that touch.
func pairsInNearbyCells(b *mote.Batch, cell float64) int {
	columns, rows := int(gasSize[0]/cell)+3, int(gasSize[1]/cell)+3
	counts, pairs := make([]int, columns*rows), 0
	for i := range b.Len() {
		at := (int(float64(b.Y[i])/cell)+1)*columns + int(float64(b.X[i])/cell) + 1
		for _, row := range []int{at - columns, at, at + columns} {
			pairs += counts[row-1] + counts[row] + counts[row+1]
		}
		counts[at]++
	}
	return pairs
}
