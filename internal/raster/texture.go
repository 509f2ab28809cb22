package raster

import (
	"image"
	"image/color"

	"github.com/mote-engine/mote/internal/fmath"
)

// Texture is a picture for sprites, at every size down to one texel.
// Its longer side spans a sprite's diameter.
type Texture struct {
	levels                []level
	mean                  Color
	halfWidth, halfHeight float32 // in radii
	reach                 float32 // of its farthest visible texel, in radii
}

// A level is a texture at one size, inside a transparent border one texel wide.
type level struct {
	width, height float32
	stride        int
	texels        []Color
}

// largestLevel bounds the memory that a texture keeps. Larger pictures are averaged down.
const largestLevel = 1024

// NewTexture returns the texture of a part of a picture, which is not empty.
func NewTexture(picture image.Image, box image.Rectangle) *Texture {
	return newTexture(box.Dx(), box.Dy(), func(x, y int) Color {
		c, _ := color.NRGBAModel.Convert(picture.At(box.Min.X+x, box.Min.Y+y)).(color.NRGBA)
		return Linear(c)
	})
}

func newTexture(width, height int, at func(x, y int) Color) *Texture {
	longer := max(width, height)
	t := &Texture{halfWidth: float32(width) / float32(longer), halfHeight: float32(height) / float32(longer)}
	for factor := (longer + largestLevel - 1) / largestLevel; ; factor = 2 {
		l := shrunk(width, height, factor, at)
		t.levels = append(t.levels, l)
		width, height, at = int(l.width), int(l.height), l.at
		if width == 1 && height == 1 {
			break
		}
	}
	t.measure()
	return t
}

func (t *Texture) measure() {
	l := &t.levels[0]
	for y := range int(l.height) {
		var row Color
		for x := range int(l.width) {
			if c := l.at(x, y); c.A > 0 {
				row = row.Add(c)
				u := (fmath.Abs32(float32(2*x+1)-l.width) + 2) / l.width * t.halfWidth
				v := (fmath.Abs32(float32(2*y+1)-l.height) + 2) / l.height * t.halfHeight
				t.reach = larger(t.reach, sqrt(u*u+v*v))
			}
		}
		t.mean = t.mean.Add(row.Fade(1 / (l.width * l.height)))
	}
	t.reach = larger(t.reach, 1) // a speck may be as wide as the whole texture
}

// shrunk averages a picture down to a level about factor times smaller.
func shrunk(width, height, factor int, at func(x, y int) Color) level {
	w, h := (width+factor-1)/factor, (height+factor-1)/factor
	l := level{width: float32(w), height: float32(h), stride: w + 2, texels: make([]Color, (w+2)*(h+2))}
	for y := range h {
		for x := range w {
			var sum Color
			var count float32
			for v := y * height / h; v < (y+1)*height/h; v++ {
				for u := x * width / w; u < (x+1)*width/w; u++ {
					sum, count = sum.Add(at(u, v)), count+1
				}
			}
			l.texels[(y+1)*l.stride+x+1] = sum.Fade(1 / count)
		}
	}
	return l
}

func (l *level) at(x, y int) Color { return l.texels[(y+1)*l.stride+x+1] }

func (t *Texture) levelFor(pixels float32) *level { return &t.levels[t.LevelFor(pixels)] }

// LevelFor returns the largest level that does not alias when drawn that many pixels wide.
func (t *Texture) LevelFor(pixels float32) int {
	const mostTexelsPerPixel = 1.5
	i := len(t.levels) - 1 // It starts from the smallest, since the sprites of a crowd are small.
	for i > 0 && larger(t.levels[i-1].width, t.levels[i-1].height) <= pixels*mostTexelsPerPixel {
		i--
	}
	return i
}

// sample interpolates at a place given in texels from the middle.
func (l *level) sample(u, v float32) Color {
	u, v = u+(l.width+1)/2, v+(l.height+1)/2
	if !(u > 0 && v > 0 && u < l.width+1 && v < l.height+1) {
		return Color{}
	}
	x, y := int(u), int(v)
	upper, lower := l.texels[y*l.stride+x:][:2], l.texels[(y+1)*l.stride+x:][:2]
	u, v = u-float32(x), v-float32(y)
	return upper[0].Mix(upper[1], u).Mix(lower[0].Mix(lower[1], u), v)
}
