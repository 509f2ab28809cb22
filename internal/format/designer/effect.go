// Package designer reads Particle Designer effects: .pex files, and Cocos .plist files in XML or binary.
package designer

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// Varying is Mean ± Variance, uniformly. The variance is not negative.
type Varying struct{ Mean, Variance float64 }

// Min returns the least value.
func (v Varying) Min() float64 { return v.Mean - v.Variance }

// Max returns the greatest value.
func (v Varying) Max() float64 { return v.Mean + v.Variance }

// Times returns v scaled.
func (v Varying) Times(factor float64) Varying {
	return Varying{float64(v.Mean * factor), float64(v.Variance * math.Abs(factor))}
}

// Effect is one emitter, in pixels, degrees and seconds. Pairs over life are the start and the finish.
type Effect struct {
	YUp          bool
	MaxParticles int
	Rate         float64 // infinite if all come at once
	Duration     float64 // negative for ever
	Lifespan     Varying
	Source       [2]Varying // x and y
	Angle        Varying

	// Circling chooses the second of these two groups.
	Circling                  bool
	Speed, Radial, Tangential Varying
	Gravity                   [2]float64

	Radius        [2]Varying
	RotatesPerSec Varying

	Color           [2][4]Varying
	Size, Rotation  [2]Varying // rotation is clockwise
	Additive, Align bool

	TextureName, TextureData string
	Warnings                 []string
}

// MaxParticles is the most that an effect may ask for.
const MaxParticles = 4_000_000

// Read reads an effect in any of the forms, which it tells apart by their content.
func Read(data []byte) (*Effect, error) {
	s, err := readSettings(data)
	if err != nil {
		return nil, err
	}
	if s.find("maxParticles") == nil && s.find("particleLifespan") == nil {
		return nil, errors.New("is not a particle effect: it has neither maxParticles nor particleLifespan")
	}
	e := &Effect{TextureName: s.text("textureFileName"), TextureData: s.text("textureImageData")}
	e.readEmission(s)
	e.readMotion(s)
	e.readLook(s)
	e.readBlend(s)
	e.warnOfUnused(s)
	return e, s.err
}

func (e *Effect) warn(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}

func (e *Effect) readEmission(s *settings) {
	const usualCount = 100
	count := s.number("maxParticles", usualCount)
	if s.text("maxParticles") == "" {
		e.warn("maxParticles is missing; using %d", usualCount)
	} else if count < 0 || count > MaxParticles {
		s.fail(s.find("maxParticles").line, "maxParticles: %.0f is out of range; use 0 to %d", count, MaxParticles)
	}
	e.MaxParticles, e.Duration = int(count), s.number("duration", -1)
	e.Lifespan = s.varying("particleLifespan", "particleLifespanVariance")
	if s.text("particleLifespan") == "" {
		e.warn("particleLifespan is missing; using 1 second")
		e.Lifespan.Mean = 1
	}
	const instant = 1e-6 // seconds
	e.Rate = s.number("emissionRate", 0)
	if e.Rate <= 0 {
		e.Rate = math.Inf(1)
		if e.Lifespan.Mean > instant {
			e.Rate = float64(e.MaxParticles) / e.Lifespan.Mean
		}
	}
}

func (e *Effect) readMotion(s *settings) {
	flipped := s.number("yCoordFlipped", 0)
	e.YUp = s.plist || flipped == 1
	if s.plist && flipped == -1 {
		e.warn("yCoordFlipped is -1, which engines read differently; y is taken as up, so convert with --flip-y if it is upside down")
	}
	kind := s.number("emitterType", 0)
	e.Circling = kind == 1
	if kind != 0 && kind != 1 {
		s.fail(s.find("emitterType").line, "emitterType: %g is unknown; use 0 (gravity) or 1 (radial)", kind)
	}
	for i, axis := range []string{"x", "y"} {
		e.Source[i] = s.varying("sourcePosition"+axis, "sourcePositionVariance"+axis)
		e.Gravity[i] = s.number("gravity"+axis, 0)
	}
	e.Angle, e.Speed = s.varying("angle", "angleVariance"), s.varying("speed", "speedVariance")
	e.Radial = s.varying("radialAcceleration", "radialAccelVariance")
	e.Tangential = s.varying("tangentialAcceleration", "tangentialAccelVariance")
	e.Radius = [2]Varying{s.varying("maxRadius", "maxRadiusVariance"), s.varying("minRadius", "minRadiusVariance")}
	if e.Radius[1].Mean == sameAsStart {
		e.Radius[1] = e.Radius[0]
	}
	e.RotatesPerSec = s.varying("rotatePerSecond", "rotatePerSecondVariance")
}

