package particles

import "image/color"

// A Variation is how a particle differs from its material, because of the spawning that it comes from. The zero value is none.
type Variation struct {
	Tint  uint32  `key:"tint"`  // Red, green, blue and alpha, from the lowest byte up; 0 for none.
	Scale float32 `key:"scale"` // 0 for 1.
}

// PackTint returns a colour as a Variation holds it.
func PackTint(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// UnpackTint undoes PackTint, but returns white for none.
func UnpackTint(tint uint32) color.NRGBA {
	if tint == 0 {
		tint = ^tint
	}
	return color.NRGBA{R: uint8(tint), G: uint8(tint >> 8), B: uint8(tint >> 16), A: uint8(tint >> 24)}
}
