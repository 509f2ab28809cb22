// Pointer plays an effect from a Particle Designer file, and moves it with the pointer.
package main

import (
	"embed"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
	"github.com/mote-engine/mote/scene"
)

//go:embed comet.pex star.png
var files embed.FS

const width, height = 800, 450

type game struct {
	world    *mote.World
	renderer *ebitenmote.Renderer
	comet    mote.EffectHandle
}

func (g *game) Update() error {
	// The effect travels there during the step, so a quick flick leaves an even trail.
	x, y := ebiten.CursorPositionF()
	if x > 0 && y > 0 && x < width && y < height {
		if err := g.world.MoveEffect(g.comet, mote.Pose{Offset: mote.Vec{X: x, Y: y}}); err != nil {
			return err
		}
	}
	return g.world.Step()
}

func (g *game) Draw(screen *ebiten.Image) {
	g.renderer.DrawScenery(screen)
	g.renderer.Draw(screen)
	ebitenutil.DebugPrintAt(screen, "Move the pointer.", 8, 4)
}

func (*game) Layout(int, int) (int, int) { return width, height }

func run() error {
	world, err := mote.NewWorld(mote.Config{YAxis: mote.YDown})
	if err != nil {
		return err
	}
	file, err := scene.LoadFS(files, "comet.pex")
	if err != nil {
		return err
	}
	effect, err := file.Effect()
	if err != nil {
		return err
	}
	name, err := world.AddEffect(effect)
	if err != nil {
		return err
	}
	comet, err := world.Spawn(name, mote.Pose{Offset: mote.Vec{X: width / 2, Y: height / 2}})
	if err != nil {
		return err
	}
	renderer, err := ebitenmote.New(world, ebitenmote.Options{})
	if err != nil {
		return err
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle("A .pex effect")
	return ebiten.RunGame(&game{world, renderer, comet})
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
