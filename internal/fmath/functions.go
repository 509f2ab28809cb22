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

// RadiansPerDegree turns an angle in degrees into radians.
const RadiansPerDegree = math.Pi / 180

// SinCosDegrees is SinCos for degrees. It is exact at right angles.
func SinCosDegrees(angle float64) (sin, cos float64) {
	angle = math.Mod(angle, 360)
	quarters := math.Round(angle / 90)
	return turnQuarters(float64((angle-float64(quarters*90))*(math.Pi/180)), quarters)
}

// spokes is the sine and cosine of each 256th of a turn.
var spokes = func() (table [256][2]float64) {
	for i := range table {
		table[i][0], table[i][1] = SinCosDegrees(float64(i) * (360.0 / float64(len(table))))
	}
	return table
}()

// SinCosTurns is SinCos for an angle of -1 to 1 turns. It is many times quicker, has no branch, and is right to 10⁻¹⁴.
func SinCosTurns(turns float64) (sin, cos float64) {
	const rounder = 0x1.8p52 // adding it leaves a whole number, in the low bits
	at := float64(turns * float64(len(spokes)))
	nearest := at + rounder
	spoke, r := &spokes[uint8(math.Float64bits(nearest))], float64((at-(nearest-rounder))*(2*math.Pi/float64(len(spokes))))
	square := float64(r * r)
	sin = r - float64(float64(r*square)*(1.0/6-float64(square*(1.0/120))))
	cos = 1 - float64(square*(0.5-float64(square*(1.0/24))))
	return float64(spoke[0]*cos) + float64(spoke[1]*sin), float64(spoke[1]*cos) - float64(spoke[0]*sin)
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
