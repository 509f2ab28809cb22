package studio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

var phones = map[string][2]int64{"upright": {360, 640}, "sideways": {740, 320}}

// untilInReach waits until every one of so many controls is wholly on the screen, uncovered, and large enough for a finger.
func (b *tab) untilInReach(selector string, count int) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%q)].filter(e => {
		const r = e.getBoundingClientRect();
		return r.width >= 34 && r.height >= 34 && r.left >= 0 && r.top >= 0 && r.right <= innerWidth && r.bottom <= innerHeight
			&& e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2));
	}).length === %d`, selector, count)
}

func TestAPhoneGivesMostOfItsScreenToTheScene(t *testing.T) {
	s := serve(t)
	if s.Server != nil {
		s = serveFile(t, stream) // The bar then has Save too.
	}
	for name, size := range phones {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			b.blind()
			b.usePhone(size[0], size[1])
			b.goTo(s.url() + map[bool]string{true: linkTo(stream, nil)}[s.Server == nil])
			b.untilText(clock, " s")
			b.until("$('.stage').clientWidth * $('.stage').clientHeight > 0.6 * %d", size[0]*size[1])
			b.untilInReach(".tools button", 12)
			b.untilInReach(".playback > *", 7)
			b.untilInReach(".brand, [data-action=download], [data-action=share], [data-action=more]", 4)
			b.tap("[data-tool=spray]")
			b.untilInReach(".hint select", 1)
			b.tap("[data-action=settings]")
			b.untilInReach(field("gravity.1"), 1)
			b.until("$('.stage').clientHeight > 0.35 * %d", size[1])
		})
	}
}

func TestAFingerChangesOnlyWhatItMeansTo(t *testing.T) {
	const text = "dimensions: 3\nview: {center: [0, 0, 0], height: 6}\nmaterials: {a: {kind: spark}}\ncolliders:\n  - sphere: {center: [0, 0, 0], radius: 1}\n"
	s, b := serve(t), newTab(t)
	b.blind()
	b.usePhone(360, 640)
	b.goTo(s.url() + linkTo(text, nil))
	b.untilText(clock, " s")
	middle, aside := b.point(stage, 0.5, 0.5), b.point(stage, 0.8, 0.5)
	b.swipe(middle, aside) // It orbits, though it starts on the sphere's marker.
	for _, tool := range []string{"erase", "wall", "spray"} {
		b.tap("[data-tool=" + tool + "]")
		b.until("$('[data-tool=%s]').ariaPressed === 'true'", tool)
		b.touch("touchStart", middle, aside)
		b.touch("touchMove", middle, b.point(stage, 0.9, 0.5))
		b.touch("touchEnd")
		b.tap("[data-action=fit]")
	}
	b.tap("[data-tool=erase]")
	b.touch("touchStart", middle)
	b.until("$('.stage').dataset.cursor === 'part'") // The second finger is late.
	b.touch("touchStart", middle, aside)
	b.touch("touchEnd")
	b.tap("[data-action=fit]")
	b.tap("[data-tool=move]")
	b.until("$('[data-tool=move]').ariaPressed === 'true' && $('[data-action=undo]').disabled")
	b.untilYAML(text)

	// One tap shows the markers, another takes hold of one, and then it can be dragged.
	b.tapAt(b.point(stage, 0.1, 0.1))
	b.tapAt(middle)
	b.swipe(middle, aside)
	b.until("!$(%q).value.includes('center: [0, 0, 0], radius')", editor)
	b.tap("[data-tool=erase]")
	b.until("$('[data-tool=erase]').ariaPressed === 'true'")
	b.tapAt(aside)
	b.until("!$(%q).value.includes('sphere')", editor)
}

// With MOTE_SCREENSHOTS set to a folder, this leaves a picture of each view there.
func TestThoroughEveryViewFitsEveryScreen(t *testing.T) {
	needThorough(t)
	s := serve(t)
	sizes := map[string][2]int64{"laptop": {1366, 768}, "tablet": {820, 1180}, "upright": phones["upright"], "sideways": phones["sideways"]}
	for name, size := range sizes {
		b := newTab(t)
		if name == "laptop" {
			b.resize(size[0], size[1])
		} else {
			b.usePhone(size[0], size[1])
		}
		fits := func(view, ready string) {
			t.Helper()
			b.until(`%s && [...document.querySelectorAll('body, main > div, .top, .playback, .figure, article, .settings, dialog, .field, .menu')].every(e => e.scrollWidth <= e.clientWidth)`, ready)
			b.save(name + "-" + view)
		}
		b.goTo(s.url() + linkTo(medley, nil))
		b.untilText(clock, " s")
		b.reach(30)
		fits("scene", "true")
		for view, button := range map[string]string{"share": "[data-action=share]", "download": "[data-action=download]", "more": "[data-action=more]", "hash": clock} {
			b.click(button)
			fits(view, "$('dialog, .menu')")
			b.keys(kb.Escape)
			b.until("!$('dialog, .menu')")
		}
		b.keys("ce")
		fits("panels", "true")
		for _, lesson := range strings.Fields("neighbours solvers wall balls maze") {
			b.route("#/lesson/" + lesson)
			if lesson == "balls" {
				b.click("[data-choice=bounce]")
			}
			fits(lesson, fmt.Sprintf("$('.figure .caption').textContent && ($('.results table') || %v)", lesson == "wall" || lesson == "solvers"))
		}
		b.route("#/")
		fits("gallery", "true")
		b.click("[data-action=new]")
		fits("new", "$('dialog')")
		b.close()
	}
}
