package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"
)

// art is the game's own pictures. mote takes only shapes from a Tiled map, so the tiles are drawn here.
type art struct {
	level                           *ebiten.Image
	gate, brazier, barrel, carriage *ebiten.Image
	small, large                    text.Face
}

func loadArt() (*art, error) {
	var a art
	var tiles *ebiten.Image
	for name, sprite := range map[string]**ebiten.Image{"tiles": &tiles, "gate": &a.gate, "brazier": &a.brazier, "barrel": &a.barrel, "carriage": &a.carriage} {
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
	a.level, err = drawTiles(tiles)
	return &a, err
}

// drawTiles returns a picture of the map's layers of tiles, which are saved as CSV.
func drawTiles(tiles *ebiten.Image) (*ebiten.Image, error) {
	var level struct {
		Columns int      `xml:"width,attr"`
		Side    int      `xml:"tilewidth,attr"`
		Layers  []string `xml:"layer>data"`
	}
	file, err := assets.ReadFile("assets/level.tmx")
	if err != nil {
		return nil, err
	}
	if err := xml.Unmarshal(file, &level); err != nil {
		return nil, fmt.Errorf("level.tmx: %w", err)
	}
	cell := func(n, columns int) image.Rectangle {
		return image.Rect(0, 0, level.Side, level.Side).Add(image.Pt(n%columns, n/columns).Mul(level.Side))
	}
	picture := ebiten.NewImage(width, height)
	for _, layer := range level.Layers {
		for i, field := range strings.Split(layer, ",") {
			tile, err := strconv.Atoi(strings.TrimSpace(field))
			if err != nil {
				return nil, fmt.Errorf("level.tmx: %w", err)
			}
			if to := cell(i, level.Columns).Min; tile > 0 {
				from := tiles.SubImage(cell(tile-1, tiles.Bounds().Dx()/level.Side))
				drawAt(picture, from.(*ebiten.Image), float64(to.X), float64(to.Y))
			}
		}
	}
	return picture, nil
}

func drawAt(screen, sprite *ebiten.Image, x, y float64) {
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(x, y)
	screen.DrawImage(sprite, &options)
}
