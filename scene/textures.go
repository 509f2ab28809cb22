package scene

import (
	"strconv"

	"github.com/mote-engine/mote/internal/picture"
)

// checkTextures reads every texture. The world never opens them, so it cannot say where a bad one is named.
func (b *builder) checkTextures() {
	var reader picture.Reader
	problems := map[picture.Source]error{}
	check := func(source picture.Source, list, entry string) {
		if b.overflow || source.Name == "" {
			return
		}
		if _, read := problems[source]; !read {
			_, _, problems[source] = reader.ReadFrames(b.scene.Files, source)
		}
		b.blame(problems[source], list, entry, "texture")
	}
	for _, m := range b.scene.Materials {
		check(picture.SourceOf(&m.Look), "materials", string(m.Name))
	}
	for i := range b.scene.Bodies {
		check(picture.Source{Name: b.scene.Bodies[i].Texture}, "bodies", strconv.Itoa(i))
	}
}
