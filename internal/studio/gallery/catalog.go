// Package gallery lists what the studio's page offers before any engine runs:
// the built-in scenes in their groups, the starters of new scenes, and the schema.
package gallery

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/scene"
)

// Catalog is the page's catalog.json. web/types.d.ts repeats it.
type Catalog struct {
	Groups   []Group         `json:"groups"`
	Starters []Card          `json:"starters"`
	Schema   json.RawMessage `json:"schema"`
	// MaxText and MaxBytes are the limits of a scene's text, and of its files.
	MaxText  int `json:"maxText"`
	MaxBytes int `json:"maxBytes"`
	// Engine is set on the static site. Without it, the page looks for the engine where it came from itself.
	Engine *Engine `json:"engine,omitempty"`
}

// Engine is a file of compressed WebAssembly.
type Engine struct {
	URL   string `json:"url"`
	Bytes int    `json:"bytes"`
	// Filters were applied in this order, before it was compressed.
	Filters []OperandFilter `json:"filters"`
}

// OperandFilter says that the number after each Marker in the engine's code has been moved to a stream of its own.
type OperandFilter struct {
	Marker []byte `json:"marker"`
	// Delta is set if it is written as its difference from the last.
	Delta bool `json:"delta"`
	// List is set if it counts the numbers that follow it, less one, which have been moved too.
	List bool `json:"list"`
}

// Group is a heading of the gallery, and the scenes under it.
type Group struct {
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Scenes  []Card `json:"scenes"`
}

// Card is one scene.
type Card struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Dimensions  int    `json:"dimensions"`
	Text        string `json:"text"`
}

type listing struct {
	title, summary string
	names          []string
}

// listings has the built-in scenes, best first. One that is not listed comes last, under "More".
var listings = []listing{
	{"Effects", "fire, smoke and weather", []string{"fire", "fireworks", "tornado", "explosion", "waterfall", "fountain", "smoke", "rain", "clouds", "starfield"}},
	{"Liquids", "water, oil and honey", []string{"dam-break", "river", "pour", "float", "reactions", "oil-and-water", "slosh", "honey", "flood"}},
	{"Grains", "sand, gravel and beads", []string{"pile", "hopper-3d", "chute", "galton", "hourglass", "drum", "belts", "pile-3d", "shaker"}},
	{"Bodies", "boats, wheels and pendulums", []string{"boats", "water-wheel", "gas-spring", "double-pendulum"}},
	{"Ropes and cloth", "bonds that hang, fly, squash and tear", []string{"flag", "wrecking-ball", "rope-bridge", "jelly"}},
	{"Gases", "heat, pressure and mixing", []string{"diffusion", "brownian", "piston", "gas", "gas-3d", "gas-lattice"}},
	{"Crowds", "flocks, schools and a way out", []string{"fish", "flock", "maze"}},
	{"Collisions", "momentum, and walls that hold", []string{"billiards", "balls", "cradle", "walls", "bounce"}},
}

//go:embed starters/*.yaml
var starterFiles embed.FS

// starters describes each file in starters/. The first is the blank scene.
var starters = []Card{
	{Name: "blank", Title: "Blank", Description: "Only gravity, in 2D."},
	{Name: "blank-3d", Title: "Blank, in 3D", Description: "Only gravity, and a floor."},
	{Name: "effect", Title: "Effect", Description: "An emitter of glowing sparks."},
	{Name: "liquid", Title: "Liquid", Description: "A block of water in a tank."},
	{Name: "grains", Title: "Grains", Description: "Sand that pours into a box."},
	{Name: "gas", Title: "Gas", Description: "Discs that bounce for ever."},
}

// Blank returns the text that a new scene file starts with.
func Blank() string { return starterText(starters[0].Name) }

func starterText(name string) string {
	text, _ := starterFiles.ReadFile("starters/" + name + ".yaml") // A test reads them all.
	return string(text)
}

// NewCatalog returns the catalog of the local studio.
func NewCatalog() (*Catalog, error) {
	c := &Catalog{Starters: slices.Clone(starters), Schema: scene.Schema(), MaxText: bundle.MaxText, MaxBytes: bundle.MaxBytes}
	for i := range c.Starters {
		c.Starters[i].Text = starterText(c.Starters[i].Name)
	}
	unlisted := scene.Builtins()
	for _, l := range listings {
		unlisted = slices.DeleteFunc(unlisted, func(name string) bool { return slices.Contains(l.names, name) })
	}
	for _, l := range append(slices.Clone(listings), listing{title: "More", names: unlisted}) {
		group := Group{Title: l.title, Summary: l.summary}
		for _, name := range l.names {
			card, err := builtinCard(name)
			if err != nil {
				return nil, fmt.Errorf("the gallery: %w", err)
			}
			group.Scenes = append(group.Scenes, card)
		}
		if len(group.Scenes) > 0 {
			c.Groups = append(c.Groups, group)
		}
	}
	return c, nil
}

func builtinCard(name string) (Card, error) {
	text, err := scene.Builtin(name)
	if err != nil {
		return Card{}, err
	}
	s, err := scene.Parse(name, text, bundle.Files{})
	if err != nil {
		return Card{}, err
	}
	return Card{Name: name, Title: s.Title, Description: s.Description, Dimensions: max(s.Dimensions, 2), Text: string(text)}, nil
}
