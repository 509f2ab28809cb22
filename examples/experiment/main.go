// Experiment measures the pressure of a gas of hard discs, without a display, and compares it with theory.
package main

import (
	"fmt"
	"log"
	"math"

	"github.com/mote-engine/mote"
)

const (
	discs  = 2000
	radius = 0.5
	// The gas forgets how it began, and is then watched. Its discs move about a diameter a second.
	settling, watching = 300, 1500 // steps
	step               = 0.1       // seconds
)

var fractions = []float64{0.05, 0.1, 0.2, 0.3, 0.4, 0.5}

// theory is P A / N k T by Henderson's equation of state, for discs that cover a fraction of the area. An ideal gas has 1.
func theory(fraction float64) float64 {
	return (1 + fraction*fraction/8) / ((1 - fraction) * (1 - fraction))
}

// measure finds P A / N k T by the virial theorem: P A is the kinetic energy, which is N k T in two
// dimensions, plus half of the impulse that impacts carry across a diameter in each second.
func measure(fraction float64) (float64, error) {
	world, err := newGas(fraction)
	if err != nil {
		return 0, err
	}
	var impulse float64
	for n := range settling + watching {
		if err := world.Step(); err != nil {
			return 0, err
		}
		if n >= settling {
			for _, hit := range world.Hits() {
				impulse += hit.Impulse
			}
		}
	}
	return 1 + radius*impulse/(watching*step)/world.Stats().KineticEnergy, nil
}

// newGas returns elastic discs in a box that wraps, so that there are no walls to allow for.
func newGas(fraction float64) (*mote.World, error) {
	side := math.Sqrt(discs * math.Pi * radius * radius / fraction)
	corner := mote.Vec{X: side, Y: side}
	world, err := mote.NewWorld(mote.Config{Step: step, Bounds: &mote.Bounds{Max: corner, Edge: []mote.Edge{mote.EdgeWrap}}})
	if err != nil {
		return nil, err
	}
	disc, err := world.AddMaterial(mote.Material{Radius: mote.Fixed(radius), Restitution: 1})
	if err != nil {
		return nil, err
	}
	return world, world.Place(mote.Placement{Material: disc, Count: new(discs), In: mote.Box{Max: corner}, Launch: mote.Launch{Speed: mote.Fixed(1)}})
}

func main() {
	fmt.Printf("P A / N k T of %d hard discs\n\narea fraction  measured  theory  difference\n", discs)
	for _, fraction := range fractions {
		got, err := measure(fraction)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%13.2f  %8.3f  %6.3f  %+9.2f%%\n", fraction, got, theory(fraction), 100*(got/theory(fraction)-1))
	}
}
