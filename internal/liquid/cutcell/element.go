package cutcell

import (
	"iter"
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
)

// An Element is the box between 4 or 8 neighbouring centres, divided into the parts that walls leave open.
type Element struct {
	Parts []Part
	// gaps holds each sample's distance from the nearest wall, in 128ths of a cell.
	gaps [mostSamples]uint8
	// throat is a place in the middle of a narrow passage, from 0 to 1 on each axis.
	throat    [3]float32
	hasThroat bool
	// bends is whether any of its walls is not a face of the bounds.
	bends bool
	// owner is that of all its walls, unless they have several. Then each has a share.
	owner  *Owner
	shares []ownersShare
}

// A Part is a connected piece of an element's open space.
type Part struct {
	samples sampleSet
	// room is ∫ N over the part for each corner, in volumes of a cell.
	room [8]float32
}

// mostParts bounds the parts of an element. Any more count as solid.
const mostParts = 8

var wholeElements = [...]Element{
	2: {Parts: []Part{{allSamples(2), [8]float32{0.25, 0.25, 0.25, 0.25}}}},
	3: {Parts: []Part{{allSamples(3), [8]float32{0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125}}}},
}

// whole returns the one value that stands for every element which no wall cuts.
func whole(dims int) *Element { return &wholeElements[dims] }

// members yields the numbers of the bits that are set.
func members(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)&63) {
			set &= set - 1
		}
	}
}

// divide finds the parts that some walls leave, by a flood fill over the samples. Closed holds more samples to count as solid.
func (c *Cutter) divide(fields []field, closed sampleSet) *Element {
	dims := c.Lattice.Dims
	free := allSamples(dims) &^ closed
	var blocked [3]sampleSet
	for i := range fields {
		free &^= fields[i].inside
		for axis := range dims {
			blocked[axis] |= fields[i].blocked[axis]
		}
	}
	var links [3]sampleSet
	for axis := range dims {
		links[axis] = free & (free >> strides[axis]) &^ upperFace(axis) &^ blocked[axis]
	}

	var found [mostParts]sampleSet
	count := 0
	for left := free; left != 0 && count < mostParts; count++ {
		found[count] = flood(left&-left, &links)
		left &^= found[count]
	}
	if found[0] == allSamples(dims) {
		return whole(dims)
	}

	e := c.elementArena.New()
	e.Parts = c.partArena.Slice(count)
	gaps := fields[0].gap
	for i := 1; i < len(fields); i++ {
		for k, gap := range fields[i].gap[:sampleCount(dims)] {
			if gap < gaps[k] {
				gaps[k] = gap
			}
		}
	}
	if len(fields) == 1 && fields[0].isSharp(dims) {
		fields[0].allowForCurvature(&gaps, dims)
	}
	for k, gap := range gaps[:sampleCount(dims)] {
		gaps[k] = fmath.Abs32(gap)
		e.gaps[k] = uint8(min(int32(gaps[k]*128)+1, 255))
	}
	for i := range e.Parts {
		e.Parts[i].samples = found[i]
		e.Parts[i].integrate(&gaps, dims)
	}
	return e
}

// allowForCurvature corrects a solid's gaps for their linear interpolation, which would take a tenth off the volume of a small ball.
// Between samples h apart, that adds h²/12 × the gap's Laplacian on average. The Laplacian is the divergence of the normal.
func (f *field) allowForCurvature(gaps *[mostSamples]float32, dims int) {
	const h = 1.0 / (samplesAlong - 1)
	for k, gap := range gaps[:sampleCount(dims)] {
		var divergence float32
		for axis, stride := range strides[:dims] {
			place := k / stride % samplesAlong
			below, above := min(place, 1), min(samplesAlong-1-place, 1)
			divergence += (f.normal[k+above*stride][axis] - f.normal[k-below*stride][axis]) / (h * float32(below+above))
		}
		// A sample must stay on its own side.
		if corrected := gap - float32(h*h/12*max(divergence, 0)); gap <= 0 || corrected > leastGap {
			gaps[k] = corrected
		} else {
			gaps[k] = leastGap
		}
	}
}

