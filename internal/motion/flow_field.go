package motion

import "github.com/mote-engine/mote/internal/mazegrid"

// FlowField is a wind that blows through a maze to its goal.
type FlowField struct {
	Flow        *mazegrid.Flow
	Corner      Vec     // the top left one
	Down        float64 // 1 if rows go toward +y, and -1 if not
	Cell, Speed float64
}

// at returns the wind at p, if there is any.
func (c *FlowField) at(p Vec) (Vec, bool) {
	right, down, ok := c.Flow.At((p.X-c.Corner.X)/c.Cell, c.Down*(p.Y-c.Corner.Y)/c.Cell)
	return Vec{X: right, Y: c.Down * down}.Scale(c.Speed), ok
}
