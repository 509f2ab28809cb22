package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/mote-engine/mote/ebitenmote"
)

// art is the game's own pictures. mote takes only shapes from a Tiled map, so the tiles are drawn here.
type art struct {
	level                                  *ebiten.Image
	tiles, gate, brazier, barrel, carriage *ebiten.Image
	small, large                           text.Face
	lava                                   map[string]any // The uniforms of its shader.
}

func loadArt(renderer *ebitenmote.Renderer) (*art, error) {
	a := &art{level: ebiten.NewImage(chambers*width, height), lava: map[string]any{}}
	for name, sprite := range map[string]**ebiten.Image{"tiles": &a.tiles, "gate": &a.gate, "brazier": &a.brazier, "barrel": &a.barrel, "carriage": &a.carriage} {
		file, err := assets.ReadFile("assets/" + name + ".png")
		if err != nil {
			return nil, err
		}
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			return nil, fmt.Errorf("%s.png: %w", name, err)
		}
		*sprite = ebiten.NewImageFromImage(picture)
	}
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err != nil {
		return nil, err
	}
	a.small, a.large = &text.GoTextFace{Source: font, Size: 16}, &text.GoTextFace{Source: font, Size: 40}
	return a, a.dress(renderer)
}

// dress gives the rubble a tile of the atlas, and the lava a shader.
func (a *art) dress(renderer *ebitenmote.Renderer) error {
	source, err := assets.ReadFile("assets/lava.kage")
	if err != nil {
		return err
	}
	shader, err := ebiten.NewShader(source)
	if err != nil {
		return fmt.Errorf("lava.kage: %w", err)
	}
	return errors.Join(renderer.SetTexture("rubble", a.tile(ceilingTile)), renderer.SetShader("lava", shader, a.lava))
}

// The first sixteen tiles are rock, with a bit for each side that is open: above, right, below and left.
// Three more have no open side, and the last four are the back of the cave.
const ceilingTile, firstDeepTile, firstBackTile = 4, 16, 20

func (a *art) tile(number int) *ebiten.Image {
	columns := a.tiles.Bounds().Dx() / tileSide
	corner := image.Pt(number%columns, number/columns).Mul(tileSide)
	return a.tiles.SubImage(image.Rect(0, 0, tileSide, tileSide).Add(corner)).(*ebiten.Image)
}

// paintCells brings some cells of the level's picture up to date with the ground.
func (a *art) paintCells(c *cave, cells image.Rectangle) {
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		for column := cells.Min.X; column < cells.Max.X; column++ {
			drawAt(a.level, a.tile(tileFor(c, column, row)), float64(column*tileSide), float64(row*tileSide))
		}
	}
}

func tileFor(c *cave, column, row int) int {
	variety := (column*column*7 + row*row*13 + column*row*5 + column) % 23
	if !c.isRock(column, row) {
		return firstBackTile + variety%4
	}
	open := 0
	for bit, side := range [...]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if !c.isRock(column+side.X, row+side.Y) {
			open |= 1 << bit
		}
	}
	if open == 0 {
		return firstDeepTile + variety%3
	}
	return open
}

func drawAt(screen, sprite *ebiten.Image, x, y float64) {
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(x, y)
	screen.DrawImage(sprite, &options)
}
