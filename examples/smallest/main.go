// The smallest game: a fountain of sparks that bounce off a ball.
package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

var world = must(mote.NewWorld(mote.Config{YAxis: mote.YDown, Gravity: mote.Vec{Y: 500}}))
var renderer = must(ebitenmote.New(world, ebitenmote.Options{}))

type game struct{}

func (game) Update() error              { return world.Step() }
func (game) Draw(screen *ebiten.Image)  { renderer.DrawScenery(screen); renderer.Draw(screen) }
func (game) Layout(int, int) (int, int) { return 640, 480 }

func main() {
	look := mote.Look{Blend: mote.BlendAdditive, Trail: 0.1}
	spark := must(world.AddMaterial(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(2), Restitution: 0.6, Look: look}))
	spray := mote.Launch{Speed: mote.Range{Min: 20, Max: 90}}
	must(world.AddEmitter(mote.Emitter{Material: spark, At: mote.Vec{X: 320, Y: 60}, Rate: 1000, Launch: spray}))
	must(world.AddCollider(mote.Collider{Shape: mote.Circle{Center: mote.Vec{X: 320, Y: 320}, Radius: 70}}))
	must(0, ebiten.RunGame(game{}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
