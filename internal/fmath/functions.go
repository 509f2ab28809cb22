package fmath

import "math"

// Ln 2 and π/2 are each split into a head with trailing zero bits, whose
// multiples are exact, and the remainder.
const (
	ln2Head    = 0x1.62e42feep-1
	ln2Tail    = math.Ln2 - ln2Head
	halfPiHead = 0x1.921fb544p0
	halfPiTail = math.Pi/2 - halfPiHead
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x < -700:
		return 0
	case x > 709:
		return math.Inf(1)
	}
	// x = k ln 2 + r with |r| ≤ 0.35, where 14 Taylor terms reach the last bit.
	k := math.Round(x / math.Ln2)
	r := x - float64(k*ln2Head) - float64(k*ln2Tail)
	sum := 1.0
	for n := 14.0; n > 0; n-- {
		sum = 1 + float64(sum*r)/n
	}
	return float64(sum * math.Float64frombits(uint64(int64(k)+1023)<<52))
}

// Log returns the natural logarithm of a positive, finite x.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// ln f = 2 artanh s = 2 (s + s³/3 + s⁵/5 ...), with |s| ≤ 0.172.
	s := (fraction - 1) / (fraction + 1)
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n + float64(sum*s*s)
	}
	k := float64(exponent)
	return float64(k*ln2Head) + (float64(2*s*sum) + float64(k*ln2Tail))
}

// SinCos returns the sine and cosine of a finite angle in radians.
func SinCos(angle float64) (sin, cos float64) {
	if math.Abs(angle) > 1e6 {
		angle = math.Mod(angle, 2*math.Pi) // exact, so the same everywhere
	}
	quarters := math.Round(angle / (math.Pi / 2))
	return turnQuarters(angle-float64(quarters*halfPiHead)-float64(quarters*halfPiTail), quarters)
}

// SinCosDegrees is SinCos for degrees. It is exact at right angles.
func SinCosDegrees(angle float64) (sin, cos float64) {
	angle = math.Mod(angle, 360)
	quarters := math.Round(angle / 90)
	return turnQuarters(float64((angle-float64(quarters*90))*(math.Pi/180)), quarters)
}

// turnQuarters returns the sine and cosine of r + quarters × π/2, for |r| ≤ π/4.
func turnQuarters(r, quarters float64) (sin, cos float64) {
	square := float64(r * r)
	sin, cos = 1, 1
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*square)/(n*(n+1))
		cos = 1 - float64(cos*square)/(n*(n-1))
	}
	sin = float64(sin * r)
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}
