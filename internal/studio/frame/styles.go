package frame

import "github.com/mote-engine/mote/internal/raster"

// Style is a [raster.Style] for the page. Styles count from 0 in the order they are sent.
type Style struct {
	Form     raster.Form `json:"form"`
	Additive bool        `json:"additive"`
	Marked   bool        `json:"marked"`
	Softness float32     `json:"softness"`
	Shadow   float32     `json:"shadow"`
	Outline  [4]float32  `json:"outline"`
	// Texture is the index of its picture. Texels is that picture, the first time
	// it is used: 128 × 128 of linear RGBA, as square roots so that a byte holds faint values.
	Texture int    `json:"texture"`
	Texels  []byte `json:"texels,omitempty"`
	// Picture is set for a style that covers triangles, and no sprite.
	Picture *Picture `json:"picture,omitempty"`
}

const (
	textureSide = 128
	// Every WebGL2 has room for this many. Later ones repeat the last.
	maxStyles, maxTextures = 2048, 256
)

// styles numbers the styles as they turn up.
type styles struct {
	indexes   map[*raster.Style]uint16
	textures  map[*raster.Texture]int
	covers    map[*raster.Texture]int
	waiting   []Style
	last      *raster.Style
	lastIndex uint16
}

func (s *styles) index(style *raster.Style) uint16 {
	if style == s.last {
		return s.lastIndex
	}
	i, known := s.indexes[style]
	if !known {
		i = s.add(style)
	}
	s.last, s.lastIndex = style, i
	return i
}

func (s *styles) add(style *raster.Style) uint16 {
	if s.indexes == nil {
		s.indexes, s.textures = map[*raster.Style]uint16{}, map[*raster.Texture]int{}
	}
	i, line := uint16(len(s.indexes)), style.Outline
	if i == maxStyles {
		return i - 1
	}
	added := Style{
		Form: style.Form, Additive: style.Additive, Marked: style.Marked, Softness: style.Softness, Shadow: style.Shadow,
		Outline: [4]float32{line.R, line.G, line.B, line.A},
	}
	if t := style.Texture; t != nil {
		var known bool
		added.Texture, known = s.textures[t]
		if !known && len(s.textures) < maxTextures {
			added.Texture, added.Texels = len(s.textures), texels(t)
			s.textures[t] = added.Texture
		}
	}
	s.indexes[style], s.waiting = i, append(s.waiting, added)
	return i
}

func texels(t *raster.Texture) []byte {
	var out []byte
	for _, c := range t.Square(textureSide) {
		out = append(out, root(c.R), root(c.G), root(c.B), root(c.A))
	}
	return out
}

func (s *styles) unsent() []Style {
	waiting := s.waiting
	s.waiting = nil
	return waiting
}
