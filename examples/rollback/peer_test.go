package main

import (
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
)

func TestThePeerAgreesAtEveryStepThoughItsGuessesAreWrong(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	random, wrongGuesses := rand.New(rand.NewPCG(1, 2)), 0
	var pointer mote.Vec
	for step := range 300 {
		if step%15 == 0 {
			pointer = mote.Vec{X: paneWidth * random.Float64(), Y: height * (0.5 + random.Float64()/2)}
		}
		if err := g.tick(pointer); err != nil {
			t.Fatal(err)
		}
		if g.host.world.Hash() != g.peer.world.Hash() {
			wrongGuesses++
		}
	}
	if g.agreed != 300-latency || g.disagreed != 0 || wrongGuesses < 200 {
		t.Errorf("%d hashes agree and %d do not, after %d wrong guesses", g.agreed, g.disagreed, wrongGuesses)
	}
}
