package studio

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

// stream is sparks that fly to the right through a picture 10 wide, and out of it.
const stream = `# A stream of sparks.
duration: 0.5
bounds: {min: [-5, -3], max: [5, 3], edge: remove}
materials:
  spark: {kind: spark, size: 0.2, color: "#00ff00"} # bright green
emitters:
  - {material: spark, at: [-4, 0], rate: 60, velocity: [12, 0]}
`

const (
	stage  = ".stage"
	editor = ".editor textarea"
	clock  = ".clock"
)

// openScene opens a scene from a link, which both studios can do.
func openScene(t *testing.T, text string) *tab {
	b := visit(t, serve(t), linkTo(text, nil))
	b.untilText(clock, " s")
	return b
}

func watchScene(t *testing.T, text string) *tab {
	b := watch(t, serve(t), linkTo(text, nil))
	b.untilText(clock, " s")
	return b
}

func (b *tab) untilParticles(condition string) {
	b.t.Helper()
	b.until("(n => n %s)(parseInt($('[data-chart=Particles] b')?.textContent.replaceAll(',', '')))", condition)
}

// pause returns once the world has stopped, and the page shows where.
func (b *tab) pause() {
	b.t.Helper()
	b.click(clock)
	b.until("$('[data-status=steps]')?.textContent && $('.clock').title === 'Step ' + $('[data-status=steps]').textContent")
	b.keys(kb.Escape)
	b.until("!$('dialog')")
}

// reach runs the scene to a step, or with -1 stays where it is, and returns the hash there.
func (b *tab) reach(steps int) string {
	b.t.Helper()
	b.click(clock)
	b.until("$('[data-status=hash]')?.textContent")
	if steps >= 0 {
		b.choose("[name=steps]", fmt.Sprint(steps))
		b.click("[data-action=reach]")
		b.until("$('[data-status=steps]').textContent === '%d' && !$('[data-action=reach]').disabled", steps)
		b.untilStep(steps)
	}
	hash := b.text("[data-status=hash]")
	b.keys(kb.Escape)
	b.until("!$('dialog')")
	return hash
}

func (b *tab) untilYAML(want string) {
	b.t.Helper()
	var got string
	defer func() {
		if got != want {
			b.t.Logf("the YAML is:\n%s\nwant:\n%s", got, want)
		}
	}()
	eventually(b.t, "the YAML", func() bool { got = b.text(editor); return got == want })
}

// share returns how much of a picture, from some way across to another, is green.
func share(picture image.Image, from, to float64) float64 {
	box, green := picture.Bounds(), 0
	left, right := box.Min.X+int(from*float64(box.Dx())), box.Min.X+int(to*float64(box.Dx()))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := left; x < right; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); g > 0xa000 && g > r+0x4000 && g > b+0x4000 {
				green++
			}
		}
	}
	return float64(green) / float64(box.Dy()*(right-left))
}

// difference returns the mean difference of two pictures' channels, from 0 to 255, beyond what rounding explains.
func difference(a, b image.Image) (mean float64) {
	gap := func(p, q uint32) float64 { return max(math.Abs(float64(p)-float64(q))-3*0x101, 0) }
	size := a.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			r0, g0, b0, _ := a.At(a.Bounds().Min.X+x, a.Bounds().Min.Y+y).RGBA()
			r1, g1, b1, _ := b.At(b.Bounds().Min.X+x, b.Bounds().Min.Y+y).RGBA()
			mean += gap(r0, r1) + gap(g0, g1) + gap(b0, b1)
		}
	}
	return mean / float64(3*0x101*size.X*size.Y)
}

func (b *tab) untilGreen(from, to float64, wanted bool) {
	b.t.Helper()
	eventually(b.t, "green to come or go", func() bool { return share(b.picture(stage), from, to) > 0 == wanted })
}

func (b *tab) untilStep(step int) { b.t.Helper(); b.until("$('.clock')?.title === 'Step %d'", step) }

// retype replaces the YAML, as pasting would.
func (b *tab) retype(text string) {
	b.click("[data-choice=yaml]")
	b.choose(editor, text)
}