// flood returns all the samples that open links join to some.
func flood(set sampleSet, links *[3]sampleSet) sampleSet {
	for {
		before := set
		for axis, open := range links {
			set |= (set&open)<<strides[axis] | set>>strides[axis]&open
		}
		if set == before {
			return set
		}
	}
}

// integrate works out the part's rooms, over the 9 or 27 boxes between samples.
//
// A box's share in the part is the sum of the gaps at its corners that are in the part, over the sum at all its
// corners. That is exact for a wall across an axis, and its errors at a slant cancel on average.
func (p *Part) integrate(gaps *[mostSamples]float32, dims int) {
	const boxes = samplesAlong - 1
	// These are N along one axis, for the upper corner, at the middle of each box.
	upper := [boxes]float32{1.0 / 6, 0.5, 5.0 / 6}
	var own [mostSamples]float32
	for k := range members(p.samples) {
		own[k] = gaps[k]
	}
	layers, boxCorners, boxVolume := 1, sampleSet(0x33), float32(1.0/(boxes*boxes))
	if dims == 3 {
		layers, boxCorners, boxVolume = boxes, 0x330033, 1.0/(boxes*boxes*boxes)
	}
	for z := range layers {
		var layer [4]float32
		for y := range boxes {
			var sum, moment float32
			for x := range boxes {
				first := x + y*strides[1] + z*strides[2]
				var share float32
				switch p.samples >> first & boxCorners {
				case 0:
					continue
				case boxCorners:
					share = 1
				default:
					share = sumBox(&own, first, dims) / sumBox(gaps, first, dims)
				}
				sum += share
				moment += float32(share * upper[x])
			}
			layer[0] += float32((sum - moment) * (1 - upper[y]))
			layer[1] += float32(moment * (1 - upper[y]))
			layer[2] += float32((sum - moment) * upper[y])
			layer[3] += float32(moment * upper[y])
		}
		for corner, room := range layer {
			room *= boxVolume
			if dims == 2 {
				p.room[corner] = room
				continue
			}
			p.room[corner] += float32(room * (1 - upper[z]))
			p.room[corner+4] += float32(room * upper[z])
		}
	}
}

// sumBox adds up the values at the corners of the box that begins at a sample.
func sumBox(values *[mostSamples]float32, first, dims int) float32 {
	square := func(k int) float32 { return (values[k&63] + values[(k+1)&63]) + (values[(k+4)&63] + values[(k+5)&63]) }
	if dims == 2 {
		return square(first)
	}
	return square(first) + square(first+strides[2])
}

// PartAt returns the part that holds a point, whose place in the element is from 0 to 1 on each axis.
// It is the one in which the interpolated distance from the walls is greatest.
func (e *Element) PartAt(place *[3]float32, dims int) int {
	if len(e.Parts) <= 1 {
		return 0
	}
	first := 0
	var through [3]float32
	for axis := range dims {
		scaled := float32(place[axis] * (samplesAlong - 1))
		box := min(max(int(scaled), 0), samplesAlong-2)
		first += box * strides[axis]
		through[axis] = scaled - float32(box)
	}
	var votes [mostParts]float32
	for corner := range 1 << dims {
		sample := first + cornerSample(corner)/(samplesAlong-1)
		vote := float32(e.gaps[sample])
		for axis := range dims {
			if corner>>axis&1 != 0 {
				vote *= through[axis]
			} else {
				vote *= 1 - through[axis]
			}
		}
		for i := range e.Parts {
			if e.Parts[i].samples>>sample&1 != 0 {
				votes[i] += float32(vote)
			}
		}
	}
	best := 0
	for i := range e.Parts {
		if votes[i] > votes[best] {
			best = i
		}
	}
	return best
}
