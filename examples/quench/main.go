// Quench is a small game: blast your way through a cave, and put out its fires with as few bombs as you can.
//
// cave.go, dig.go and timber.go have the rules, level.go builds the world from a Tiled map, and the rest is Ebitengine.
package main

import (
	"log"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
	"github.com/mote-engine/mote/render/view"
)

const width, height = 960, 540

type game struct {
	cave     *cave
	renderer *ebitenmote.Renderer
	art      *art

	pointer, cursor mote.Vec // On the screen.
	camera          float64  // Its place along the cave.
	course          []mote.Vec
	lastFrame       time.Time
	// restart puts the cave back as it was at first.
	restart func() error
}

func newGame() (g *game, err error) {
	g = &game{pointer: mote.Vec{X: 240, Y: 286}, lastFrame: time.Now()}
	if g.cave, err = load(); err != nil {
		return nil, err
	}
	if g.renderer, err = ebitenmote.New(g.cave.world, ebitenmote.Options{View: view.View{HideBounds: true}}); err != nil {
		return nil, err
	}
	g.renderer.Camera = &ebitenmote.Camera{Center: g.cave.center()}
	g.camera = g.cave.center().X
	g.restart = g.cave.checkpoint()
	g.art, err = loadArt(g.renderer)
	return g, err
}

func (g *game) Update() (err error) {
	if g.readPointer() {
		if err := g.cave.shoot(g.target()); err != nil {
			return err
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		if err := g.restart(); err != nil {
			return err
		}
	}
	for key, way := range ways {
		if inpututil.IsKeyJustPressed(key) {
			g.cave.goTo(g.cave.chamber + way)
		}
	}
	now := time.Now()
	seconds := now.Sub(g.lastFrame).Seconds()
	g.scroll(seconds)
	if err := g.cave.advance(seconds); err != nil {
		return err
	}
	g.lastFrame = now
	if g.course, err = g.cave.course(g.cave.aim(g.target())); err != nil {
		return err
	}
	return g.renderer.Err()
}

var ways = map[ebiten.Key]int{ebiten.KeyA: -1, ebiten.KeyArrowLeft: -1, ebiten.KeyD: 1, ebiten.KeyArrowRight: 1}

// scroll glides the camera toward the player's chamber. It shows whole pixels, so that the tiles stay sharp.
func (g *game) scroll(seconds float64) {
	const rate = 5 // of approach, per second
	to := g.cave.center().X
	g.camera = to + (g.camera-to)*math.Exp(-rate*seconds)
	g.renderer.Camera.Center.X = math.Round(g.camera)
}

// target returns the place in the cave that the player points at.
func (g *game) target() mote.Vec { return g.renderer.Unproject(g.pointer.X, g.pointer.Y) }

// readPointer follows the mouse or a finger, and reports whether it has clicked, or lifted.
func (g *game) readPointer() (shoots bool) {
	if cursor := vec(ebiten.CursorPositionF()); cursor != g.cursor {
		g.pointer, g.cursor = cursor, cursor
	}
	for _, touch := range ebiten.AppendTouchIDs(nil) {
		g.pointer = vec(ebiten.TouchPositionF(touch))
	}
	return inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) || len(inpututil.AppendJustReleasedTouchIDs(nil)) > 0
}

func vec(x, y float64) mote.Vec { return mote.Vec{X: x, Y: y} }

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
