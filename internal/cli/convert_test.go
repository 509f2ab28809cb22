package cli

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"testing"
)

const swirlPex = `<particleEmitterConfig><texture name="dot.png"/>
<maxParticles value="90"/><particleLifespan value="0.4"/><particleLifespanVariance value="0.6"/>
<speed value="20"/><speedVariance value="50"/><angleVariance value="40"/><startParticleSize value="9"/>
<tangentialAcceleration value="30"/><tangentialAccelVariance value="30"/><rotationEndVariance value="90"/>
<startColorVariance red="0.5" green="0.5" blue="0.5" alpha="0.2"/></particleEmitterConfig>`

func TestConvertedEffectBehavesAsTheOriginal(t *testing.T) {
	t.Chdir(t.TempDir())
	var texture bytes.Buffer
	dot := image.NewGray(image.Rect(0, 0, 4, 4))
	draw.Draw(dot, image.Rect(0, 0, 4, 2), image.White, image.Point{}, draw.Src)
	if err := png.Encode(&texture, dot); err != nil {
		t.Fatal(err)
	}
	saveText(t, "dot.png", texture.String())
	saveText(t, "swirl.pex", swirlPex)
	if err := os.Mkdir("out", 0o777); err != nil {
		t.Fatal(err)
	}
	succeed(t, "convert swirl.pex -o out/s.yaml")
	var hashes [2]any
	var pictures [2][]byte
	for i, name := range []string{"swirl.pex", "out/s.yaml"} {
		hashes[i] = summaryOf(t, succeed(t, "run --steps 50 --json "+name))["hash"]
		if result := invoke(t.Context(), "render --steps 50 --size 64x64 -o p.png "+name); result.status != statusDone {
			t.Fatalf("%+v", result)
		}
		pictures[i], _ = os.ReadFile("p.png")
	}
	if hashes[0] != hashes[1] || !bytes.Equal(pictures[0], pictures[1]) {
		t.Errorf("the hashes, %v, or the pictures differ", hashes)
	}
	if result := invoke(t.Context(), "convert swirl.pex -o swirl.pex"); result.status != 2 {
		t.Errorf("converting onto the original: %+v", result)
	}
	saveText(t, "dot.png", "spoilt")
	if result := invoke(t.Context(), "check swirl.pex"); result.status != statusDone || !strings.Contains(result.stderr, "warning: swirl.pex: texture") {
		t.Errorf("with a bad texture: %+v", result)
	}
}
