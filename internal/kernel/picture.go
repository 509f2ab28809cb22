package kernel

// CullJob asks which discs reach into a rectangle, or touch it.
type CullJob struct {
	Pos    [2][]float32
	Radius []float32
	// Radii is how far a disc reaches, in its own radii.
	Radii    float32
	Min, Max [2]float32
	Inside   Marks
}

// ToneJob asks for the tones of a row of pixels: their light, which has no limit, is brought below 1,
// and added in the room that their paint leaves. Colours are linear red, green and blue, and a fourth number that is not read.
type ToneJob struct {
	// Light is empty if there is none, and no Halo either.
	Paint, Light [][4]float32
	// Halo is more light, in cells that are wider than pixels. It is interpolated
	// between their centres, and has one more cell than the row needs.
	Halo          [][4]float32
	CellsPerPixel float32
	// Levels gets each channel, from 0 to ToneLevels.
	Levels [3][]int32
}

// ToneLevels is fine enough that every 8-bit sRGB value survives decoding and encoding.
const ToneLevels = 1 << 14
