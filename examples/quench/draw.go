package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

var (
	pale  = color.NRGBA{0xdf, 0xe6, 0xf5, 0xff}
	amber = color.NRGBA{0xff, 0xb4, 0x47, 0xff}
	shade = color.NRGBA{0x08, 0x0a, 0x14, 0xd0}
)

// Draw shares its coordinates with the world: pixels, with y down.
func (g *game) Draw(screen *ebiten.Image) {
	screen.DrawImage(g.art.level, nil)
	for _, gate := range g.cave.gates {
		drawAt(screen, g.art.gate, gate.box.Min.X, gate.box.Min.Y)
	}
	for _, f := range g.cave.fires {
		drawAt(screen, g.art.brazier, f.box.Min.X, f.box.Max.Y-float64(g.art.brazier.Bounds().Dy()))
	}
	g.renderer.DrawColliders(screen) // the wheel
	g.renderer.Draw(screen)
	g.drawCannon(screen)
	g.drawScore(screen)
}

func (g *game) drawCannon(screen *ebiten.Image) {
	const dot, breech, axleX, axleY = 3, 11, 24, 5 // pixels
	for _, p := range g.course {
		vector.FillRect(screen, float32(p.X)-dot/2.0, float32(p.Y)-dot/2.0, dot, dot, pale, false)
	}
	velocity := aim(g.pointer).Velocity
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Translate(-breech, -breech)
	options.GeoM.Rotate(math.Atan2(velocity.Y, velocity.X))
	options.GeoM.Translate(cannon.X, cannon.Y)
	screen.DrawImage(g.art.barrel, &options)
	drawAt(screen, g.art.carriage, cannon.X-axleX, cannon.Y-axleY)
}

func (g *game) drawScore(screen *ebiten.Image) {
	c := g.cave
	for _, f := range c.fires {
		if x, y, length := float32(f.box.Min.X), float32(f.box.Max.Y)+9, float32(f.box.Max.X-f.box.Min.X); f.heat > 0 {
			vector.FillRect(screen, x-2, y-2, length+4, 8, shade, false)
			vector.FillRect(screen, x, y, length*float32(f.heat)/fullHeat, 4, amber, false)
		}
	}
	vector.FillRect(screen, 0, 0, width, 30, shade, false)
	write(screen, "Put out the fires with water and sand.", g.art.small, 12, 5, text.AlignStart, amber)
	write(screen, "Point to aim  ·  Click to shoot  ·  R to restart", g.art.small, 0.56*width, 5, text.AlignCenter, pale)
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
