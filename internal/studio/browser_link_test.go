package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/scene"
)

// medley has every kind of particle.
const medley = `gravity: [0, -9.81]
bounds: {min: [0, 0], max: [3, 2]}
materials:
  water: {kind: liquid, radius: 0.04}
  cork: {radius: 0.08, density: 300, friction: 0.4}
  spark: {kind: spark, lifetime: 1, restitution: 0.5, color: lime, size: 0.1}
particles:
  - {material: water, in: {box: {min: [0, 0], max: [1, 1]}}}
  - {material: cork, count: 12, in: {box: {min: [1.5, 0.2], max: [2.8, 1.5]}}}
emitters: [{material: spark, at: [2, 1.8], rate: 100, speed: 2}]
`

// hashAfter returns the hash that mote run prints for a scene or a snapshot, after so many more steps.
func hashAfter(t *testing.T, text string, steps int) string {
	s, err := scene.Parse("", []byte(text), nil)
	check(t, err)
	world, err := s.Build()
	check(t, err)
	for range steps {
		check(t, world.Step())
	}
	return fmt.Sprintf("%016x", world.Hash())
}

// sharedLink returns what Share gives.
func (b *tab) sharedLink() string {
	b.t.Helper()
	b.click("[data-action=share]")
	b.untilText("[name=link]", "#/link/")
	link := b.text("[name=link]")
	b.keys(kb.Escape)
	return link
}

