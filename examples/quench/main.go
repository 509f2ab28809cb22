// Quench is a small game: put out three fires with as few bombs as you can.
//
// cave.go has the rules, level.go builds the world from a Tiled map, and the rest is Ebitengine.
package main

import (
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

const width, height = 960, 540

type game struct {
	cave     *cave
	renderer *ebitenmote.Renderer
	art      *art

	pointer, cursor mote.Vec
	course          []mote.Vec
	lastFrame       time.Time
	// restart puts the cave back as it was at first.
	restart func() error
}

func newGame() (g *game, err error) {
	g = &game{pointer: cannon.Add(mote.Vec{X: 150, Y: -110}), lastFrame: time.Now()}
	if g.cave, err = load(); err != nil {
		return nil, err
	}
	if g.renderer, err = ebitenmote.New(g.cave.world, ebitenmote.Options{}); err != nil {
		return nil, err
	}
	g.restart = g.cave.checkpoint()
	g.art, err = loadArt()
	return g, err
}

func (g *game) Update() (err error) {
	if g.readPointer() {
		if err := g.cave.shoot(g.pointer); err != nil {
			return err
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		if err := g.restart(); err != nil {
			return err
		}
	}
	now := time.Now()
	if err := g.cave.advance(now.Sub(g.lastFrame).Seconds()); err != nil {
		return err
	}
	g.lastFrame = now
	if g.course, err = g.cave.course(aim(g.pointer)); err != nil {
		return err
	}
	return g.renderer.Err()
}

// readPointer follows the mouse or a finger, and reports whether it has clicked, or lifted.
func (g *game) readPointer() (shoots bool) {
	if cursor := g.renderer.Unproject(ebiten.CursorPositionF()); cursor != g.cursor {
		g.pointer, g.cursor = cursor, cursor
	}
	for _, touch := range ebiten.AppendTouchIDs(nil) {
		g.pointer = g.renderer.Unproject(ebiten.TouchPositionF(touch))
	}
	return inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) || len(inpututil.AppendJustReleasedTouchIDs(nil)) > 0
}

func (*game) Layout(int, int) (int, int) { return width, height }

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetTPS(ebiten.SyncWithFPS) // one Update for each frame: Advance keeps the physics steady
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle("Quench")
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
