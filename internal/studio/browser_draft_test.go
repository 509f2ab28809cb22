package studio

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/mote-engine/mote/scene"
)

// untilKept waits until the browser's storage holds exactly one draft with some text in them.
func (b *tab) untilKept(part string) {
	b.t.Helper()
	eventually(b.t, "a draft with "+part, func() bool {
		return eval[bool](b, "import('./js/document/storage.js').then(s => s.listDrafts()).then(all => all.filter(d => d.text.includes(%q)).length === 1)", part)
	})
}

func TestGalleryLeadsToMovingPixelsAndKeepsItsPlace(t *testing.T) {
	b := watch(t, serve(t), "")
	b.until("document.querySelectorAll('.cards .card').length === %d && $('.picture img').naturalWidth > 0", len(scene.Builtins()))
	b.untilText("[data-group] h2", "Effects")
	b.point(`a[href="#/scene/gas"]`, 0.5, 0.5)
	scrolled := eval[float64](b, "$('.gallery').scrollTop")
	b.click(`a[href="#/scene/gas"]`)
	b.untilGreen(0, 1, true)
	first := b.picture(stage)
	eventually(t, "the picture to change", func() bool { return difference(first, b.picture(stage)) > 1 })
	b.untilParticles("=== 5000")
	b.click(".brand")
	b.until("%v > 500 && $('.gallery')?.scrollTop === %[1]v", scrolled)
}

func TestAnEditedSceneIsADraftThatOutlastsItsTab(t *testing.T) {
	s := serve(t)
	b := visit(t, s, "#/scene/bounce")
	b.untilText(status, "Built-in scene")
	b.click(field("title"))
	b.control("a")
	b.keys("Mine")
	eval[bool](b, "location.hash = '#/'; true") // as the back button would, in the midst of typing
	b.untilText(".draft h3", "Mine")
	b.close()

	b = visit(t, s, "#/scene/bounce")
	b.untilText(editor, "title: Bouncing ball")
	b.click("[data-banner=earlier] a")
	b.untilText(editor, "title: Mine")
	b.untilText(status, "Draft, kept in this browser")

	b.route("#/")
	b.click(".draft button")
	b.until("!$('.draft')")
	b.click(".toast button")
	b.click(".draft a")
	b.click("[data-action=undo]")
	b.untilText(editor, "title: Bouncing ball")
}

func TestAReloadKeepsThePlaceAndTheHistory(t *testing.T) {
	const text = "gravity: [0, -1]\nbounds: {min: [-4, -3], max: [4, 3]}\nmaterials: {a: {radius: 0.5}}\nparticles: [{material: a, at: [2, 2]}]\n"
	b := openScene(t, text)
	b.reach(30)
	b.enter(field("gravity.1"), "0")
	b.untilText(editor, "[0, 0]")
	b.drag(b.point(stage, 0.1, 0.5), b.point(stage, 0.3, 0.5))
	b.keys("+[[..")
	b.untilStep(32)
	hash := b.reach(-1)
	eventually(t, "the world to be kept", func() bool {
		return eval[bool](b, "import('./js/document/storage.js').then(s => s.readWorld('place ' + location.hash)).then(w => w?.steps === 32)")
	})
	b.reload()
	b.untilStep(32)
	b.until("$('.playback select').value === '0.25' && $('[data-action=pause]').ariaLabel === 'Play'")
	if again := b.reach(-1); again != hash {
		t.Errorf("the hash was %s, and is now %s", hash, again)
	}
	// The camera shows in where a wall is drawn. Unmoved, the middle of the picture is at 0.
	b.click("[data-tool=wall]")
	b.drag(b.point(stage, 0.5, 0.5), b.point(stage, 0.6, 0.5))
	b.untilText(editor, "from: [-")
	b.control("z")
	b.control("z")
	b.untilYAML(text)
}

func TestThoroughTwoTabsOnOneDraftLoseNothing(t *testing.T) {
	needThorough(t)
	s := serve(t)
	first := visit(t, s, linkTo(stream, nil))
	first.enter(rate, "1")
	first.untilKept("rate: 1,")
	second := visit(t, s, eval[string](first, "location.hash"))
	second.enter(rate, "2")
	second.untilKept("rate: 2,")
	second.close()
	first.enter(rate, "3")
	first.untilKept("rate: 3,")
	first.untilKept("rate: 2,")
}

func TestThoroughWithoutStorageThePageSaysSoAndWarns(t *testing.T) {
	needThorough(t)
	s, b := serve(t), newTab(t)
	b.blind()
	b.beforeEachPage("IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); }")
	b.goTo(s.url() + linkTo(stream, nil))
	b.enter(rate, "30")
	b.untilText("[data-banner=storage]", "cannot keep your changes")
	b.untilText(status, "Not kept")
	b.route("#/lesson/wall")
	eval[chromedp.Void](b, "history.back()")
	b.untilYAML(strings.Replace(stream, "60", "30", 1))
	b.goTo("about:blank")
	if b.warnings.Load() != 1 {
		t.Error("the page gave no warning")
	}
}
