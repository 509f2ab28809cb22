// Rollback shows the heart of rollback networking. The left table hears the pointer at once. The right one hears
// it late, so every step it restores a snapshot and plays forward again. Their hashes show that they never drift apart.
package main

import (
	"fmt"
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

const (
	paneWidth, height = 400, 450
	latency           = 8  // steps
	paddleSpeed       = 12 // pixels a step
)

// home is where table.yaml puts the paddle.
var home = mote.Vec{X: 200, Y: 120}

// A packet is an input on its way to the peer, with the hash that it led to.
type packet struct {
	input input
	hash  uint64
}

type game struct {
	host      *table
	peer      *peer
	renderers [2]*ebitenmote.Renderer

	input             input
	network           []packet
	agreed, disagreed int
}

func newGame() (g *game, err error) {
	g = &game{}
	if g.host, err = newTable(); err != nil {
		return nil, err
	}
	if g.peer, err = newPeer(); err != nil {
		return nil, err
	}
	for i, world := range []*mote.World{g.host.world, g.peer.world} {
		if g.renderers[i], err = ebitenmote.New(world, ebitenmote.Options{}); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *game) Update() error {
	return g.tick(g.renderers[0].Unproject(ebiten.CursorPositionF()))
}

func (g *game) tick(pointer mote.Vec) error {
	pointer = mote.Vec{X: min(max(pointer.X, 50), 350), Y: min(max(pointer.Y, 90), 350)}
	way := pointer.Sub(home).Sub(g.input)
	g.input = g.input.Add(way.Scale(paddleSpeed / max(way.Len(), paddleSpeed)))
	if err := g.host.play(g.input); err != nil {
		return err
	}
	g.network = append(g.network, packet{g.input, g.host.world.Hash()})
	if len(g.network) <= latency {
		return nil
	}
	arrived := g.network[0]
	g.network = g.network[1:]
	hash, err := g.peer.receive(arrived.input, latency)
	if hash == arrived.hash {
		g.agreed++
	} else {
		g.disagreed++
	}
	return err
}

func (g *game) Draw(screen *ebiten.Image) {
	for i, renderer := range g.renderers {
		pane := screen.SubImage(image.Rect(i*paneWidth, 0, (i+1)*paneWidth, height)).(*ebiten.Image)
		renderer.DrawScenery(pane)
		renderer.Draw(pane)
	}
	ebitenutil.DebugPrintAt(screen, "HERE: stir the marbles with the pointer.", 10, 20)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("FAR AWAY: hears %d steps late, guesses, and rolls back.", latency), paneWidth+10, 20)
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("Hashes that agree: %d. That differ: %d.", g.agreed, g.disagreed), paneWidth+10, 414)
}

func (*game) Layout(int, int) (int, int) { return 2 * paneWidth, height }

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(2*paneWidth, height)
	ebiten.SetWindowTitle("Rollback")
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
