package studio

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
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

func openScene(t *testing.T, text string) (*site, *tab) {
	s := serve(t, text)
	b := visit(t, s, "")
	b.untilText(clock, " s")
	return s, b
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

func TestGalleryLeadsToMovingPixels(t *testing.T) {
	b := visit(t, serve(t, ""), "")
	b.until("document.querySelectorAll('.cards .card').length === %d && $('.picture img').naturalWidth > 0", len(scene.Builtins()))
	b.click(`a[href="#/scene/gas"]`)
	b.untilGreen(0, 1, true)
	first := b.picture(stage)
	eventually(t, "the picture to change", func() bool { return difference(first, b.picture(stage)) > 1 })
	b.untilText("[data-chart=Particles] b", "5,000")
}

func TestPauseStepAndReset(t *testing.T) {
	_, b := openScene(t, stream)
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
}

func TestInspectorEditsTheText(t *testing.T) {
	_, b := openScene(t, stream)
	b.untilGreen(0, 1, true)
	b.enter(`[data-key="materials.spark.color"]`, "red")
	b.untilText(editor, "color: red} # bright green")
	b.untilGreen(0, 1, false)
	b.control("z")
	b.untilGreen(0, 1, true)

	b.enter(`[data-key="materials.spark.size"]`, "-1")
	b.untilText(".row.wrong .fault", "-1")
	b.control("z")
	b.until("!$('.faults h2')")
}

// Whatever the schema offers under "Add one" must be a scene that runs.
func TestInspectorAddsSoundEntries(t *testing.T) {
	for _, text := range []string{"dimensions: 2\n", "dimensions: 3\n"} {
		b := openWithoutWebGL(t, text+"materials: {a: {radius: 0.1}}\nview: {height: 10}\n") // drawing would only slow it
		b.keys(" ")
		for _, list := range []string{"forces", "zones", "particles", "emitters", "colliders"} {
			adder := `[data-key="` + list + `:add"]`
			eval[bool](b, `$('[data-key="%s:group"]').parentNode.open = true`, list)
			b.until("$(%q)", adder)
			for _, option := range eval[[]string](b, "[...$(%q).options ?? [{value: 'one'}]].map(o => o.value).filter(v => v && v !== 'file')", adder) {
				before := b.text(editor)
				eval[chromedp.Void](b, "const e = $(%q); e.value = %q; e.dispatchEvent(new Event(e.options ? 'change' : 'click'))", adder, option)
				eventually(t, list+" to gain "+option, func() bool { return b.text(editor) != before })
				if faults := b.text(".faults"); faults != "" {
					t.Fatalf("adding %s to %s: %s", option, list, faults)
				}
			}
			b.click(".panel > header > button") // Revert
			b.until(`!$('[data-key="%s.0:group"]')`, list)
		}
		b.close()
	}
}

func TestDrawnWallStopsParticles(t *testing.T) {
	_, b := openScene(t, stream)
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
	_, b := openScene(t, "vars: {x: 0}\nview: {center: [0, 0], width: 10}\nmaterials: {ball: {radius: 1}}\n"+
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
	_, b := openScene(t, stream)
	b.retype(strings.Replace(stream, "rate:", "raet:", 1))
	b.untilText(".faults", `Line 7 emitters.0.raet: unknown key; did you mean "rate"?`)
	b.until("$('.editor .wrong')?.dataset.line === '7'")
	now := b.text(clock)
	b.until("parseFloat($('.clock').textContent) > parseFloat(%q)", now)
	b.untilGreen(0, 1, true)
	b.retype(stream)
	b.until("!$('.editor .wrong') && !$('.faults h2')")
}

func TestSaveAndReload(t *testing.T) {
	s, b := openScene(t, strings.ReplaceAll(stream, "\n", "\r\n"))
	b.enter(`[data-key="emitters.0.rate"]`, "30")
	b.untilText(editor, "rate: 30")
	b.control("s")
	b.untilText("[data-action=save]", "Saved")
	if got, want := s.read(t), strings.NewReplacer("\n", "\r\n", "rate: 60", "rate: 30").Replace(stream); got != want {
		t.Fatalf("saved %q, want %q", got, want)
	}

	s.write(t, strings.Replace(stream, "#00ff00", "#ff0000", 1))
	b.untilText(editor, "#ff0000")
	b.untilGreen(0, 1, false)

	b.enter(`[data-key="emitters.0.rate"]`, "10")
	b.untilText(editor, "rate: 10")
	s.write(t, stream+"# theirs\n")
	b.untilText("[data-banner=conflict]", "my.yaml has changed on disk")
	b.control("s")
	b.untilText("#toasts", "Not saved")
	if !strings.Contains(s.read(t), "# theirs") {
		t.Fatal("a save overwrote a newer file")
	}
	b.click("[data-action=load]")
	b.untilText(editor, "# theirs")
}

func TestDownloads(t *testing.T) {
	_, b := openScene(t, stream)
	folder := t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	check(t, err)
	b.untilGreen(0.5, 1, true)
	b.keys(" ")
	for format, sound := range map[string]func([]byte) bool{
		"yaml": func(data []byte) bool { return string(data) == stream },
		"csv": func(data []byte) bool {
			return bytes.HasPrefix(data, []byte("step,")) && bytes.Contains(data, []byte(",spark,"))
		},
		"png": func(data []byte) bool {
			picture, err := png.Decode(bytes.NewReader(data))
			return err == nil && share(picture, 0.5, 1) > 0
		},
		"gif": func(data []byte) bool {
			clip, err := gif.DecodeAll(bytes.NewReader(data))
			return err == nil && len(clip.Image) > 10
		},
	} {
		b.click("[data-action=download]")
		b.click("[data-format=" + format + "]")
		eventually(t, "a sound "+format+" file", func() bool {
			data, err := os.ReadFile(filepath.Join(folder, "my."+format))
			return err == nil && sound(data)
		})
	}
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
colliders: [circle: {center: [3, 1], radius: 1}, segment: {from: [-4, -2], to: [0, -1]}, {plane: {point: [0, -2.5], normal: [0.1, 1]}, color: teal}]
particles: [{material: ball, count: 9, in: &all {circle: {radius: 2}}}, {material: glow, count: 9, in: *all}, {material: puff, count: 5, in: *all}]`,
		"deep": looks + `
dimensions: 3
y_axis: down
view: {background: [navy, black]}
bounds: {min: [-5, -3, -3], max: [5, 3, 3]}
colliders: [sphere: {center: [3, 2, 0], radius: 1}, box: {min: [-4, 1, -1], max: [-2, 3, 1]}, cylinder: {from: [0, 3, 2], to: [0, 1, 2], radius: 0.5},
  cone: {from: [3, 0, 0], to: [2, -3, 0], radii: [0.3, 2]}]
particles: [{material: ball, count: 9, in: &all {sphere: {radius: 2}}}, {material: glow, count: 9, in: *all}, {material: puff, count: 5, in: *all}]`,
		"plain discs": `
bounds: {min: [-5, -3], max: [5, 3]}
materials: {a: {radius: {min: 0.1, max: 0.4}}, b: {radius: 0.2, softness: 0.5}}
particles: [{material: a, count: 30, in: &all {circle: {radius: 3}}}, {material: b, count: 20, in: *all}]`,
	} {
		t.Run(name, func(t *testing.T) {
			_, b := openScene(t, text)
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

func TestPageReconnectsWithItsEdits(t *testing.T) {
	s, b := openScene(t, stream)
	b.expect("WebSocket connection")
	b.enter(`[data-key="materials.spark.color"]`, "red")
	b.untilText(editor, "color: red")
	s.stop()
	b.untilText("[data-banner=lost]", "connection to mote is lost")
	s.start(t)
	b.until("!$('[data-banner=lost]')")
	b.click("[data-action=pause]")
	b.click("[data-action=reset]")
	b.untilStep(0)
	b.untilText(editor, "color: red")
	b.click("[data-action=undo]")
	b.click("[data-action=pause]")
	b.untilGreen(0, 1, true)
}

func openWithoutWebGL(t *testing.T, text string) *tab {
	b := newTab(t)
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		const real = HTMLCanvasElement.prototype.getContext;
		HTMLCanvasElement.prototype.getContext = function (kind) { return kind === 'webgl2' ? null : real.call(this, kind); };`})
	check(t, err)
	b.do(chromedp.Navigate(serve(t, text).url()))
	b.untilText(clock, " s")
	return b
}

func TestPageSaysWhenWebGLIsMissing(t *testing.T) {
	b := openWithoutWebGL(t, stream)
	b.untilText(stage, "no WebGL2")
	b.until("parseInt($('[data-chart=Particles] b').textContent) > 0")
}
