package site

import (
	"testing"

	"github.com/mote-engine/mote/internal/studio/gallery"
)

// The browser tests of the static site check that the page undoes this.
func TestOperandsMoveToStreamsOfTheirOwn(t *testing.T) {
	filters := []gallery.OperandFilter{{Marker: []byte("<>"), Delta: true}, {Marker: []byte(">")}, {Marker: []byte("#"), List: true}}
	// The third operand looks like a marker, and the last is cut short.
	got := splitOperands([]byte("x<>\x85\x09y<>\x87\x08z>>#\x01ab<>\x88"), filters)
	const lengths = "\x0b\x00\x00\x00" + "\x05\x00\x00\x00" + "\x01\x00\x00\x00" + "\x03\x00\x00\x00"
	if want := lengths + "x<>y<>z>#<>" + "\x85\x09\x82\x7f\x81" + ">" + "\x01ab"; string(got) != want {
		t.Errorf("got %q; want %q", got, want)
	}
}
