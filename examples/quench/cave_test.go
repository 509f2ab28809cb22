package main

import (
	"testing"

	"github.com/mote-engine/mote"
)

// Where to point, for a bomb to reach each thing.
var (
	atCistern = mote.Vec{X: 300, Y: 160}
	atHopper  = mote.Vec{X: 490, Y: 215}
	atPool    = mote.Vec{X: 270, Y: 250}
)

func newCave(t *testing.T) *cave {
	c, err := load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// play shoots at some places, and lets three seconds pass after each.
func play(t *testing.T, c *cave, targets ...mote.Vec) {
	for _, target := range targets {
		err := c.shoot(target)
		for frame := 0; frame < 180 && err == nil; frame++ {
			err = c.advance(1.0 / 60)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMissChangesNothing(t *testing.T) {
	c := newCave(t)
	play(t, c, mote.Vec{X: 20, Y: 250})
	for _, f := range c.fires {
		if f.heat != fullHeat || len(c.gates) != 2 {
			t.Errorf("a fire has a heat of %d, and %d gates stand", f.heat, len(c.gates))
		}
	}
}

func TestItCanBeWon(t *testing.T) {
	c := newCave(t)
	if play(t, c, atHopper); c.burning() != 2 {
		t.Fatalf("the sand leaves %d fires; want 2", c.burning())
	}
	for c.burning() > 1 && c.shots < 6 {
		play(t, c, atPool)
	}
	if play(t, c, atCistern); !c.won() {
		t.Errorf("%d fires burn after %d bombs", c.burning(), c.shots)
	}
}

func TestARestartPlaysOutAlike(t *testing.T) {
	c := newCave(t)
	restart := c.checkpoint()
	play(t, c, atHopper, atCistern)
	hash, burning := c.world.Hash(), c.burning()
	if err := restart(); err != nil {
		t.Fatal(err)
	}
	if play(t, c, atHopper, atCistern); c.world.Hash() != hash || c.burning() != burning || c.shots != 2 || len(c.gates) != 0 {
		t.Errorf("the second game ends with the hash %x and %d fires; the first, with %x and %d", c.world.Hash(), c.burning(), hash, burning)
	}
}
