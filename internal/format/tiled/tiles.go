package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/level"
)

// A block is a rectangle of tiles: all of a layer, or one chunk of an infinite one.
type block struct {
	left, top, width int
	ids              []uint32
}

// blocksOf decodes a layer's tiles, once.
func (r *reader) blocksOf(l *layer) []block {
	data := l.Child("data")
	if data == nil || l.blocks != nil {
		return l.blocks
	}
	if data.Child("chunk") == nil && (len(data.Children) > 0 || len(bytes.TrimSpace(data.Text)) > 0) {
		r.decodeBlock(l, data, l.element)
	}
	for _, chunk := range data.Children {
		if chunk.Name == "chunk" && r.err == nil {
			r.decodeBlock(l, chunk, chunk)
		}
	}
	return l.blocks
}

// decodeBlock adds the tiles in content, whose place and size are attributes of frame.
func (r *reader) decodeBlock(l *layer, content, frame *element) {
	width, height := r.whole(frame, "width"), r.whole(frame, "height")
	switch {
	case width < 1 || height < 1:
		r.fail(frame, "layer %q needs a width and a height of 1 or more", l.Path())
		return
	case height > (level.MaxTiles-r.tiles)/width:
		r.fail(frame, "layer %q takes the map past %d tiles, the limit; choose fewer layers", l.Path(), level.MaxTiles)
		return
	}
	r.tiles += width * height
	ids, err := decode(l.Child("data"), content, width*height)
	if err != nil {
		r.fail(content, "layer %q: %v", l.Path(), err)
		return
	}
	l.blocks = append(l.blocks, block{r.whole(frame, "x"), r.whole(frame, "y"), width, ids})
}

// A cell is a place in a layer.
type cell struct{ column, row int32 }

// tilesOf yields the cells of a layer that hold a tile, with its id.
func (r *reader) tilesOf(l *layer) iter.Seq2[cell, uint32] {
	return func(yield func(cell, uint32) bool) {
		for _, b := range r.blocksOf(l) {
			for i, id := range b.ids {
				if id&idBits != 0 && !yield(cell{int32(b.left + i%b.width), int32(b.top + i/b.width)}, id) {
					return
				}
			}
		}
	}
}

// isFloor reports whether a layer's tiles, or one of its objects, cover nearly the whole map.
func (r *reader) isFloor(l *layer) bool {
	cellArea, area := float64(r.cellWidth)*float64(r.cellHeight), 0.0
	box := fmath.EmptyBox()
	for at := range r.tilesOf(l) {
		area += float64(cellArea)
		box = box.Include(fmath.Vec{X: float64(at.column), Y: float64(at.row)})
	}
	if r.Size == (fmath.Vec{}) {
		// An infinite map has no edge, so the tiles must fill their own box, and be more than a slab.
		const thickestSlab = 8
		size := box.Size().Add(fmath.Splat(1))
		return min(size.X, size.Y) > thickestSlab && area >= level.FloorShare*size.X*size.Y*cellArea
	}
	for _, e := range l.Children {
		if e.Name == "object" && (&instance{own: e}).form() == nil {
			area = max(area, min(r.number(e, "width", 0), r.Size.X)*min(r.number(e, "height", 0), r.Size.Y))
		}
	}
	return area >= level.FloorShare*r.Size.X*r.Size.Y
}

func (r *reader) hasShapes(l *layer) bool {
	for _, id := range r.tilesOf(l) {
		if r.tile(l, r.tilesets, id).shapes != nil {
			return true
		}
	}
	return false
}

// readTiles adds the collision shapes of each tile, or the whole of one that has none.
func (r *reader) readTiles(l *layer) {
	path, isFloor := l.Path(), r.isFloor(l)
	shapesOnly := isFloor && r.hasShapes(l)
	if shapesOnly {
		r.Notes = append(r.Notes, fmt.Sprintf("layer %q covers nearly the whole map, so only the collision shapes of its tiles are solid", path))
	}
	lattice := level.Lattice{Offset: l.offset, Width: r.cellWidth, Height: r.cellHeight}
	var sheet *level.Sheet
	var t *tile
	var lastID uint32
	for at, id := range r.tilesOf(l) {
		if id != lastID {
			lastID = id
			t = r.tile(l, r.tilesets, id)
		}
		shapes := t.shapes
		switch {
		case r.err != nil:
			return
		case shapes != nil || shapesOnly:
		case t.size == r.unknownTile.size && t.offset == fmath.Vec{} && (id&flipDiagonal == 0 || t.size.X == t.size.Y):
			if sheet == nil {
				sheet = r.Sheet(path, lattice)
			}
			sheet.Fill(level.Run{Row: at.row, From: at.column, To: at.column + 1})
		default:
			shapes = []level.Object{t.whole()}
		}
		for _, shape := range shapes {
			shape.Layer = path
			r.AddTile(shape.Mapped(t.inCell(lattice, at.column, at.row, id)), lattice)
			r.checkLimits(l.element)
		}
	}
}

// decode returns exactly count ids from content, which is encoded as data says.
func decode(data, content *element, count int) (ids []uint32, err error) {
	switch encoding := data.Attr("encoding"); encoding {
	case "":
		ids, err = parseIDs(func(yield func(string) bool) {
			for _, tile := range content.Children {
				if !yield("0" + tile.Attr("gid")) {
					return
				}
			}
		})
	case "csv":
		ids, err = parseIDs(strings.FieldsFuncSeq(string(content.Text), func(c rune) bool { return c == ',' || unicode.IsSpace(c) }))
	case "base64":
		ids, err = unpack(string(content.Text), data.Attr("compression"), count)
	default:
		err = fmt.Errorf("the encoding %.40q is unknown; save it as CSV or base64", encoding)
	}
	if err == nil && len(ids) > count {
		err = fmt.Errorf("it has more tiles than the %d that its width and height make", count)
	} else if err == nil && len(ids) < count {
		err = fmt.Errorf("it has %d tiles, and its width and height make %d", len(ids), count)
	}
	return ids, err
}

func parseIDs(texts iter.Seq[string]) (ids []uint32, err error) {
	for text := range texts {
		id, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("tile %d is %.40q, which is not a tile id", len(ids)+1, text)
		}
		ids = append(ids, uint32(id))
	}
	return ids, nil
}

// unpack stops one id past count.
func unpack(text, compression string, count int) ([]uint32, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, err
	}
	var content io.Reader = bytes.NewReader(data)
	switch compression {
	case "":
	case "gzip":
		content, err = gzip.NewReader(content)
	case "zlib":
		content, err = zlib.NewReader(content)
	case "zstd":
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*level.MaxTiles))
		if err == nil {
			defer decoder.Close()
			content = decoder
		}
	default:
		return nil, fmt.Errorf("the compression %.40q is unknown; use gzip, zlib or zstd", compression)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(content, 4*int64(count+1)))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged: %w", compression, err)
	} else if len(data)%4 != 0 {
		return nil, errors.New("its data ends in the middle of a tile")
	}
	ids := make([]uint32, len(data)/4)
	for i := range ids {
		ids[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return ids, nil
}
