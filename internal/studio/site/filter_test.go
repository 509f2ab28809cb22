package site

import (
	"testing"

	"github.com/mote-engine/mote/internal/studio/gallery"
)

// The browser tests of the static site check that the page undoes this.
func TestAFilterWritesDifferencesAfterItsMarkers(t *testing.T) {
	data := []byte("x<>\x05\x09y<><><>\x3c\x3f<>\x01")
	applyFilter(data, gallery.DeltaFilter{Marker: []byte("<>"), Size: 2})
	// The second operand looks like a marker, and the last is cut short.
	if want := "x<>\x05\x09y<>\x37\x35<>\x00\x01<>\x01"; string(data) != want {
		t.Errorf("got %q; want %q", data, want)
	}
}