func TestPauseStepAndReset(t *testing.T) {
	b := watchScene(t, stream)
	b.untilGreen(0.5, 1, true)
	b.keys(" r")
	b.untilStep(0)
	b.untilGreen(0, 1, false)
	b.keys("..")
	b.click("[data-action=step]")
	b.untilStep(3)
	b.untilGreen(0, 0.3, true)
	b.keys("[[[[ ")
	b.until("$('.playback select').value === '0.05' && $('.clock').title !== 'Step 3'")

	// Neither the menu of speeds nor the timeline keeps the keys from working.
	b.pause()
	eval[chromedp.Void](b, "$('.playback select').focus()")
	b.keys("r")
	b.untilStep(0)
	b.reach(30)
	eval[chromedp.Void](b, "$('.timeline').focus()")
	b.keys(kb.ArrowLeft)
	b.untilStep(24)
	b.keys(" ")
	b.until("$('[data-action=pause]').ariaLabel === 'Pause' && $('.clock').title !== 'Step 24'")
}

func TestUndoTakesBackEveryToolInOrder(t *testing.T) {
	const text = "view: {center: [0, 0], width: 10}\nmaterials: {a: {radius: 0.05}}\nparticles: [{material: a, at: [4, 0]}]\n"
	b := openScene(t, text)
	b.reach(60)
	b.click("[data-tool=circle]")
	b.drag(b.point(stage, 0.2, 0.5), b.point(stage, 0.25, 0.5))
	b.untilText(editor, "circle")
	b.until("$('.timeline').max >= 10")
	b.click("[data-tool=spray]")
	b.press(b.point(stage, 0.6, 0.5))
	b.untilParticles("> 3")
	b.release(b.point(stage, 0.6, 0.5))
	b.pause()
	sprayed := b.reach(-1)

	b.control("z")
	b.untilParticles("=== 1")
	b.untilText(editor, "circle")
	b.click("[data-action=redo]")
	b.untilParticles("> 3")
	if again := b.reach(-1); again != sprayed {
		t.Errorf("redone, the spray has the hash %s, and not %s", again, sprayed)
	}
	b.control("z")
	b.control("z")
	b.untilYAML(text)
	b.until("$('.timeline').max >= 10")
}

func TestThoroughAnErasedEmitterComesBackAsItWas(t *testing.T) {
	needThorough(t)
	const text = "view: {center: [0, 0], width: 10}\nmaterials: {a: {kind: spark}}\nemitters:\n  - {material: a, at: [0, 0], rate: 40, stop: 0.5}\n"
	b := openScene(t, text)
	b.reach(60)
	b.untilParticles("=== 20")
	b.click("[data-tool=erase]")
	b.clickAt(b.point(stage, 0.5, 0.5))
	b.until("!$(%q).value.includes('emitters')", editor)
	b.control("z")
	b.untilYAML(text)
	b.keys("......")
	b.untilStep(66)
	b.untilParticles("=== 20")
}

func TestThoroughEraseFindsASolidByItsBody(t *testing.T) {
	needThorough(t)
	const glass = "dimensions: 3\nview: {center: [0, 0, 0], height: 6}\ncolliders:\n  - box: {min: [-3, -3, -3], max: [3, 3, 4], hollow: true}\n"
	b := openScene(t, glass+"  - sphere: {radius: 2}\n")
	b.click("[data-tool=erase]")
	b.clickAt(b.point(stage, 0.5, 0.3))
	b.untilYAML(glass)
}

func TestThoroughChartsCutNoNumberAndDrawMaxwellOnlyForAGas(t *testing.T) {
	needThorough(t)
	const crowd = "\nparticles: [{material: a, count: 100, in: {circle: {radius: 1}}, speed: 0.00006}]"
	b := openScene(t, "materials: {a: {radius: 0.01, restitution: 1}}"+crowd)
	b.untilText("[data-chart=Speeds] .legend", "Maxwell")
	b.resize(720, 600)
	b.until("(range => range.textContent.includes('e-4') && range.getBoundingClientRect().right <= range.parentNode.getBoundingClientRect().right)($('[data-chart=Speeds] .legend span'))")
	b.retype("materials: {a: {kind: spark, restitution: 1}}" + crowd)
	b.until("!$('[data-chart=Speeds]').textContent.includes('Maxwell')")
}

