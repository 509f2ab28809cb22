package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestCull(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		j := CullJob{Pos: [2][]float32{tr.column(-3, 3), tr.column(-3, 3)}, Radius: tr.column(0, 1), Radii: 1.5, Min: [2]float32{-1, 0}, Max: [2]float32{1, 2}}
		if !tr.plain {
			s.Cull(&j)
			return j.Inside.Append(nil, 0)
		}
		var inside []int32
		for i, radius := range j.Radius {
			x, y, reach := j.Pos[0][i], j.Pos[1][i], mul(radius, j.Radii)
			if outside := x+reach < -1 || x-reach > 1 || y+reach < 0 || y-reach > 2; !outside {
				inside = append(inside, int32(i))
			}
		}
		return inside
	})
}

func (t *trial) colors(n int, most float32) [][4]float32 {
	colors := guarded(t, n, [4]float32{7})
	for i := range colors {
		colors[i] = [4]float32(t.numbers(4, -0.01, most))
	}
	return colors
}

func TestToneMap(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		j := ToneJob{Paint: tr.colors(tr.n, 1.2), Halo: tr.colors(tr.n/4+2, 0.5), CellsPerPixel: 0.25, Levels: [3][]int32{tr.rows(), tr.rows(), tr.rows()}}
		if tr.dims == 3 {
			j.Light = tr.colors(tr.n, 3)
		}
		if !tr.plain {
			s.ToneMap(&j)
			return j.Levels
		}
		for x, paint := range j.Paint {
			if j.Light != nil {
				at := greater(mul(float32(x)+0.5, 0.25)-0.5, 0)
				left, right := vec(j.Halo[int(at)][:3]), vec(j.Halo[int(at)+1][:3])
				light := vec(j.Light[x][:3]).plus(left.plus(right.minus(left).times(at - float32(int(at)))))
				peak := greater(greater(greater(light[0], light[1]), light[2]), 1e-5)
				for channel, v := range light {
					v += mul(mul(mul(peak, peak), peak), 0.045) / (mul(peak, peak) + 4)
					paint[channel] += mul(pick(v > 1e-5, v/sqrt(mul(v, v)+1), v), 1-paint[channel])
				}
			}
			for channel, levels := range j.Levels {
				levels[x] = int32(clamp(mul(paint[channel], ToneLevels)+0.5, 0, ToneLevels))
			}
		}
		return j.Levels
	})
}

func TestBrightLightRollsOffToWhite(t *testing.T) {
	var light [][4]float32
	for strength := float32(0.01); strength < 2000; strength *= 1.5 {
		light = append(light, [4]float32{strength, 0.1 * strength})
	}
	n := len(light)
	j := ToneJob{Paint: make([][4]float32, n), Light: light, Halo: make([][4]float32, 2), Levels: [3][]int32{make([]int32, n), make([]int32, n), make([]int32, n)}}
	Go.ToneMap(&j)
	for channel, levels := range j.Levels {
		if !slices.IsSorted(levels) || float64(levels[n-1]) < 0.99*ToneLevels {
			t.Errorf("as red light grows, channel %d has the levels %v; want a rise to white", channel, levels)
		}
	}
	for i, l := range light {
		if got := float64(j.Levels[0][i]) / ToneLevels; l[0] < 0.1 && math.Abs(got/float64(l[0])-1) > 0.01 {
			t.Errorf("dim light %v became %v", l[0], got)
		}
	}
}
