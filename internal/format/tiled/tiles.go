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
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

const (
	// maxTiles bounds the chosen layers together, and so what they unpack to: 4 bytes each.
	maxTiles = 1 << 24
	// idBits leaves out the top four, which flip a tile.
	idBits = 1<<28 - 1
)

func (r *reader) readTiles(l *layer) {
	data := l.Child("data")
	if data == nil {
		return
	}
	at := slices.IndexFunc(r.Sheets, func(s *Sheet) bool { return s.Offset == l.offset })
	sheet := &Sheet{Offset: l.offset}
	if at >= 0 {
		sheet = r.Sheets[at]
	}
	if data.Child("chunk") == nil && (len(data.Children) > 0 || len(bytes.TrimSpace(data.Text)) > 0) {
		r.readBlock(l, sheet, data, l.element)
	}
	for _, chunk := range data.Children {
		if chunk.Name == "chunk" && r.err == nil {
			r.readBlock(l, sheet, chunk, chunk)
		}
	}
	if sheet.Layers = append(sheet.Layers, l.path()); at < 0 && len(sheet.Runs) > 0 {
		r.Sheets = append(r.Sheets, sheet)
	}
}

// readBlock adds the tiles in content, whose place and size are attributes of frame.
func (r *reader) readBlock(l *layer, sheet *Sheet, content, frame *element) {
	left, top, width, height := r.whole(frame, "x"), r.whole(frame, "y"), r.whole(frame, "width"), r.whole(frame, "height")
	if width < 1 || height < 1 {
		r.fail(frame, "layer %q needs a width and a height of 1 or more", l.path())
		return
	} else if height > (maxTiles-r.tiles)/width {
		r.fail(frame, "layer %q takes the map past %d tiles, the limit; choose fewer layers", l.path(), maxTiles)
		return
	}
	r.tiles += width * height
	ids, err := decode(l.Child("data"), content, width*height)
	if err != nil {
		r.fail(content, "layer %q: %v", l.path(), err)
		return
	}
	seen := uint32(0)
	for i, id := range ids {
		if id &= idBits; id == 0 {
			continue
		} else if id != seen {
			seen = id
			r.warnOfShapes(l, r.tile(r.tilesets, id))
		}
		row, column := int32(top+i/width), int32(left+i%width)
		if last := len(sheet.Runs) - 1; last >= 0 && sheet.Runs[last].Row == row && sheet.Runs[last].To == column {
			sheet.Runs[last].To++
		} else {
			sheet.Runs = append(sheet.Runs, Run{row, column, column + 1})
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
		if decoder, err = zstd.NewReader(content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*maxTiles)); err == nil {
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
