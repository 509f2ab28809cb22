package frame

import (
	"encoding/binary"
	"math"

	"github.com/mote-engine/mote/internal/raster"
)

func appendFloat(out []byte, value float32) []byte {
	return binary.LittleEndian.AppendUint32(out, math.Float32bits(value))
}

// half returns the 16-bit float nearest to value, kept from 0 to the largest finite one.
func half(value float32) uint64 {
	const smallestNormal, largest, biasChange = 0x1p-14, 65504, (127 - 15) << 23
	switch {
	case value >= largest:
		value = largest
	case value >= smallestNormal:
	case value > 0:
		return uint64(value*0x1p24 + 0.5)
	default:
		return 0
	}
	return uint64(math.Float32bits(value)-biasChange+1<<12) >> 13
}

func halves(c raster.Color) uint64 { return half(c.R) | half(c.G)<<16 | half(c.B)<<32 | half(c.A)<<48 }

// signed maps -1 to 1 onto 16 bits.
func signed(value float32) uint64 { return uint64(uint16(int16(value * math.MaxInt16))) }

func root(value float32) uint8 { return uint8(math.Sqrt(float64(min(max(value, 0), 1)))*0xff + 0.5) }
