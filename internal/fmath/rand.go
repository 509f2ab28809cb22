package fmath

import "math"

// Rand is a SplitMix64 random stream. It is plain data: a copy continues alike.
type Rand struct{ State uint64 }

// golden is 2⁶⁴ over the golden ratio, the stream's increment.
const golden = 0x9e3779b97f4a7c15

// NewRand returns one of the independent streams of a seed.
func NewRand(seed, stream uint64) Rand { return Rand{Mix(Mix(seed+golden) ^ Mix(stream))} }

// Mix scrambles x one to one, so that near values give unrelated results.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.State += golden
	return Mix(r.State)
}

// Fill fills words with random bits.
func (r *Rand) Fill(words []uint32) {
	own := *r // which can stay in a register
	for ; len(words) > 1; words = words[2:] {
		bits := own.Uint64()
		words[0], words[1] = uint32(bits), uint32(bits>>32)
	}
	if len(words) > 0 {
		words[0] = uint32(own.Uint64())
	}
	*r = own
}

// Float returns a uniform number in [0, 1).
func (r *Rand) Float() float64 { return float64(float64(int64(r.Uint64()>>11)) * 0x1p-53) }

// Between returns a uniform number from lo to hi. It draws nothing if they are equal.
func (r *Rand) Between(lo, hi float64) float64 {
	if lo == hi {
		return lo
	}
	return lo + float64((hi-lo)*r.Float())
}

// InBox returns a uniform point of b.
func (r *Rand) InBox(b Box) Vec {
	return Vec{r.Between(b.Min.X, b.Max.X), r.Between(b.Min.Y, b.Max.Y), r.Between(b.Min.Z, b.Max.Z)}
}

// Direction returns a unit vector, uniform on the circle or the sphere.
func (r *Rand) Direction(dims int) Vec {
	for {
		// A cube's points are uniform in direction only inside its ball.
		v := Vec{X: r.Between(-1, 1), Y: r.Between(-1, 1)}
		if dims == 3 {
			v.Z = r.Between(-1, 1)
		}
		if square := v.Dot(v); square <= 1 && square > 1e-6 {
			return v.Scale(1 / math.Sqrt(square))
		}
	}
}
