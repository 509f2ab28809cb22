//go:build !mote_noimport

package convert

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/designer"
)

const step = 1.0 / 60

func (w *writer) effect(data []byte, files fs.FS) error {
	e, err := designer.Read(data)
	if err != nil {
		return err
	}
	texture := e.Texture(files)
	w.result.Warnings = e.Warnings
	if err := w.keep(texture); err != nil {
		return err
	}
	w.line("\n# Lengths are in pixels.")
	w.axis(e.YUp)
	longest := max(e.Lifespan.Max(), 0)
	if e.Duration < 0 {
		w.line("duration: %s # of a run; the emitter never stops", number(fmath.Clamp(math.Ceil(2*longest), 5, 60)))
	} else {
		w.line("duration: %s # until the last particle is gone", number(math.Ceil(10*(e.Duration+longest+step))/10))
	}
	if !e.Circling && e.Gravity != [2]float64{} {
		w.line("gravity: %s", point(e.Gravity[0], w.mirror*e.Gravity[1]))
	}
	w.line("view: {background: black, bloom: 0}")
	w.material(e)
	if e.MaxParticles == 0 || rounded(longest) == 0 || e.Duration == 0 && !math.IsInf(e.Rate, 1) {
		w.warn("it emits nothing, since maxParticles, particleLifespan or duration is 0")
	} else {
		w.emitter(e)
		w.forces(e)
	}
	w.notes()
	return nil
}

func (w *writer) keep(texture image.Image) error {
	if texture == nil {
		return nil
	}
	if size := texture.Bounds().Size(); size.X != size.Y {
		w.warn("the texture is %dx%d; it keeps that shape, where some engines stretch it to a square", size.X, size.Y)
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, texture)
	w.result.TextureName, w.result.Texture = w.TextureName, encoded.Bytes()
	return err
}

func varying(v designer.Varying) string { return span(v.Min(), v.Max()) }

func nonNegative(v designer.Varying) string { return span(max(v.Min(), 0), max(v.Max(), 0)) }

func unit(x float64) float64 { return fmath.Clamp(x, 0, 1) }

func (w *writer) material(e *designer.Effect) {
	w.line("\n# {min, max} differs from particle to particle, and a list runs from birth to death.")
	w.line("materials:\n  particle:\n    kind: spark")
	if rounded(e.Lifespan.Max()) > 0 {
		w.line("    lifetime: %s", nonNegative(e.Lifespan))
	}
	w.line("    size: %s", curve(nonNegative(e.Size[0]), nonNegative(e.Size[1])))
	var colors, opacities, variances [2]string
	for i, c := range e.Color {
		level := func(channel int) int { return int(math.Round(0xff * unit(c[channel].Mean))) }
		colors[i] = fmt.Sprintf(`"#%02x%02x%02x"`, level(0), level(1), level(2))
		opacities[i] = number(unit(c[3].Mean))
		variances[i] = fmt.Sprintf("[%s, %s, %s, %s]",
			number(unit(c[0].Variance)), number(unit(c[1].Variance)), number(unit(c[2].Variance)), number(unit(c[3].Variance)))
	}
	w.line("    color: %s", curve(colors[0], colors[1]))
	w.line("    opacity: %s", curve(opacities[0], opacities[1]))
	if none := "[0, 0, 0, 0]"; variances != [2]string{none, none} {
		w.line("    color_variance: [%s, %s] # red, green, blue, opacity", variances[0], variances[1])
	}
	if e.Additive {
		w.line("    blend: additive")
	}
	if w.result.Texture == nil {
		w.line("    softness: 1")
		return
	}
	w.line("    texture: %q", w.TextureName)
	if e.Rotation != [2]designer.Varying{} {
		clockwise := 1.0
		if w.YAxis == mote.YUp {
			clockwise = -1
		}
		w.line("    rotation: [%s, %s]", varying(e.Rotation[0].Times(clockwise)), varying(e.Rotation[1].Times(clockwise)))
	}
	if e.Align {
		w.line("    align: true")
	}
}

func (w *writer) emitter(e *designer.Effect) {
	w.line("\nemitters:\n  - material: particle")
	x, y := e.Source[0], e.Source[1].Times(w.mirror)
	lo, hi := point(x.Min(), y.Min()), point(x.Max(), y.Max())
	switch {
	case e.Circling || lo == hi:
		w.line("    at: %s", point(x.Mean, y.Mean))
	case number(x.Min()) == number(x.Max()) || number(y.Min()) == number(y.Max()):
		w.line("    in: {segment: {from: %s, to: %s}}", lo, hi)
	default:
		w.line("    in: {box: {min: %s, max: %s}}", lo, hi)
	}
	w.timing(e)
	if speed := e.Speed; !e.Circling && (rounded(speed.Min()) != 0 || rounded(speed.Max()) != 0) {
		angle := e.Angle.Mean
		if speed.Mean < 0 {
			speed, angle = speed.Times(-1), angle+180
		}
		sin, cos := fmath.SinCosDegrees(angle)
		w.line("    speed: %s", varying(speed))
		w.line("    direction: %s", point(cos, w.mirror*sin))
		w.line("    spread: %s", number(min(e.Angle.Variance, 180)))
	}
}

func (w *writer) timing(e *designer.Effect) {
	const mostRate = 1e9
	life, once := e.Lifespan, e.Duration >= 0 && e.Duration <= step
	switch {
	case e.Rate > mostRate && once:
		w.line("    bursts: {count: %d}", e.MaxParticles)
		return
	case e.Rate > mostRate:
		w.line("    bursts: {count: %d, every: 1/60} # all at once, and then as they die", e.MaxParticles)
	case life.Min() < 0:
		w.line("    # The original's rate, times the part of its particles that draw a lifetime above 0.")
		w.line("    rate: %s * %s", number(e.Rate), number(life.Max()/(2*life.Variance)))
	default:
		w.line("    rate: %s", number(e.Rate))
	}
	w.line("    max_alive: %d", e.MaxParticles)
	if e.Duration >= 0 {
		w.line("    stop: %s", number(max(e.Duration, 1e-5)))
	}
}

func (w *writer) forces(e *designer.Effect) {
	if !e.Circling && e.Radial == (designer.Varying{}) && e.Tangential == (designer.Varying{}) {
		return
	}
	center := point(e.Source[0].Mean, w.mirror*e.Source[1].Mean)
	w.line("\n# To move the effect, move this centre along with the emitter.")
	w.line("forces:\n  - materials: [particle]")
	if !e.Circling {
		w.line("    radial:\n      center: %s", center)
		w.line("      outward: %s", varying(e.Radial))
		w.line("      around: %s", varying(e.Tangential.Times(w.mirror)))
		return
	}
	// Particle Designer puts a particle opposite its angle.
	angle := designer.Varying{Mean: math.Mod(e.Angle.Mean+180, 360), Variance: e.Angle.Variance}
	w.line("    orbit:\n      center: %s", center)
	w.line("      radius: %s", curve(varying(e.Radius[0]), varying(e.Radius[1])))
	w.line("      angle: %s", varying(angle.Times(w.mirror)))
	w.line("      rate: %s # degrees a second", varying(e.RotatesPerSec.Times(w.mirror)))
}

func span(lo, hi float64) string {
	if number(lo) == number(hi) {
		return number(lo)
	}
	return "{min: " + number(lo) + ", max: " + number(hi) + "}"
}

// curve is a value over life.
func curve(start, finish string) string {
	if start == finish {
		return start
	}
	return "[" + start + ", " + finish + "]"
}
