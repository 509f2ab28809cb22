package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/mote-engine/mote"
)

var (
	pale  = color.NRGBA{0xdf, 0xe6, 0xf5, 0xff}
	amber = color.NRGBA{0xff, 0xb4, 0x47, 0xff}
	shade = color.NRGBA{0x08, 0x0a, 0x14, 0xd0}
)

// Draw shares its units with the world: pixels, with y down.
func (g *game) Draw(screen *ebiten.Image) {
	g.art.paintCells(g.cave, g.cave.unpainted)
	g.cave.unpainted = image.Rectangle{}
	g.drawIn(screen, g.art.level, mote.Vec{})
	for _, gate := range g.cave.gates {
		g.drawIn(screen, g.art.gate, gate.box.Min)
	}
	for _, f := range g.cave.fires {
		g.drawIn(screen, g.art.brazier, vec(f.box.Min.X, f.box.Max.Y-float64(g.art.brazier.Bounds().Dy())))
	}
	g.art.lava["Time"] = g.cave.world.InterpolatedTime()
	g.renderer.DrawColliders(screen) // the wheel
	g.renderer.Draw(screen)
	g.drawCannons(screen)
	g.drawScore(screen)
}

// onScreen returns where a place in the cave appears.
func (g *game) onScreen(at mote.Vec) mote.Vec {
	return at.Sub(g.renderer.Camera.Center).Add(vec(width/2, height/2))
}

// drawIn draws a picture with its corner at a place in the cave.
func (g *game) drawIn(screen, sprite *ebiten.Image, corner mote.Vec) {
	at := g.onScreen(corner)
	drawAt(screen, sprite, at.X, at.Y)
}

func (g *game) drawCannons(screen *ebiten.Image) {
	const dot, breech, axleX, axleY = 3, 11, 24, 5 // pixels
	for _, p := range g.course {
		at := g.onScreen(p)
		vector.FillRect(screen, float32(at.X)-dot/2.0, float32(at.Y)-dot/2.0, dot, dot, pale, false)
	}
	for chamber, cannon := range g.cave.cannons {
		options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
		options.GeoM.Translate(-breech, -breech)
		if chamber == g.cave.chamber {
			velocity := g.cave.aim(g.target()).Velocity
			options.GeoM.Rotate(math.Atan2(velocity.Y, velocity.X))
		}
		at := g.onScreen(cannon)
		options.GeoM.Translate(at.X, at.Y)
		screen.DrawImage(g.art.barrel, &options)
		drawAt(screen, g.art.carriage, at.X-axleX, at.Y-axleY)
	}
}

func (g *game) drawScore(screen *ebiten.Image) {
	c := g.cave
	for _, f := range c.fires {
		at := g.onScreen(vec(f.box.Min.X, f.box.Max.Y+9))
		if x, y, length := float32(at.X), float32(at.Y), float32(f.box.Max.X-f.box.Min.X); f.burns() {
			vector.FillRect(screen, x-2, y-2, length+4, 8, shade, false)
			vector.FillRect(screen, x, y, length*float32(f.heat)/fullHeat, 4, amber, false)
		}
	}
	vector.FillRect(screen, 0, 0, width, 30, shade, false)
	write(screen, "Put out the fires with water and sand.", g.art.small, 12, 5, text.AlignStart, amber)
	write(screen, "Click to shoot  ·  A and D to move on  ·  R to restart", g.art.small, 0.56*width, 5, text.AlignCenter, pale)
	write(screen, fmt.Sprintf("Fires %d    Bombs %d", c.burning(), c.shots), g.art.small, width-12, 5, text.AlignEnd, amber)
	if c.won() {
		vector.FillRect(screen, 0, 210, width, 104, shade, false)
		write(screen, "Quenched!", g.art.large, width/2, 220, text.AlignCenter, amber)
		write(screen, fmt.Sprintf("Bombs used: %d. Press R to try for fewer.", c.shots), g.art.small, width/2, 276, text.AlignCenter, pale)
	}
}

func write(screen *ebiten.Image, words string, face text.Face, x, y float64, align text.Align, c color.Color) {
	options := text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: align}}
	options.GeoM.Translate(x, y)
	options.ColorScale.ScaleWithColor(c)
	text.Draw(screen, words, face, &options)
}
