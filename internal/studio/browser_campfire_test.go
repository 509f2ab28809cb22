package studio

import (
	"image"
	"testing"

	"github.com/chromedp/chromedp"
)

// fieryShare returns the part of a picture that is a bright orange or yellow.
func fieryShare(p image.Image) float64 {
	fiery, box := 0.0, p.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if r, _, b, _ := p.At(x, y).RGBA(); r > 0xd000 && b < r/2 {
				fiery++
			}
		}
	}
	return fiery / float64(box.Dx()*box.Dy())
}

// This is the walk-through in the manual's page on the studio, with logs and embers added.
func TestThoroughACampfireIsBuiltInTheInspectorAndSeenOnAPhone(t *testing.T) {
	needThorough(t)
	b := visit(t, serve(t), "#/")
	b.resize(1366, 768)
	b.click("[data-action=new]")
	b.click(`[href="#/new/blank"]`)
	b.untilText(".guide", "adding a material")
	// Each change is waited for, as a person would.
	changing := func(change func()) {
		t.Helper()
		before := b.text(editor)
		change()
		eventually(t, "a change", func() bool { return b.text(editor) != before })
		if faults := b.text(".faults"); faults != "" {
			t.Fatal(faults)
		}
	}
	set := func(key string, values ...string) {
		t.Helper()
		for i := 0; i < len(values); i += 2 {
			if b.text(field(key+values[i])) != values[i+1] {
				changing(func() { b.enter(field(key+values[i]), values[i+1]) })
			}
		}
	}
	add := func(key string, items ...string) {
		t.Helper()
		for _, item := range items {
			changing(func() { b.pick(field(key+":add"), item) })
		}
	}
	reform := func(key, form string) { t.Helper(); changing(func() { b.pick(field(key+":form"), form) }) }
	addOne := func(key string) { t.Helper(); changing(func() { b.click(field(key + ":add")) }) }

	set("title", "", "My campfire")
	add("materials", "spark")
	set("materials.spark:name", "", "flame")
	addOne("emitters")
	b.until("parseFloat($('.clock').textContent) > 0.5")
	b.pause()
	tuned := b.text(clock)

	const flame = "materials.flame"
	add(flame, "blend", "sprite", "gravity_scale", "drag", "opacity")
	changing(func() { b.choose(field(flame+".sprite"), "puff") })
	set(flame, ".gravity_scale", "-0.6", ".drag", "1.5")
	reform(flame+".lifetime", "range")
	set(flame+".lifetime", ".min", "0.5", ".max", "1.1")
	reform(flame+".color", "gradient")
	addOne(flame + ".color")
	set(flame+".color", ".0", "#ffb040", ".1", "#ff7018", ".2", "#b02004")
	reform(flame+".size", "curve")
	set(flame+".size", ".0", "0.8", ".1", "0.2")
	reform(flame+".opacity", "curve")
	addOne(flame + ".opacity")
	set(flame+".opacity", ".0", "0.1", ".1", "0.35", ".2", "0")
	add("emitters.0", "in")
	set("emitters.0", ".in.box.min.0", "-0.55", ".in.box.min.1", "0.4", ".in.box.max.0", "0.55", ".in.box.max.1", "0.6", ".rate", "250", ".speed", "0.3")
	b.unfold("forces")
	add("forces", "turbulence")
	set("forces.0.turbulence", ".strength", "3")
	if now := b.text(clock); now != tuned {
		t.Errorf("tuning took the clock from %s to %s", tuned, now)
	}

	b.unfold("colliders")
	for _, log := range [][2]string{{"colliders.0", "9"}, {"colliders.1", "-9"}} {
		add("colliders", "box")
		set(log[0]+".box", ".min.0", "-1", ".min.1", "0.1", ".max.0", "1", ".max.1", "0.32")
		add(log[0]+".box", "rotate")
		add(log[0], "color")
		set(log[0], ".box.rotate", log[1], ".color", "saddlebrown")
	}
	add("materials", "spark")
	add("materials.spark", "blend", "gravity_scale", "brightness")
	set("materials.spark", ".gravity_scale", "-0.15", ".size", "0.05", ".brightness", "5", ":name", "ember")
	addOne("emitters")
	set("emitters.1", ".at.1", "0.9", ".rate", "20", ".speed", "0.8")
	link, text := b.sharedLink(), b.text(editor)
	b.close()

	b = cleanTab(t)
	b.do(chromedp.EmulateViewport(390, 750, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.goTo(link)
	b.untilText("#bar h1", "My campfire")
	b.untilText(clock, " s")
	if got, want := b.reach(120), hashAfter(t, text, 120); got != want {
		t.Errorf("the phone reaches %s, and the command %s", got, want)
	}
	eventually(t, "a fire", func() bool { return fieryShare(b.picture(stage)) > 0.02 })
	b.save("campfire")
}
