// Package ebitenmote draws a mote world in an Ebitengine game.
//
//	renderer, err := ebitenmote.New(world, ebitenmote.Options{})
//
//	func (g *game) Update() error             { return g.world.Step() }
//	func (g *game) Draw(screen *ebiten.Image) { g.renderer.Draw(screen) }
//
// Particles look as they do in mote's own pictures and in its studio. The number
// of draw calls does not depend on how many particles, materials or textures there
// are, and nothing is allocated for a particle.
//
// Until it is given a [Camera], a renderer takes a world unit to be a pixel, so a
// world with [mote.YDown] shares the game's coordinates.
package ebitenmote
