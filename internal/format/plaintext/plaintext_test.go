package plaintext

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	// The first character outside ASCII comes late, where a look at the beginning would miss it.
	want := strings.Repeat("0,1\r\n", 5000) + "Café – 30°"
	for _, form := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		data, err := form.NewEncoder().Bytes([]byte(want))
		if got := Decode(data); err != nil || got != want {
			t.Errorf("%v: %v, and it ends in %q", form, err, got[len(got)-20:])
		}
	}
}
