package session

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"math"
	"strings"

	"github.com/mote-engine/mote/internal/picture"
	"github.com/mote-engine/mote/internal/studio/frame"
	"github.com/mote-engine/mote/internal/tessellate"
	"github.com/mote-engine/mote/scene"
)

// A scene from a link starts without being asked, so it must not exhaust a phone's memory, or send the page
// a frame that takes it minutes to draw. Past these limits it stops, and the page offers to run it anyway.
const (
	guardedParticles = 200_000
	guardedShapes    = 5000
	guardedCorners   = 200_000 // of all the shapes
	guardedTextures  = 32
	guardedPixels    = 2048 * 2048 // of all the textures
	guardedCoverage  = 400
	guardedTriangles = tessellate.MostLoose / 2
)

var (
	tooManyParticles = fmt.Sprintf("it has more than %d particles", guardedParticles)
	tooManyShapes    = fmt.Sprintf("it has more than %d shapes, or %d corners", guardedShapes, guardedCorners)
)

// guardScene returns what would take too much memory to build, if anything. It limits the scene's capacity to just past what guardFrame allows.
func guardScene(s *scene.Scene) (problem string) {
	if s.Capacity == 0 || s.Capacity > guardedParticles {
		s.Capacity = guardedParticles + 1
	}
	var shapes, pixels float64
	for i := range s.Colliders {
		copies := 1.0
		for _, row := range s.Colliders[i].Repeat {
			copies *= float64(row.Count)
		}
		shapes += copies
	}
	var wanted []picture.Source
	for i := range s.Materials {
		wanted = append(wanted, picture.SourceOf(&s.Materials[i].Look))
	}
	for i := range s.Bodies {
		shapes += float64(max(len(s.Bodies[i].Shapes), 1))
		wanted = append(wanted, picture.Source{Name: s.Bodies[i].Texture})
	}
	shapes += float64(len(s.Joints))
	textures := map[string]bool{"": true}
	sources := map[picture.Source]bool{}
	for _, source := range wanted {
		switch {
		case source.Name == "" || sources[source] || pixels > guardedPixels:
		case textures[source.Name] && source.Width > 0: // a further part of an atlas
			pixels += math.Abs(float64(source.Width) * float64(source.Height))
		default:
			pixels += pixelsIn(s.Files, source.Name)
		}
		textures[source.Name] = true
		sources[source] = true
	}
	switch {
	case shapes > guardedShapes:
		return tooManyShapes
	case len(textures)-1 > guardedTextures || pixels > guardedPixels:
		return fmt.Sprintf("it has more than %d textures, or %d pixels in them", guardedTextures, guardedPixels)
	}
	return ""
}

// pixelsIn returns 0 for a picture that cannot be read, which building reports.
func pixelsIn(files fs.FS, name string) float64 {
	data, _ := fs.ReadFile(files, name)
	size, _, _ := image.DecodeConfig(bytes.NewReader(data))
	return float64(size.Width) * float64(size.Height)
}

// passesGuardedCapacity reports whether a scene failed to build for want of the capacity that guardScene took away.
func passesGuardedCapacity(s *scene.Scene, err error) bool {
	return err != nil && s.Capacity > guardedParticles && strings.Contains(err.Error(), "capacity")
}

// guardFrame returns what makes a frame too costly to draw, if anything does. Particles that a reader has zoomed in on are not the scene's fault.
func guardFrame(c *frame.Contents, particles int, zoomed bool) (problem string) {
	shapes := 0
	if c.Scenery != nil {
		shapes = len(c.Scenery.Figures) + len(c.Scenery.Bodies)
	}
	switch {
	case particles > guardedParticles:
		return tooManyParticles
	case shapes > guardedShapes || c.Corners > guardedCorners:
		return tooManyShapes
	case c.Triangles > guardedTriangles:
		return fmt.Sprintf("its bodies and bonds take more than %d triangles to draw", guardedTriangles)
	case c.Coverage > guardedCoverage && !zoomed:
		return fmt.Sprintf("its particles and bodies cover the picture more than %d times over", guardedCoverage)
	}
	return ""
}

// refuse frees a guarded scene's world, and tells the page why.
func (s *session) refuse(problem string) {
	s.sim = nil
	s.out.send(reply{Type: "refused", Error: problem}, nil)
}
