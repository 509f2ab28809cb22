package scene

import "github.com/mote-engine/mote/internal/picture"

// checkTextures reads every texture. The world never opens them, so it cannot say where a bad one is named.
func (b *builder) checkTextures() {
	var reader picture.Reader
	problems := map[string]error{"": nil}
	for _, m := range b.scene.Materials {
		if b.overflow {
			return
		}
		if _, read := problems[m.Texture]; !read {
			_, problems[m.Texture] = reader.Read(b.scene.Files, m.Texture)
		}
		b.blame(problems[m.Texture], "materials", string(m.Name), "texture")
	}
}
