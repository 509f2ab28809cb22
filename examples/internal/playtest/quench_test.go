package playtest

import (
	"image"
	"testing"
)

func TestQuenchOnADisplay(t *testing.T) { playQuench(t, open(t, "quench", 960, 540)) }

func TestQuenchInABrowser(t *testing.T) { playQuench(t, browse(t, 960, 540)) }

func playQuench(t *testing.T, p player) {
	var (
		cistern, pit      = image.Rect(310, 95, 530, 125), image.Rect(230, 482, 410, 498)
		hopper, underIt   = image.Rect(790, 165, 890, 190), image.Rect(805, 482, 875, 498)
		leftFire, farFire = around(image.Pt(290, 472), 12), around(image.Pt(840, 472), 12)
	)
	untouched := func(s image.Image) bool {
		return share(s, cistern, water) == 1 && share(s, hopper, sand) > 0.4 && share(s, pit, water) == 0 &&
			share(s, leftFire, flame) > 0.1 && share(s, farFire, flame) > 0.1
	}
	// shoot waits for the dotted line to pass a place, so that the click cannot overtake the pointer.
	shoot := func(pointer image.Point, dot image.Rectangle) {
		p.point(pointer)
		until(t, p, "the aim", func(s image.Image) bool { return share(s, dot, white) > 0 })
		p.click()
	}
	until(t, p, "the level", untouched)

	shoot(image.Pt(490, 215), image.Rect(700, 240, 780, 290))
	until(t, p, "sand on the far fire", func(s image.Image) bool { return share(s, underIt, sand) > 0.4 && share(s, farFire, flame) == 0 })

	shoot(image.Pt(300, 160), image.Rect(240, 185, 340, 260))
	until(t, p, "water in the pit", func(s image.Image) bool {
		return share(s, pit, water) > 0.8 && share(s, cistern, water) < 0.3 && share(s, leftFire, flame) == 0
	})

	// In the next chamber, a bomb digs through to the water over the lava.
	lake, rock, overLake := image.Rect(280, 480, 500, 495), image.Rect(445, 142, 475, 158), image.Rect(260, 380, 560, 470)
	p.press("d")
	until(t, p, "the lava", func(s image.Image) bool {
		return share(s, lake, lava) == 1 && share(s, image.Rect(404, 125, 410, 135), water) == 1 && share(s, image.Rect(386, 125, 398, 135), water) == 0
	})
	shoot(image.Pt(540, 60), image.Rect(300, 190, 420, 260))
	until(t, p, "water in the crater", func(s image.Image) bool { return share(s, rock, water) > 0.1 })
	until(t, p, "stone on the lava", func(s image.Image) bool { return share(s, lake, lava) < 0.9 && share(s, overLake, water) > 0.05 })

	// The third chamber has a bridge, which a bomb brings down, and the last has a raft.
	span, raft := image.Rect(270, 433, 350, 440), image.Rect(200, 440, 450, 480)
	p.press("d")
	until(t, p, "the bridge", func(s image.Image) bool {
		return share(s, span, wood) > 0.6 && share(s, image.Rect(524, 310, 530, 318), water) == 1 && share(s, image.Rect(506, 310, 518, 318), water) == 0
	})
	shoot(image.Pt(200, 290), image.Rect(125, 335, 190, 365))
	until(t, p, "the bridge down", func(s image.Image) bool { return share(s, span, wood) == 0 })
	p.press("d")
	until(t, p, "the raft", func(s image.Image) bool {
		return share(s, raft, wood) > 0.15 && share(s, image.Rect(250, 488, 430, 498), water) > 0.9
	})

	p.press("r")
	until(t, p, "the level again", untouched)
}