// sameAsStart is a finish size or radius that means no change.
const sameAsStart = -1

func (e *Effect) readLook(s *settings) {
	for i, end := range []string{"start", "finish"} {
		for k, channel := range []string{"Red", "Green", "Blue", "Alpha"} {
			e.Color[i][k] = s.varying(end+"Color"+channel, end+"ColorVariance"+channel)
			if s.text(end+"Color"+channel) == "" {
				e.Color[i][k].Mean = 1
				if i == 1 {
					e.Color[i][k].Mean = e.Color[0][k].Mean
				}
			}
		}
		e.Size[i] = s.varying(end+"ParticleSize", end+"ParticleSizeVariance")
	}
	if s.text("startParticleSize") == "" {
		const usualSize = 16
		e.warn("startParticleSize is missing; using %d", usualSize)
		e.Size[0].Mean = usualSize
	}
	if s.number("finishParticleSize", sameAsStart) == sameAsStart {
		e.Size[1] = e.Size[0]
	}
	e.Rotation = [2]Varying{s.varying("rotationStart", "rotationStartVariance"), s.varying("rotationEnd", "rotationEndVariance")}
	if e.YUp && !s.plist { // Particle Designer's player turns from x toward y, where Cocos turns clockwise
		e.Rotation = [2]Varying{e.Rotation[0].Times(-1), e.Rotation[1].Times(-1)}
	}
	e.Align = s.number("rotationIsDir", 0) != 0
	if e.Align {
		e.warn("rotationIsDir turns particles the way they move all their lives, not only at birth")
	}
}

// OpenGL's blend factors.
const (
	glOne              = 1
	glSourceAlpha      = 770
	glMinusSourceAlpha = 771
	glDestinationAlpha = 772 // 1, on an opaque screen
	glMinusSourceColor = 769 // "screen", which only lightens
)

func (e *Effect) readBlend(s *settings) {
	source := s.number("blendFuncSource", glOne)
	destination := s.number("blendFuncDestination", glMinusSourceAlpha)
	e.Additive = destination == glOne || destination == glDestinationAlpha || destination == glMinusSourceColor
	if e.Additive && source == glOne { // the colour is added whole, whatever the particle's alpha
		e.Color[0][3] = Varying{Mean: 1}
		e.Color[1][3] = Varying{Mean: 1}
	}
	if source != glOne && source != glSourceAlpha || destination != glOne && destination != glMinusSourceAlpha {
		e.warn("blendFuncSource/blendFuncDestination %g/%g has no equal; using the nearest, %s",
			source, destination, map[bool]string{true: "additive", false: "normal"}[e.Additive])
	}
}

func (e *Effect) warnOfUnused(s *settings) {
	// These matter only to an editor, or once a game moves the emitter.
	for _, name := range []string{"configName", "absolutePosition", "positionType"} {
		s.text(name)
	}
	const mostListed = 12
	var names []string
	for _, setting := range s.all {
		if !setting.used {
			names = append(names, fmt.Sprintf("%.40q", setting.name))
		}
	}
	if len(names) > mostListed {
		names = append(names[:mostListed], fmt.Sprintf("and %d more", len(names)-mostListed))
	}
	if len(names) > 0 {
		e.warn("unknown settings are ignored: %s", strings.Join(names, ", "))
	}
}