func TestDrawnWallStopsParticles(t *testing.T) {
	b := watchScene(t, stream)
	b.untilGreen(0.6, 1, true)
	b.click("[data-tool=wall]")
	b.drag(b.point(stage, 0.5, 0.3), b.point(stage, 0.5, 0.7))
	b.untilText(editor, "- {segment: {from: [0, ")
	b.untilGreen(0.55, 1, false)
	b.untilGreen(0, 0.45, true)

	b.keys("1")
	b.drag(b.point(stage, 0.5, 0.4), b.point(stage, 0.8, 0.4))
	b.untilGreen(0.55, 0.75, true)
	b.untilGreen(0.85, 1, false)

	b.click("[data-tool=erase]")
	b.clickAt(b.point(stage, 0.8, 0.4))
	b.untilGreen(0.85, 1, true)
	b.click("[data-action=undo]")
	b.untilGreen(0.85, 1, false)
}

func TestDragAnEmitterAndFollowAParticle(t *testing.T) {
	b := openScene(t, "vars: {x: 0}\nview: {center: [0, 0], width: 10}\nmaterials: {ball: {radius: 1}}\n"+
		"particles: [{material: ball, at: [-3, 0]}]\nemitters: [{material: ball, at: [x, 0], rate: 1, start: 1000}]\n")
	b.drag(b.point(stage, 0.5, 0.5), b.point(stage, 0.7, 0.5))
	b.until(`/at: \[x \+ (2|1\.9\d|2\.0\d), 0\]/.test($(%q).value)`, editor)
	b.clickAt(b.point(stage, 0.2, 0.5))
	b.untilText(".readout", "ball #0Position-3, 0")

	b.click("[data-tool=pull]")
	b.press(b.point(stage, 0.25, 0.5))
	b.until("!$('.readout').textContent.includes('Position-3, 0')")
	b.release(b.point(stage, 0.25, 0.5))

	// The same tools work by keyboard alone.
	b.keys("4" + strings.Repeat(kb.ArrowRight, 20) + kb.Enter)
	b.until("parseInt($('[data-chart=Particles] b').textContent) > 1")
}

func TestYAMLErrorIsMarkedAndTheSceneRunsOn(t *testing.T) {
	b := watchScene(t, stream)
	b.retype(strings.Replace(stream, "rate:", "raet:", 1))
	b.untilText(".faults", `Line 7 emitters.0.raet: unknown key; did you mean "rate"?`)
	b.until("$('.editor .wrong')?.dataset.line === '7'")
	b.until("[...document.querySelectorAll('.editor code')].every(line => line.offsetHeight <= 20)") // The colours must lie exactly under the text.
	now := b.text(clock)
	b.until("parseFloat($('.clock').textContent) > parseFloat(%q)", now)
	b.untilGreen(0, 1, true)
	b.retype(strings.Replace(stream, "duration: 0.5", "duration 0.5", 1))
	b.until("$('.editor .wrong')?.dataset.line === '2'")
	b.retype(stream)
	b.until("!$('.editor .wrong') && !$('.faults h2')")
}

func TestAnActionThatCanNeverFireIsPointedOut(t *testing.T) {
	b := openScene(t, "materials: {a: {kind: spark, on_hit: {with: a, remove: true}}}")
	b.untilText(".warnings", "materials.a.on_hit.0.with: this action can never fire")
	b.retype(stream)
	b.until("!$('.warnings p')")
}

