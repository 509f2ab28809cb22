package raster

import "math"

// A screenTile is a square of a band of a 3D picture. Most drops lie well behind the surface,
// and only thicken it: those are summed at the tile's corners instead of at all its pixels.
type screenTile struct {
	// surface is a depth that the liquid's surface lies before, all over the tile.
	surface float32
	// The solids in it lie between these depths.
	solidNear, solidFar float32
	corners             [2][2]float32
}

const tileSide = 8

// A patch is the part of a drop that lies in one tile.
type patch struct {
	*Drop
	left, top, right, bottom int
	perSquare                float32
}

// inside returns 1-q at the centre of a pixel.
func (p *patch) inside(x, y int) float32 {
	dx, dy := float32(x)+0.5-p.X, float32(y)+0.5-p.Y
	return 1 - (dx*dx+dy*dy)*p.perSquare
}

// atCorners returns 1-q at the corners of the tile that p fills.
func (p *patch) atCorners() [2][2]float32 {
	left, top := p.left&^(tileSide-1), p.top&^(tileSide-1)
	return [2][2]float32{
		{p.inside(left, top), p.inside(left+tileSide, top)}, {p.inside(left, top+tileSide), p.inside(left+tileSide, top+tileSide)},
	}
}

func (b *band) tileAt(x, y int) *screenTile {
	return &b.tiles[x/tileSide*(BandRows/tileSide)+(y-b.top)/tileSide]
}

func (b *band) resetTiles(solid []Solid) {
	b.tiles = resized(b.tiles, (b.width/tileSide+1)*(BandRows/tileSide))
	for n := range b.tiles {
		b.tiles[n] = (screenTile{surface: math.MaxFloat32, solidNear: math.MaxFloat32})
		if solid == nil {
			b.tiles[n].solidFar = math.MaxFloat32
		}
	}
	for y := b.top; y < b.bottom && solid != nil; y++ {
		for x, s := range solid[y*b.width:][:b.width] {
			t := b.tileAt(x, y)
			t.solidNear, t.solidFar = -larger(-t.solidNear, -s.Far), larger(t.solidFar, s.Far)
		}
	}
}

// eachPatch visits the drops of a band in order, a tile at a time.
func (q *liquid) eachPatch(b *band, visit func(p *patch, t *screenTile)) {
	p := &b.patch
	for _, n := range q.bins[b.top/BandRows] {
		p.Drop = &q.drops[n]
		reach := p.Reach()
		p.perSquare = 1 / (reach * reach)
		left, right := span(p.X-reach, p.X+reach, 0, b.width)
		top, bottom := span(p.Y-reach, p.Y+reach, b.top, b.bottom)
		for p.top = top; p.top < bottom; p.top = p.bottom {
			p.bottom = min(p.top|(tileSide-1)+1, bottom)
			for p.left = left; p.left < right; p.left = p.right {
				p.right = min(p.left|(tileSide-1)+1, right)
				visit(p, b.tileAt(p.left, p.top))
			}
		}
	}
}

// cover notes that the surface lies before p's centre, if p fills the tile.
func (t *screenTile) cover(p *patch) {
	if p.Depth < t.surface {
		if c := p.atCorners(); c[0][0] > 0 && c[0][1] > 0 && c[1][0] > 0 && c[1][1] > 0 {
			t.surface = p.Depth
		}
	}
}

// addAtCorners adds p at the corners and reports true, if p is large, well behind the surface, and in front of the
// solids.
func (t *screenTile) addAtCorners(p *patch) bool {
	if p.Depth-surfaceDepth*p.DepthRadius < t.surface || p.Depth > t.solidNear || p.perSquare > 1.0/(tileSide*tileSide) {
		return false
	}
	for y, row := range p.atCorners() {
		for x, inside := range row {
			t.corners[y][x] += larger(inside, 0) * inside
		}
	}
	return true
}

// interpolate returns the amount that was added at the corners, at a pixel.
func (t *screenTile) interpolate(x, y int) float32 {
	c := &t.corners
	across := float32(x%tileSide) / tileSide
	down := float32(y%tileSide) / tileSide
	return (c[0][0]*(1-across)+c[0][1]*across)*(1-down) + (c[1][0]*(1-across)+c[1][1]*across)*down
}
