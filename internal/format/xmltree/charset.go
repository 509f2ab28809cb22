//go:build !js

package xmltree

import (
	"golang.org/x/text/encoding/htmlindex"

	"github.com/mote-engine/mote/internal/format/plaintext"
)

// decodeAs returns the text of a file that names its encoding by one of the web's labels. An unknown label is ignored.
func decodeAs(data []byte, label string) string {
	declared, err := htmlindex.Get(label)
	if err != nil {
		return plaintext.Decode(data)
	}
	return plaintext.DecodeAs(data, declared)
}
