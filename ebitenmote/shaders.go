package ebitenmote

import (
	"embed"
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shaders/*.kage
var shaderFiles embed.FS

// programs is the shaders, which all renderers share.
type programs struct {
	paint, light, copy, composite    *ebiten.Shader
	gatherLight, gatherSurface, blur *ebiten.Shader
	drops, liquid, shadedLight       *ebiten.Shader
}

var compiled = sync.OnceValues(func() (*programs, error) {
	var p programs
	for shader, files := range map[**ebiten.Shader][]string{
		&p.paint: {"forms", "paint"}, &p.light: {"forms", "light"}, &p.copy: {"copy"}, &p.composite: {"composite"},
		&p.gatherLight: {"gather_light"}, &p.gatherSurface: {"gather_surface"}, &p.blur: {"blur"},
		&p.drops: {"drops"}, &p.liquid: {"liquid"}, &p.shadedLight: {"shaded_light"},
	} {
		source := preamble()
		for _, name := range append([]string{"common"}, files...) {
			text, err := shaderFiles.ReadFile("shaders/" + name + ".kage")
			if err != nil {
				return nil, err
			}
			source = append(source, text...)
		}
		var err error
		if *shader, err = ebiten.NewShader(source); err != nil {
			return nil, fmt.Errorf("ebitenmote: shader %s: %w", files[len(files)-1], err)
		}
	}
	return &p, nil
})

// preamble starts a shader, with the constants that it shares with Go.
func preamble() []byte {
	source := []byte("//kage:unit pixels\n\npackage main\n\n")
	for _, constant := range []struct {
		name  string
		value float32
	}{
		{"formTexture", formTexture}, {"formSpeck", formSpeck}, {"formGlow", formGlow}, {"formLine", formLine}, {"formFill", formFill},
		{"formDisc", formDisc}, {"formSphere", formSphere}, {"largestCell", largestCell}, {"widestBlur", widestBlur},
	} {
		source = fmt.Appendf(source, "const %s = %.1f\n", constant.name, constant.value)
	}
	return source
}
