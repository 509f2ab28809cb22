package studio

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

func TestBodiesAndBondsLookAsInARender(t *testing.T) {
	const folder = "../draw/testdata/"
	for _, name := range []string{"bodies-2d", "bodies-3d"} {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(folder + name + ".yaml")
			check(t, err)
			texture, err := os.ReadFile(folder + "checks.png")
			check(t, err)
			b := watch(t, serve(t), linkTo(string(text), bundle.Files{"checks.png": texture}))
			b.untilText(clock, " s")
			b.keys(" r")
			b.untilStep(0)
			s, err := scene.Load(folder + name + ".yaml")
			check(t, err)
			world, err := s.Build()
			check(t, err)
			got := b.picture(stage)
			renderer, err := render.New(world, render.Options{Width: got.Bounds().Dx(), Height: got.Bounds().Dy()})
			check(t, err)
			want, err := renderer.Draw()
			check(t, err)
			b.save(name)
			if off := difference(got, want); off > 0.5 {
				t.Errorf("the page differs from the render by %.2f of 255", off)
			}
		})
	}
}

// greenCrate stands on the left of a picture 10 wide, in a world without gravity.
const greenCrate = `view: {center: [0, 0], width: 10}
bodies:
  - {name: crate, box: {min: [-3.5, -0.5], max: [-2.5, 0.5]}, color: lime, drag: 20}
`

func TestThoroughABodyIsGrabbedAndPickedAndTheGrabIsUndone(t *testing.T) {
	needThorough(t)
	b := watchScene(t, greenCrate)
	b.untilGreen(0, 0.3, true)
	b.keys("g")
	b.press(b.point(stage, 0.2, 0.5))
	to := b.point(stage, 0.8, 0.5)
	b.do(chromedp.MouseEvent("mouseMoved", to[0], to[1], chromedp.ButtonLeft))
	b.untilGreen(0, 0.73, false)
	b.release(to)
	b.untilGreen(0.7, 0.9, true)
	b.keys("1")
	b.clickAt(to)
	b.until("$(%q)", field("bodies.0.color"))
	b.until("!$('main').innerText.includes('Start by adding')")
	b.save("body-picked")
	b.control("z")
	b.untilGreen(0, 0.3, true)
	b.untilYAML(greenCrate)
}

func TestABodyIsDrawnMovedJoinedRenamedAndErased(t *testing.T) {
	const blank = "view: {center: [0, 0], width: 10}\n"
	b := openScene(t, blank)
	b.click("[data-tool=body]")
	b.drag(b.point(stage, 0.1, 0.4), b.point(stage, 0.3, 0.6))
	b.untilText(editor, "box: {min: [-4")
	b.click("[data-tool=move]")
	b.drag(b.point(stage, 0.2, 0.5), b.point(stage, 0.7, 0.5))
	b.until(`/min: \[(1|0\.9\d|1\.0\d),/.test($(%q).value)`, editor)
	b.unfold("joints")
	b.pick(field("joints:add"), "link")
	b.untilText(editor, "bodies: [body]")
	b.unfold("bodies")
	b.unfold("bodies.0")
	b.enter(field("bodies.0.name"), "swing")
	b.untilText(editor, "bodies: [swing]")
	b.until("!$('.faults h2')")
	b.click("[data-tool=erase]")
	b.clickAt(b.point(stage, 0.77, 0.57))
	b.until("$(%q).value.trim() === %q", editor, strings.TrimSpace(blank))
}

func TestARopeIsDrawnAndCut(t *testing.T) {
	b := openScene(t, "gravity: [0, -30]\nbounds: {min: [-5, -3], max: [5, 3], edge: remove}\n")
	b.reach(30)
	b.keys("l")
	b.drag(b.point(stage, 0.5, 0.2), b.point(stage, 0.5, 0.8))
	b.untilText(editor, "pins")
	b.untilStep(30)
	b.untilParticles("> 20")
	b.keys("k")
	b.drag(b.point(stage, 0.4, 0.3), b.point(stage, 0.6, 0.3))
	b.untilParticles("< 10 && n > 1")
}

func TestThoroughEveryKindOfBodyAndJointCanBeAdded(t *testing.T) {
	needThorough(t)
	for text, shapes := range map[string]string{"dimensions: 2\n": "box circle capsule polygon shapes", "dimensions: 3\n": "box sphere capsule shapes"} {
		b := openScene(t, text)
		adds := func(list, item string) {
			t.Helper()
			b.unfold(list)
			b.pick(field(list+":add"), item)
			b.untilText(editor, item+":")
			if faults := b.text(".faults"); strings.Contains(faults, "Line") {
				t.Errorf("%s: %s", item, faults)
			}
			b.save("added-" + item)
			b.control("z")
			b.untilYAML(text)
		}
		for shape := range strings.FieldsSeq(shapes) {
			adds("bodies", shape)
		}
		for _, kind := range []string{"hinge", "slider", "link"} {
			adds("joints", kind)
		}
	}
}

// Each click comes before the engine has answered the one before it.
func TestWhatIsAddedDuringAnUndoGoesIntoTheUndoneScene(t *testing.T) {
	b := openScene(t, "dimensions: 2\n")
	b.unfold("joints")
	b.pick(field("joints:add"), "hinge")
	b.untilText(editor, "hinge:")
	b.point(field("joints:add"), 0.5, 0.5)
	eval[chromedp.Void](b, `$('[aria-label^=Undo]').click();
		for (const [list, item] of [['joints', 'slider'], ['joints', 'link'], ['materials', 'spark'], ['materials', 'spark']]) {
			$('[data-key="' + list + ':add"]').click();
			$('[role=menu]:popover-open [data-item=' + item + ']').click();
		}`)
	b.until("$(%q).value.split('kind: spark').length === 3", editor)
	text := b.text(editor)
	s, err := scene.Parse("", []byte(text), nil)
	check(t, err)
	if len(s.Bodies) != 1 || len(s.Joints) != 2 || strings.Contains(text, "hinge") {
		t.Errorf("want one body, a slider and a link, and got:\n%s", text)
	}
}
