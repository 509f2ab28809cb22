package union

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

func square(x, y, side float64) []fmath.Vec {
	return []fmath.Vec{{X: x, Y: y}, {X: x + side, Y: y}, {X: x + side, Y: y + side}, {X: x, Y: y + side}}
}

func covers(polygons [][]fmath.Vec, p fmath.Vec) (count int) {
	for _, points := range polygons {
		if (&collide.Shape{Kind: collide.Polygon, Points: points}).Contains(p) {
			count++
		}
	}
	return count
}

func TestTheUnionCoversEachPointOnce(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		side := 6
		if seed == 0 {
			side = 70 // enough for an outline that is cut for its length
		}
		var given [][]fmath.Vec
		for i := range side * side {
			x, y := float64(16*(i%side)-40), float64(16*(i/side)-40)
			tile := square(x, y, 16)
			switch random.IntN(5) {
			case 0:
				continue
			case 1:
				corner := random.IntN(4)
				tile = slices.Delete(tile, corner, corner+1)
			case 2:
				if seed%2 == 1 { // drawn freehand, and over the edges
					tile = tile[:3]
					for k := range tile {
						tile[k] = fmath.Vec{X: x - 8 + 32*random.Float64(), Y: y - 8 + 32*random.Float64()}
					}
				}
			}
			given = append(given, tile)
		}
		merged, err := Of(given, 16)
		if err != nil || len(merged) >= len(given) || slices.ContainsFunc(merged, func(p []fmath.Vec) bool { return len(p) > maxCorners }) {
			t.Fatalf("seed %d: %d polygons became %d: %v", seed, len(given), len(merged), err)
		}
		wrong := 0
		for range 1000 {
			p := fmath.Vec{X: float64(16*side+20)*random.Float64() - 50, Y: float64(16*side+20)*random.Float64() - 50}
			if covers(merged, p) != min(covers(given, p), 1) {
				wrong++
			}
		}
		if wrong > int(seed%2) { // a point may lie within the rounding of a freehand edge
			t.Errorf("seed %d: %d points are wrong", seed, wrong)
		}
	}
}

func TestTouchingPolygonsLeaveNoSeam(t *testing.T) {
	slope := []fmath.Vec{{}, {X: 2, Y: 2}, {X: 2}}
	merged, err := Of([][]fmath.Vec{slope, square(2, 0, 2), square(4, 1, 1), square(4, 0, 1), square(5, 2, 1)}, 1)
	want := [][]fmath.Vec{{{X: 5}, {X: 5, Y: 2}, {X: 2, Y: 2}, {}}, {{X: 6, Y: 2}, {X: 6, Y: 3}, {X: 5, Y: 3}, {X: 5, Y: 2}}}
	if err != nil || !slices.EqualFunc(merged, want, slices.Equal) {
		t.Errorf("got %v, %v", merged, err)
	}
}

func FuzzUnion(f *testing.F) {
	f.Add([]byte("\x00\x00\x10\x00\x10\x10\x05\x01\x09\x20\x01\x07"), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, shrink uint8) {
		var given [][]fmath.Vec
		scale := 1 / float64(1+8*int(shrink)) // down to where rounding decides everything
		for triangle := range slices.Chunk(data[:min(len(data)/6, 40)*6], 6) {
			var points []fmath.Vec
			for xy := range slices.Chunk(triangle, 2) {
				points = append(points, fmath.Vec{X: float64(xy[0]), Y: float64(xy[1])}.Scale(scale))
			}
			given = append(given, points)
		}
		merged, err := Of(given, 1)
		for i := 0; i < 50 && err == nil; i++ {
			if p := (fmath.Vec{X: 5.1234*float64(i) + 0.0137, Y: float64(i*37%256) + 0.4171}).Scale(scale); covers(merged, p) > 1 {
				t.Fatalf("%v is covered twice", p)
			}
		}
	})
}
