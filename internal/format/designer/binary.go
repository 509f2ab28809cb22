package designer

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"howett.net/plist"
)

var errBinary = errors.New("is a damaged binary plist, or not one dictionary of settings; export it again")

func (s *settings) readBinary(data []byte) (err error) {
	defer func() {
		if recover() != nil { // the library, like isSmall, indexes past the end of a damaged file
			err = errBinary
		}
	}()
	var dict map[string]any
	if !isSmall(data) {
		return errBinary
	}
	if _, err := plist.Unmarshal(data, &dict); err != nil {
		return errBinary
	}
	for _, name := range slices.Sorted(maps.Keys(dict)) {
		text := ""
		switch value := dict[name].(type) {
		case string:
			text = value
		case bool, int64, uint64, float32, float64:
			text = fmt.Sprint(value)
		case []byte:
			if strings.EqualFold(name, "textureImageData") {
				text = base64.StdEncoding.EncodeToString(value)
			}
		}
		s.add(name, text, 0)
	}
	return nil
}

// isSmall reports whether a binary plist decodes to about its own size. The library sets no limit, and
// objects may overlap or be shared, so a kilobyte can stand for gigabytes. This reads only their lengths.
func isSmall(data []byte) bool {
	const (
		mostObjects, mostValues         = 10 * maxSettings, 1e6
		ascii, utf16, array, dictionary = 0x5, 0x6, 0xa, 0xd // the high half of an object's first byte
	)
	number := func(at, size uint64) (value uint64) {
		for _, b := range data[at : at+size] {
			value = value<<8 | uint64(b)
		}
		return value
	}
	trailer := uint64(len(data) - 32)
	offsetSize := number(trailer+6, 1)
	objects := number(trailer+8, 8)
	table := number(trailer+24, 8)
	characters, values := 0.0, 1.0
	for i := range min(objects, mostObjects) {
		at := number(table+i*offsetSize, offsetSize)
		kind, length := data[at]>>4, uint64(data[at]&0xf)
		if length == 0xf && kind >= ascii { // the length follows, as an integer
			length = number(at+2, 1<<(data[at+1]&0xf))
		}
		switch kind {
		case ascii, utf16:
			characters += float64(length)
		case array, dictionary:
			values *= 1 + float64(length) // as if each held the next
		}
	}
	return objects <= mostObjects && values <= mostValues && characters <= float64(len(data))
}
