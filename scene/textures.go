package scene

import "github.com/mote-engine/mote/internal/picture"

// checkTextures reads every texture. The world never opens them, so it cannot say where a bad one is named.
func (b *builder) checkTextures() {
	var reader picture.Reader
	problems := map[picture.Source]error{}
	for _, m := range b.scene.Materials {
		if b.overflow {
			return
		}
		source := picture.SourceOf(&m.Look)
		if _, read := problems[source]; !read && m.Texture != "" {
			_, _, problems[source] = reader.ReadFrames(b.scene.Files, source)
		}
		b.blame(problems[source], "materials", string(m.Name), "texture")
	}
}
