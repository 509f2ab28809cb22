package fmath

import "math"

// Box is an axis-aligned box, edges included.
type Box struct{ Min, Max Vec }

// EmptyBox returns the box that holds nothing, to be grown with Union or Include.
func EmptyBox() Box { return Box{Splat(math.Inf(1)), Splat(math.Inf(-1))} }

// Everywhere returns the box that holds every point.
func Everywhere() Box { return Box{Splat(math.Inf(-1)), Splat(math.Inf(1))} }

// Include returns b grown to hold p.
func (b Box) Include(p Vec) Box { return Box{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the least box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Grow returns b widened by margin on every side.
func (b Box) Grow(margin float64) Box { return Box{b.Min.Sub(Splat(margin)), b.Max.Add(Splat(margin))} }

// Shift returns b moved by offset.
func (b Box) Shift(offset Vec) Box { return Box{b.Min.Add(offset), b.Max.Add(offset)} }

// Size returns the length of each side.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Center returns the middle.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Overlaps reports whether b and c share a point.
func (b *Box) Overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Encloses reports whether c lies wholly in b.
func (b *Box) Encloses(c *Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X && b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}

// Contains reports whether p lies in b.
func (b *Box) Contains(p Vec) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Min.Z <= p.Z && p.Z <= b.Max.Z
}