func TestPageLooksLikeARender(t *testing.T) {
	const looks = `
materials:
  ball: {radius: 0.4, color: {one_of: [gold, tomato]}, outline: white}
  glow: {kind: spark, size: 1.5, blend: additive, color: orange, brightness: 3}
  puff: {kind: spark, size: 2, sprite: puff, opacity: 0.5}
`
	for name, text := range map[string]string{
		"flat": looks + `
bounds: {min: [-5, -3], max: [5, 3]}
colliders: [circle: {center: [3, 1], radius: 1}, capsule: {from: [3, -1.5], to: [4, -0.8], radius: 0.4}, segment: {from: [-4, -2], to: [0, -1]}, {plane: {point: [0, -2.5], normal: [0.1, 1]}, color: teal}]
particles: [{material: ball, count: 9, in: &all {circle: {radius: 2}}}, {material: glow, count: 9, in: *all}, {material: puff, count: 5, in: *all}]`,
		"deep": looks + `
dimensions: 3
y_axis: down
view: {background: [navy, black]}
bounds: {min: [-5, -3, -3], max: [5, 3, 3]}
colliders: [sphere: {center: [3, 2, 0], radius: 1}, box: {min: [-4, 1, -1], max: [-2, 3, 1]}, cylinder: {from: [0, 3, 2], to: [0, 1, 2], radius: 0.5},
  cone: {from: [3, 0, 0], to: [2, -3, 0], radii: [0.3, 2]}, capsule: {from: [-4, -2, 0], to: [-2, -1, 1], radius: 0.6}]
particles: [{material: ball, count: 9, in: &all {sphere: {radius: 2}}}, {material: glow, count: 9, in: *all}, {material: puff, count: 5, in: *all}]`,
		"meshes": looks + `
dimensions: 3
bounds: {min: [-5, -3, -3], max: [5, 3, 3]}
colliders:
  - mesh: &pyramid {vertices: [[-2, -2, -2], [2, -2, -2], [2, -2, 2], [-2, -2, 2], [0, 2, 0]], indices: [0, 1, 4, 1, 2, 4, 4, 3, 2, 3, 0, 4, 0, 1, 2], offset: [2, 0, 0]}
  - {mesh: {<<: *pyramid, scale: 0.7, rotate: [20, 30, 0], offset: [-3, 0, 0]}, color: tan, motion: {spin: [0, 1, 0]}}
particles: [{material: ball, count: 9, in: {sphere: {radius: 2}}}]`,
		"turned discs": `
bounds: {min: [-5, -3], max: [5, 3]}
materials:
  a: {radius: 0.2, size: {min: 0.8, max: 1.4}, sprite: dart, color: [blue, red], color_by: speed, color_range: {min: 0, max: 2}}
  b: {radius: 0.2, size: 1.5, sprite: puff, opacity: 0.5}
  c: {radius: 0.3, sprite: square}
particles: [{material: a, count: 31, in: &all {circle: {radius: 3}}, speed: {min: 0, max: 2}}, {material: b, count: 5, in: *all}, {material: c, count: 5, in: *all}]`,
		"plain discs": `
bounds: {min: [-5, -3], max: [5, 3]}
materials: {a: {radius: {min: 0.1, max: 0.4}}, b: {radius: 0.2, softness: 0.5}}
particles: [{material: a, count: 30, in: &all {circle: {radius: 3}}}, {material: b, count: 20, in: *all}]`,
	} {
		t.Run(name, func(t *testing.T) {
			b := watchScene(t, text)
			b.keys(" r")
			b.untilStep(0)
			s, err := scene.Parse(name, []byte(text), nil)
			check(t, err)
			world, err := s.Build()
			check(t, err)
			size := b.picture(stage).Bounds().Size()
			renderer, err := render.New(world, render.Options{View: s.View, Width: size.X, Height: size.Y})
			check(t, err)
			want, err := renderer.Draw()
			check(t, err)
			before := b.picture(stage)
			if off := difference(before, want); off > 0.5 { // half a pixel's shift gives 1
				t.Errorf("the page differs from the render by %.2f of 255", off)
			}
			b.drag(b.point(stage, 0.1, 0.1), b.point(stage, 0.3, 0.2))
			eventually(t, "the camera to move", func() bool { return difference(before, b.picture(stage)) > 2 })
		})
	}
}

func TestPageSaysWhenWebGLIsMissing(t *testing.T) {
	b := openScene(t, stream)
	b.untilText(stage, "no WebGL2")
	b.until("parseInt($('[data-chart=Particles] b').textContent) > 0")
}
