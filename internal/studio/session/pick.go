package session

import (
	"reflect"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
)

// pick returns the index of the scene's collider under a pixel, or -1. One that is seen through a hollow one comes before it.
func (sim *simulation) pick(framing *draw.Framing, pixel *[2]float64) int {
	if pixel == nil || !framing.Usable() {
		return -1
	}
	hollow := -1
	for _, handle := range sim.collidersUnder(new(framing.Camera()), *pixel) {
		at := slices.IndexFunc(sim.parts.colliders.active, func(c placed[mote.Collider, mote.ColliderHandle]) bool { return c.handle == handle })
		if at < 0 {
			continue
		}
		var p part
		p.gather(reflect.ValueOf(sim.parts.colliders.active[at].entry), nil)
		if !p.Hollow {
			return at
		}
		if hollow < 0 {
			hollow = at
		}
	}
	return hollow
}

// collidersUnder returns those that show at a pixel, nearest first.
func (sim *simulation) collidersUnder(cam *camera.Camera, pixel [2]float64) []mote.ColliderHandle {
	const reach, mostLayers, depth = 6, 8, 100 // pixels; surfaces; distances of the camera
	if cam.Distance == 0 {
		across, up := pixel[0]-float64(cam.Width)/2, float64(cam.Height)/2-pixel[1]
		point := cam.Center.AddScaled(cam.Right, across/cam.Scale).AddScaled(cam.Up, up/cam.Scale)
		found, _ := sim.world.CollidersAt(mote.Vec(point), reach/cam.Scale) // A point out of range has none.
		slices.Reverse(found)
		return found
	}
	way := mote.Vec(cam.Ray(pixel[0], pixel[1])).Scale(cam.Distance)
	ray := mote.Ray{From: mote.Vec(cam.Eye()), SkipParticles: true}
	ray.To = ray.From.Add(way.Scale(depth))
	var found []mote.ColliderHandle
	for range mostLayers {
		hit, ok, _ := sim.world.CastRay(ray)
		if !ok {
			break
		}
		found = append(found, hit.Collider)
		ray.From = hit.Point.Add(way.Scale(1e-4))
	}
	return found
}