// cleanTab has nothing stored.
func cleanTab(t *testing.T) *tab {
	return newTab(t, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
}

func TestThoroughASharedSceneReachesTheHashOfTheCommand(t *testing.T) {
	needThorough(t)
	b := openScene(t, medley)
	b.enter(field("gravity.0"), "2")
	b.untilText(editor, "[2, -9.81]")
	want := hashAfter(t, b.text(editor), 90)
	if got := b.reach(90); got != want {
		t.Errorf("after an edit, the page reaches %s, and the command %s", got, want)
	}
	b.drop(writeFile(t, filepath.Join(t.TempDir(), "dot.png"), greenPNG()))
	b.click("[data-material=spark]")
	b.untilText(editor, "texture")
	link := b.sharedLink()
	b.close()

	b = cleanTab(t)
	b.blind()
	b.goTo(link)
	b.untilText(status, "From a link")
	b.untilText(editor, "texture: dot.png")
	if got := b.reach(90); got != want {
		t.Errorf("from its link, the page reaches %s, and the command %s", got, want)
	}
}

// People keep links, so this one must always open.
func TestThoroughALinkOfTheFirstFormOpens(t *testing.T) {
	needThorough(t)
	b := visit(t, serve(t), "#/link/1/eJyrVipJrShRslJQKsksyUm1UvBOLSiJyctNLEktykzMKbZSqE4E4qLElMxSIMewtjYmryCxqCQzOScVyI-uhqm0UkjUUUjLBBmRn5eql1xcVhsbk6eko6AEEiwG2lCtBJUA2ZbqXGHqnOVY7OuYb6tUWwsAnwAuSA")
	b.untilYAML("title: Kept\nmaterials: {a: {radius: 1}}\nparticles: [{material: a, file: one.csv}]\n")
	b.untilParticles("=== 1")
}

func TestThoroughBadLinksAreRefusedInWordsAndTouchNoDraft(t *testing.T) {
	needThorough(t)
	s := serve(t)
	good := linkTo(stream, nil)
	b := visit(t, s, good)
	b.enter(rate, "30")
	b.untilKept("rate: 30")
	for link, want := range map[string]string{
		good[:len(good)-3]: "cut short",
		"#/link/1/%3Cb%3E": "damaged",
		"#/link/":          "damaged",
		"#/link/2/abc":     "newer studio",
		"#/link/1/" + strings.Repeat("A", 70_000):   "holds more than",
		linkTo(strings.Repeat("#", 20<<20), nil):    "holds more than",
		linkTo(strings.Repeat("#", 256<<10+1), nil): "holds more than",
		"#/draft/nothing":                           "no such draft",
	} {
		b.route(link)
		b.untilText(".problem", want)
	}
	b.route(good)
	b.untilYAML(stream)
	b.enter(rate, "20")
	b.untilKept("rate: 20")
	b.untilKept("rate: 30")
}

func TestThoroughALinkReadsNoFileAndFetchesNothing(t *testing.T) {
	needThorough(t)
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the page fetched %s", r.URL) }))
	defer other.Close()
	s := serve(t)
	if s.Server != nil {
		s = serveFile(t, stream)
		writeFile(t, filepath.Join(filepath.Dir(s.path), "icon.png"), greenPNG())
	}
	b := visit(t, s, "#/lesson/wall")
	b.until("$('.lesson')")
	for _, name := range []string{"icon.png", "pictures/fire.jpg", other.URL + "/a.png"} {
		b.route(linkTo(fmt.Sprintf("materials: {a: {kind: spark, texture: %q}}", name), nil))
		b.untilText(".faults", "the page does not have it")
	}
}

func TestThoroughAHeavyLinkIsStoppedUntilItsReaderAsks(t *testing.T) {
	needThorough(t)
	b := visit(t, serve(t), "#/lesson/wall")
	b.until("$('.lesson')")
	const view = "view: {center: [0, 0], height: 2}\n"
	for _, c := range []struct{ text, want string }{
		{"materials: {a: {kind: spark}}\nparticles: [{material: a, at: [0, 0], count: 3000000}]", "more than 200000 particles"},
		{"materials: {a: {kind: spark}}\nemitters: [{material: a, rate: 1e9}]", "more than 200000 particles"},
		{"colliders: [{circle: {radius: 0.01}, repeat: [{count: 100, offset: [1, 0]}, {count: 100, offset: [0, 1]}]}]", "shapes"},
		{"colliders: [{polyline: [" + strings.Repeat("[0, 0], [1, 1], ", 50) + "], repeat: {count: 3000, offset: [1, 0]}}]", "corners"},
		{"materials: {a: {kind: spark, size: 50}}\nparticles: [{material: a, at: [0, 0], count: 1000}]", "cover the picture"},
	} {
		b.route(linkTo(view+c.text, nil))
		b.untilText("[data-banner=halted]", c.want)
	}
	b.click("[data-action=run]")
	b.untilParticles("=== 1000")
	b.until("!$('[data-banner=halted]')")
}

func TestThoroughASceneThatHoldsTheEngineCanBeStoppedAndMended(t *testing.T) {
	needThorough(t)
	if *siteFolder == "" {
		t.Skip("the local engine would go on with its step, and slow the other tests")
	}
	const slow = "broadphase: brute\nview: {center: [0, 0], height: 2}\nmaterials: {a: {radius: 0.001}}\nparticles: [{material: a, count: 190000, in: {circle: {radius: 9}}, speed: 1}]\n"
	b := visit(t, serve(t), linkTo(slow, nil))
	b.click("[data-action=interrupt]")
	b.untilText("[data-banner=halted]", "You stopped it")
	b.enter(field("particles.0.count"), "19")
	b.untilParticles("=== 19")
	b.until("!$('.banner') && parseFloat($('.clock').textContent) > 0")
}

func TestThoroughThePlayerPlaysALink(t *testing.T) {
	needThorough(t)
	s := serve(t)
	b := watch(t, s, "player.html"+linkTo(strings.Replace(stream, `color: "#00ff00"`, "texture: dot.png", 1), bundle.Files{"dot.png": greenPNG()}))
	b.untilGreen(0.5, 1, true)
	b.until("!$('.panel, .tools') && $('.controls a').href.includes('/#/link/1/')")
	b.click("[data-action=pause]")
	b.click("[data-action=reset]")
	b.untilGreen(0, 1, false)
	b.goTo("about:blank")
	b.goTo(s.url() + "player.html" + linkTo("gravty: [0, 1]", nil))
	b.untilText(".problem", `did you mean "gravity"`)
}
