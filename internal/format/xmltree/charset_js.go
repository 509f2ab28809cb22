package xmltree

import (
	"syscall/js"
	"unicode/utf8"

	"github.com/mote-engine/mote/internal/format/plaintext"
)

// decodeAs does what the function in charset.go does, with the browser's decoder. Go's tables would add half a
// megabyte to every download.
func decodeAs(data []byte, label string) (text string) {
	if utf8.Valid(data) {
		return plaintext.Decode(data)
	}
	defer func() {
		if recover() != nil { // The browser throws an error for an unknown label.
			text = plaintext.Decode(data)
		}
	}()
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return js.Global().Get("TextDecoder").New(label).Call("decode", bytes).String()
}
