package audit

import (
	"fmt"
	"strings"
)

// addReactions may make each material of a mixture change into a twin, and back, whenever it meets another.
// A twin differs only in its name, so every law still applies, and a particle that is
// moved or sped up by changing breaks one.
func (g *generator) addReactions() {
	if !g.chance(0.4) {
		return
	}
	originals := g.materials
	g.materials = nil
	for _, entry := range originals {
		name, keys, _ := strings.Cut(strings.TrimSuffix(entry, "}"), ": {")
		partner := g.drawPartner(name, originals)
		if partner == "" {
			g.addMaterial(name, keys)
			continue
		}
		const reaction = "%s, on_hit: {with: %s, become: %s}"
		g.addMaterial(name, fmt.Sprintf(reaction, keys, partner, name+"2"))
		g.addMaterial(name+"2", fmt.Sprintf(reaction, keys, partner, name))
	}
}

// drawPartner returns the name of another ball or liquid among some entries, or nothing.
func (g *generator) drawPartner(name string, entries []string) string {
	for _, i := range g.Perm(len(entries)) {
		other, keys, _ := strings.Cut(entries[i], ": {")
		if other != name && strings.Contains(keys, "radius") {
			return other
		}
	}
	return ""
}
