package encode

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/atomicfile"
)

// FastestGIF is the most frames a second that players honour: they slow shorter delays to a tenth of a second.
const FastestGIF = 50

// A gifFile has one palette for all its frames, since palettes that change make
// colours flicker. Frames wait in a spool until the last one has been counted.
// The standard library's encoder is no use here, as it wants them all in memory.
type gifFile struct {
	file        destination
	size        image.Point
	fps         float64
	transparent bool
	spool       *spool
	colors      histogram
	frames      int
}

// A destination takes the bytes of a file, which count only once they are committed.
type destination interface {
	io.Writer
	Commit() error
	Discard()
}

type inMemory struct{ io.Writer }

func (inMemory) Commit() error { return nil }
func (inMemory) Discard()      {}

// NewGIFInMemory is NewGIF for a program that has no files. It keeps its frames, compressed, until it is closed.
func NewGIFInMemory(out io.Writer, size image.Point, fps float64) Encoder {
	return &gifFile{file: inMemory{out}, size: size, fps: fps, spool: newSpoolInMemory()}
}

// NewGIF starts an animation that repeats for ever.
func NewGIF(path string, size image.Point, fps float64, transparent bool) (Encoder, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	g := &gifFile{file: file, size: size, fps: fps, transparent: transparent}
	if g.spool, err = newSpool(); err != nil {
		file.Discard()
		return nil, err
	}
	return g, nil
}

func (g *gifFile) Add(frame *image.NRGBA) error {
	g.colors.add(frame.Pix)
	g.frames++
	return g.spool.write(frame.Pix)
}

func (g *gifFile) Discard() {
	g.spool.remove()
	g.file.Discard()
}

func (g *gifFile) Close() error {
	defer g.Discard()
	frames, err := g.spool.rewind()
	if err != nil {
		return err
	}
	palette := g.colors.palette(255) // one index is left for transparency
	dither := newDitherer(palette)
	out := bufio.NewWriter(g.file) // it keeps its first error for Flush
	_, _ = out.Write(g.header(palette))

	area := g.size.X * g.size.Y
	pix := make([]uint8, 4*area)
	indexes := make([]uint8, area)
	shown := bytes.Repeat([]uint8{dither.clear}, area)
	for frame := range g.frames {
		if _, err := io.ReadFull(frames, pix); err != nil {
			return spoolError(err)
		}
		dither.index(indexes, pix, g.size.X)
		box := image.Rectangle{Max: g.size}
		if !g.transparent {
			box = g.keepChanges(indexes, shown, dither.clear)
		}
		_, _ = out.Write(g.frameHeader(frame, box, dither.clear))
		g.writePixels(out, indexes, box)
	}
	_ = out.WriteByte(';')
	if err := out.Flush(); err != nil {
		return err
	}
	return g.file.Commit()
}

func appendShorts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func (g *gifFile) header(palette []rgb) []byte {
	const globalPaletteOf256 = 0xf7
	b := append(appendShorts([]byte("GIF89a"), g.size.X, g.size.Y), globalPaletteOf256, uint8(len(palette)), 0)
	for _, c := range palette {
		b = append(b, uint8(c>>16), uint8(c>>8), uint8(c))
	}
	b = append(b, make([]byte, 3*(256-len(palette)))...)
	const repeatForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	return append(b, repeatForEver...)
}

func (g *gifFile) frameHeader(frame int, box image.Rectangle, clearIndex uint8) []byte {
	const keep, erase, hasTransparency = 1 << 2, 2 << 2, 1
	flags := uint8(keep | hasTransparency)
	if g.transparent {
		flags = erase | hasTransparency
	}
	// Delays are whole hundredths. Rounding each frame's start, not its length, keeps time at any rate.
	start := func(frame int) int { return int(math.Round(float64(frame) * 100 / g.fps)) }
	b := appendShorts([]byte{0x21, 0xf9, 4, flags}, start(frame+1)-start(frame))
	b = appendShorts(append(b, clearIndex, 0, ','), box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	return append(b, 0)
}

// keepChanges makes the pixels that are shown already transparent, where that
// compresses better, and returns the box round the others.
func (g *gifFile) keepChanges(indexes, shown []uint8, clearIndex uint8) image.Rectangle {
	var box image.Rectangle
	for y := range g.size.Y {
		row, old := indexes[y*g.size.X:][:g.size.X], shown[y*g.size.X:]
		first, last := len(row), -1
		for x := 0; x < len(row); {
			if row[x] != old[x] {
				old[x], first, last = row[x], min(first, x), x
				x++
				continue
			}
			// An unchanged run of one index costs no more than a transparent one, and often joins its neighbours.
			start, plain := x, true
			for ; x < len(row) && row[x] == old[x]; x++ {
				plain = plain && row[x] == row[start]
			}
			for i := start; !plain && i < x; i++ {
				row[i] = clearIndex
			}
		}
		if last >= 0 {
			box = box.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}

func (g *gifFile) writePixels(out *bufio.Writer, indexes []uint8, box image.Rectangle) {
	const bitsPerIndex, longestBlock = 8, 255
	var packed bytes.Buffer // which never fails
	packer := lzw.NewWriter(&packed, lzw.LSB, bitsPerIndex)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		_, _ = packer.Write(indexes[y*g.size.X:][box.Min.X:box.Max.X])
	}
	_ = packer.Close()
	_ = out.WriteByte(bitsPerIndex)
	for block := range slices.Chunk(packed.Bytes(), longestBlock) {
		_ = out.WriteByte(uint8(len(block)))
		_, _ = out.Write(block)
	}
	_ = out.WriteByte(0)
}
