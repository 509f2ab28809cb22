package main

import (
	"testing"

	"github.com/mote-engine/mote"
)

// Where to point, for a bomb to reach each thing.
var (
	atCistern = mote.Vec{X: 300, Y: 160}
	atHopper  = mote.Vec{X: 490, Y: 215}
	atPool    = mote.Vec{X: 260, Y: 250}
	// These are from the left side of their own chambers.
	overLava  = mote.Vec{X: 540, Y: 60}
	overFire  = mote.Vec{X: 630, Y: 100}
	intoPond  = mote.Vec{X: 290, Y: 220}
	atBridge  = mote.Vec{X: 200, Y: 290}
	underSand = mote.Vec{X: 670, Y: 100}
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
		if err := c.shoot(target.Add(mote.Vec{X: float64(c.chamber * width)})); err != nil {
			t.Fatal(err)
		}
		wait(t, c, 180)
	}
}

func wait(t *testing.T, c *cave, frames int) {
	for range frames {
		if err := c.advance(1.0 / 60); err != nil {
			t.Fatal(err)
		}
	}
}

func countRock(c *cave) (count int) {
	for row := range allCells.Dy() {
		for column := range allCells.Dx() {
			if c.isRock(column, row) {
				count++
			}
		}
	}
	return count
}

func TestAMissOnlyDigs(t *testing.T) {
	c := newCave(t)
	play(t, c, mote.Vec{X: 20, Y: 250})
	if rock := countRock(newCave(t)); countRock(c) >= rock {
		t.Errorf("all %d cells of rock stand", rock)
	}
	for _, f := range c.fires {
		if f.heat != fullHeat || len(c.gates) != 2 {
			t.Errorf("a fire has a heat of %d, and %d gates stand", f.heat, len(c.gates))
		}
	}
}

func TestItCanBeWon(t *testing.T) {
	c := newCave(t)
	if play(t, c, atHopper); c.burning() != 5 {
		t.Fatalf("the sand leaves %d fires; want 5", c.burning())
	}
	for c.burning() > 4 && c.shots < 6 {
		play(t, c, atPool)
	}
	play(t, c, atCistern)
	for chamber, target := range []mote.Vec{overFire, intoPond, underSand} {
		wait(t, c, 180)
		if c.chamber != chamber+1 {
			t.Fatalf("%d fires burn after %d bombs, and the player is in chamber %d", c.burning(), c.shots, c.chamber)
		}
		for burning, most := c.burning(), c.shots+3; c.burning() == burning && c.shots < most; {
			play(t, c, target)
		}
	}
	if !c.won() {
		t.Errorf("%d fires burn after %d bombs", c.burning(), c.shots)
	}
}

func TestWaterTurnsTheLavaToStone(t *testing.T) {
	c := newCave(t)
	c.goTo(1)
	play(t, c, overLava)
	stones, err := c.world.ParticlesIn(mote.Box{Max: mote.Vec{X: 2 * width, Y: height}}, "stone")
	if err != nil || len(stones) < 30 {
		t.Errorf("there are %d stones (%v)", len(stones), err)
	}
}

func TestWhatIsLeftAloneSleeps(t *testing.T) {
	c := newCave(t)
	resting, err := c.world.ParticlesIn(mote.Box{Max: mote.Vec{X: chambers * width, Y: height}}, "water", "lava", "sand")
	for c.world.Stats().Asleep < len(resting) && c.world.Time() < 40 {
		wait(t, c, 60)
	}
	if asleep := c.world.Stats().Asleep; err != nil || asleep != len(resting) {
		t.Errorf("%d of %d drops and grains sleep (%v)", asleep, len(resting), err)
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

// highestBodyIn returns the centre of the highest body whose centre is within some part of the cave's length.
func highestBodyIn(t *testing.T, c *cave, left, right float64) mote.Vec {
	highest := mote.Vec{Y: height}
	for body := range c.world.Bodies() {
		state, err := c.world.BodyState(body)
		if err != nil {
			t.Fatal(err)
		}
		if at := state.Position; at.X > left && at.X < right && at.Y < highest.Y {
			highest = at
		}
	}
	return highest
}

func TestTheBridgeCarriesItsCrateUntilItIsHit(t *testing.T) {
	c := newCave(t)
	c.goTo(2)
	wait(t, c, 180)
	if crate := highestBodyIn(t, c, 2180, 2280); crate.Y > 435 {
		t.Fatalf("the crate has sunk to %v", crate)
	}
	play(t, c, atBridge)
	if left := highestBodyIn(t, c, 2180, 2280); left.Y < 445 {
		t.Errorf("something still hangs at %v", left)
	}
}

func TestTheRaftFloatsWithItsCrate(t *testing.T) {
	c := newCave(t)
	wait(t, c, 300)
	body, err := c.world.FindBody("raft")
	raft, _ := c.world.BodyState(body)
	const aground = 486 // Its centre would be this low, if it lay on the bottom.
	if crate := highestBodyIn(t, c, 3060, 3360); err != nil || raft.Position.Y > aground-10 || crate.Y > raft.Position.Y-20 {
		t.Errorf("the raft is at %v, and its crate at %v (%v)", raft.Position, crate, err)
	}
}
