package raster

// Backdrop is what lies under the sprites, pixel by pixel.
type Backdrop struct {
	Color []Color
	// Solid is nil if nothing hides sprites.
	Solid []Solid
}

// Solid is how deep the opaque surfaces in a pixel lie. At a silhouette there
// are two: Near fills the part Cover of the pixel, and Far the rest.
type Solid struct{ Near, Far, Cover float32 }

// PaintLines paints the lines of a list into the backdrop, as a [Canvas] would paint them over it.
// The list must be of the backdrop's size, and hold no sprites and no additive lines.
func (to *Backdrop) PaintLines(list *List) {
	b := band{width: int(list.width)}
	lists := []List{*list}
	for index := range list.bins {
		b.top = index * BandRows
		b.bottom = min(b.top+BandRows, int(list.height))
		b.paint = to.Color[b.top*b.width:]
		if to.Solid != nil {
			b.solid = to.Solid[b.top*b.width:]
		}
		b.drawSorted(lists)
	}
}
