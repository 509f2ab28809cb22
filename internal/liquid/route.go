package liquid

import (
	"math"
	"math/bits"
	"sync"

	"github.com/mote-engine/mote/internal/kernel"
)

// A route is where a drop's shares go when walls hide some corners of its node: each to a corner
// that it can see. With a list of corners of its own, the kernels then treat it like any other.
type route struct {
	kind    routeKind
	corners [8]uint8   // for its home, and for the cells at each step from that
	shares  [8]float32 // of the node's volume, that each corner gets from the route's sample
}

type routeKind uint8

const (
	direct routeKind = iota
	diverted
	blind
)

// samples is how many points along each axis of a node have a route worked out. A drop
// is further from a wall than from its nearest point, so they are on the same side.
const samples, mostSamples = 4, samples * samples * samples

// sampleOffset returns the place of one of those points in its node.
func sampleOffset(sample int) Vec {
	at := coord{int32(sample % samples), int32(sample / samples % samples), int32(sample / (samples * samples))}
	return at.vec().Add(Vec{X: 0.5, Y: 0.5, Z: 0.5}).Scale(1.0 / samples)
}

// Routes is the route from every sample, for every set of corners that it may see.
type routes [][mostSamples]route

var flatRoutes, solidRoutes = sync.OnceValue(func() routes { return newRoutes(2) }), sync.OnceValue(func() routes { return newRoutes(3) })

func routesIn(dims int) routes {
	if dims == 2 {
		return flatRoutes()
	}
	return solidRoutes()
}

func (r routes) find(sample int, visible uint8) *route { return &r[visible][sample] }

func newRoutes(dims int) routes {
	all := make(routes, 1<<(1<<dims))
	for sample := range 1 << (2 * dims) {
		var weights [8]float32
		for corner := range 1 << dims {
			weight := 1 / float64(int(1)<<(2*dims))
			for axis := range dims {
				weight *= math.Abs(float64(1-corner>>axis&1) - sampleOffset(sample).Axis(axis))
			}
			weights[corner] = float32(weight)
		}
		for visible := range all {
			all[visible][sample] = newRoute(weights[:1<<dims], uint8(visible))
		}
	}
	return all
}

// newRoute returns the route from a point in a node that has some weights for its corners, and sees some of them.
func newRoute(weights []float32, visible uint8) (r route) {
	if visible == 0 {
		return route{kind: blind}
	}
	own, home := 0, bits.TrailingZeros8(visible)
	for corner := range weights {
		if weights[corner] > weights[own] {
			own = corner
		}
		if visible>>corner&1 != 0 && weights[corner] > weights[home] {
			home = corner
		}
	}
	for steps := range weights {
		// A share goes as many of its steps from home as it can. None leads back across the wall that hides the drop's own cell.
		allowed, taken := steps&^(own^home), 0
		for some := allowed; some != 0; some = (some - 1) & allowed {
			if visible>>(home^some)&1 != 0 && bits.OnesCount(uint(some)) > bits.OnesCount(uint(taken)) {
				taken = some
			}
		}
		r.corners[steps] = uint8(home ^ taken)
		if r.shares[home^taken] += weights[own^steps]; home^taken != own^steps {
			r.kind = diverted
		}
	}
	return r
}

// reroute makes a drop follow its node's route. It reports whether that took the spare list of corners.
func (g *grid) reroute(d *kernel.Drops, i int, node *nodeOutline, spare int32) bool {
	home, sample := d.Home[i], 0
	for axis := g.dims - 1; axis >= 0; axis-- {
		// The node holds the upper half of its lower cell, and the lower half of the upper.
		sample = sample*samples + int(home>>axis&1)*(samples/2) + min(int(d.Through[axis][i]*samples), samples-1)&(samples/2-1)
	}
	r := g.routes.find(sample, node.visible[sample])
	switch r.kind {
	case blind:
		d.Home[i] = 0
	case diverted:
		corners := g.cornersOf(home)
		for steps := range corners {
			g.corners[int(spare)+steps] = corners[r.corners[steps]]
		}
		for axis := range g.dims {
			if upper := home >> axis & 1; upper != int32(r.corners[0]>>axis&1) {
				d.Through[axis][i] = float32(upper) // on the near face of its new home
			}
		}
		d.Home[i] = spare
	case direct:
	}
	return r.kind == diverted
}
