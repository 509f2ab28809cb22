package session

import (
	"reflect"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
)

const (
	pickReach    = 6   // pixels
	farthestPick = 100 // distances of the camera
)

// pick returns the scene's body under a pixel, and its collider there. A collider that is seen through a hollow one comes before it.
func (sim *simulation) pick(framing *draw.Framing, pixel *[2]float64) picked {
	found := picked{Body: -1, Collider: -1}
	if pixel == nil || !framing.Usable() {
		return found
	}
	cam := framing.Camera()
	if body, _, ok := sim.bodyUnder(&cam, *pixel); ok {
		found.Body = slices.IndexFunc(sim.parts.bodies.active, func(b placed[mote.Body, mote.BodyHandle]) bool { return b.handle == body })
	}
	for _, hit := range sim.hitsUnder(&cam, *pixel) {
		at, hollow := sim.colliderOf(hit.Collider)
		if at >= 0 && (!hollow || found.Collider < 0) {
			found.Collider = at
		}
		if at >= 0 && !hollow {
			break
		}
	}
	return found
}

// colliderOf returns a collider's index in the scene, or -1, and whether it is hollow.
func (sim *simulation) colliderOf(handle mote.ColliderHandle) (at int, hollow bool) {
	at = slices.IndexFunc(sim.parts.colliders.active, func(c placed[mote.Collider, mote.ColliderHandle]) bool { return c.handle == handle })
	if at < 0 {
		return at, false
	}
	var p part
	p.gather(reflect.ValueOf(sim.parts.colliders.active[at].entry), nil)
	return at, p.Hollow
}

// bodyUnder returns the body that shows at a pixel, and the point of it there.
func (sim *simulation) bodyUnder(cam *camera.Camera, pixel [2]float64) (body mote.BodyHandle, at mote.Vec, found bool) {
	for _, hit := range sim.hitsUnder(cam, pixel) {
		if hit.Body != (mote.BodyHandle{}) {
			return hit.Body, hit.Point, true
		}
		if index, hollow := sim.colliderOf(hit.Collider); index >= 0 && !hollow {
			break
		}
	}
	return body, at, false
}

// hitsUnder returns the bodies and colliders that show at a pixel, nearest first.
func (sim *simulation) hitsUnder(cam *camera.Camera, pixel [2]float64) (found []mote.RayHit) {
	if cam.Distance == 0 {
		return sim.hitsAt(pointAt(cam, pixel, 0), pickReach/cam.Scale)
	}
	const mostLayers = 8
	way := mote.Vec(cam.Ray(pixel[0], pixel[1])).Scale(cam.Distance)
	ray := mote.Ray{From: mote.Vec(cam.Eye()), SkipParticles: true}
	ray.To = ray.From.Add(way.Scale(farthestPick))
	for range mostLayers {
		hit, ok, _ := sim.world.CastRay(ray)
		if !ok {
			break
		}
		found = append(found, hit)
		ray.From = hit.Point.Add(way.Scale(1e-4))
	}
	return found
}

// hitsAt is hitsUnder in 2D, where bodies lie over colliders, and later ones over earlier. A point out of range has none.
func (sim *simulation) hitsAt(point mote.Vec, reach float64) (found []mote.RayHit) {
	colliders, _ := sim.world.CollidersAt(point, reach)
	for _, collider := range colliders {
		found = append(found, mote.RayHit{Collider: collider})
	}
	bodies, _ := sim.world.BodiesAt(point, 0)
	if len(bodies) == 0 {
		bodies, _ = sim.world.BodiesAt(point, reach)
	}
	for _, body := range bodies {
		hit := mote.RayHit{Body: body}
		hit.Point = point
		found = append(found, hit)
	}
	slices.Reverse(found)
	return found
}
