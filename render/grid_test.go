package render_test

import (
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
)

func TestGridIsDrawnWithItsFirstRowOnTop(t *testing.T) {
	for _, axis := range []mote.YAxis{mote.YUp, mote.YDown} {
		files := fstest.MapFS{"m.txt": {Data: []byte("111\n101\n110\n")}}
		w := must(mote.NewWorld(mote.Config{YAxis: axis, Files: files}))
		must(w.AddCollider(mote.Collider{Shape: mote.Grid{File: "m.txt", Cell: 2, Origin: mote.Vec{X: -3, Y: -3}}, Color: &red}))
		p := picture(w, plain(2))
		expectPixel(t, p, 70, 20, red)
		expectPixel(t, p, 40, 20, red) // where two cells meet
		expectPixel(t, p, 50, 40, black)
		expectPixel(t, p, 70, 60, black)
	}
}

func TestCreaturesPointTheWayTheyMove(t *testing.T) {
	for _, sprite := range []mote.Sprite{mote.SpriteBird, mote.SpriteFish} {
		look := sized(6, white)
		look.Sprite = sprite
		moving := func(velocity mote.Vec) *mote.World {
			w := must(mote.NewWorld(mote.Config{}))
			addSpark(w, look, mote.Vec{}, velocity)
			return w
		}
		right, up := picture(moving(mote.Vec{X: 1}), plain(2)), picture(moving(mote.Vec{Y: 1}), plain(2))
		if d := difference(right, up); d < 1 {
			t.Errorf("%s: turning changed the picture by %v", sprite, d)
		}
	}
}
