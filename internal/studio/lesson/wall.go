package lesson

import (
	"errors"

	"github.com/mote-engine/mote"
)

// wallInput is one step's travel, among a segment and a circle.
type wallInput struct {
	From   xy      `json:"from"`
	To     xy      `json:"to"`
	Wall   [2]xy   `json:"wall"`
	Center xy      `json:"center"`
	Radius float64 `json:"radius"`
}

type wallFigure struct {
	// Hit is nil if the travel meets nothing.
	Hit *wallHit `json:"hit"`
	// Path is where the engine takes a point in that step: from its start, by each bounce, to its end.
	Path []xy `json:"path"`
}

type wallHit struct {
	Point    xy      `json:"point"`
	Normal   xy      `json:"normal"`
	Fraction float64 `json:"fraction"`
}

func wall(in wallInput) (f wallFigure, err error) {
	travel := mote.Segment{From: in.From.vec(), To: in.To.vec()}
	segment := mote.Segment{From: in.Wall[0].vec(), To: in.Wall[1].vec()}
	circle := mote.Circle{Center: in.Center.vec(), Radius: in.Radius, Hollow: true}
	hit, found := travel.IntersectSegment(segment)
	if other, ok := travel.IntersectCircle(circle); ok && (!found || other.Fraction < hit.Fraction) {
		hit, found = other, true
	}
	if found {
		f.Hit = &wallHit{flat(hit.Point), flat(hit.Normal), hit.Fraction}
	}
	f.Path, err = bounces(travel, segment, circle)
	return f, err
}

func bounces(travel mote.Segment, shapes ...mote.Shape) ([]xy, error) {
	world, err := newWorld(mote.Config{Step: 1}, mote.Material{Kind: mote.Spark, Restitution: 1})
	for _, shape := range shapes {
		if err == nil {
			_, err = world.AddCollider(mote.Collider{Shape: shape})
		}
	}
	if err != nil {
		return nil, err
	}
	point, err := world.AddParticle(mote.Particle{Material: it, Position: travel.From, Velocity: travel.To.Sub(travel.From)})
	if err = errors.Join(err, world.Step()); err != nil {
		return nil, err
	}
	path := []xy{flat(travel.From)}
	for _, hit := range world.Hits() {
		path = append(path, flat(hit.Point))
	}
	end, err := world.Particle(point)
	return append(path, flat(end.Position)), err
}
