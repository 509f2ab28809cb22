// This is the program that try-install builds in a new module. It drops a
// red ball, and fails unless the screen then shows it on the floor.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
	"github.com/mote-engine/mote/scene"
)

const ball = `
y_axis: down
gravity: [0, 1000]
bounds: {min: [0, 0], max: [100, 100]}
materials: {ball: {radius: 10, color: red}}
particles: [{material: ball, at: [50, 20]}]
`

type game struct {
	world    *mote.World
	renderer *ebitenmote.Renderer
	verdict  error
}

func (g *game) Layout(int, int) (int, int) { return 100, 100 }

func (g *game) Update() error { return errors.Join(g.verdict, g.world.Step()) }

func (g *game) Draw(screen *ebiten.Image) {
	g.renderer.Draw(screen)
	if g.world.Time() < 1 {
		return
	}
	g.verdict = ebiten.Termination
	start, _, _, _ := screen.At(50, 20).RGBA()
	if floor, _, _, _ := screen.At(50, 90).RGBA(); start != 0 || floor < 0xf000 {
		g.verdict = fmt.Errorf("the red is %#x where the ball started, and %#x on the floor", start, floor)
	}
}

func main() {
	var g game
	s, err := scene.Parse("ball", []byte(ball), nil)
	if err == nil {
		g.world, err = s.Build()
	}
	if err == nil {
		g.renderer, err = ebitenmote.New(g.world, ebitenmote.Options{})
	}
	if err == nil {
		err = ebiten.RunGame(&g)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the ball is drawn on the floor")
}
