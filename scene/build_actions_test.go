package scene_test

import (
	"os"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

func buildEffect(text string) (*mote.World, error) {
	s, err := scene.Parse("s", []byte(text), nil)
	if err != nil {
		return nil, err
	}
	return s.Build()
}

func TestEffectsManualRuns(t *testing.T) {
	page, err := os.ReadFile("../docs/effects.md")
	if err != nil {
		t.Fatal(err)
	}
	world, err := buildEffect(strings.TrimPrefix(strings.Split(string(page), "```")[1], "yaml"))
	for err == nil && world.Time() < 2.1 {
		err = world.Step()
	}
	if err != nil || world.Len() < 300 {
		t.Fatalf("no rocket burst: %v", err)
	}
}

func TestFaultsInEffectsHaveTheirPlace(t *testing.T) {
	const spark = "materials: {a: {kind: spark, lifetime: {min: 0, max: 1}}}\n"
	action := func(text string) string { return "materials:\n  a: {kind: spark, " + text + "}" }
	for text, want := range map[string]string{
		action("lifetime: 0"):                        "s:2:30: materials.a.lifetime: 0 is not positive",
		action("on_death: {material: b}"):            "s:2:41: materials.a.on_death.material: ",
		action("on_death: {remove: true}"):           "materials.a.on_death: can only spawn",
		action("on_hit: {count: 3}"):                 "materials.a.on_hit.material: is missing",
		action("on_hit: {min_speed: 3}"):             "materials.a.on_hit: does nothing",
		action("on_hit: {stick: true, with: bound}"): "s:2:48: materials.a.on_hit.with: no material, collider or body is named",

		spark + "emitters: [{material: a, rate: -1}]":                                       "s:2:32: emitters.0.rate: -1 is negative",
		spark + "emitters: [{material: a, start: 2, stop: 1}]":                              "emitters.0.stop: 1 is before the start",
		spark + "emitters: [{material: a, start: 2, bursts: [{count: 1}]}]":                 "emitters.0.bursts.0.time: 0 is outside",
		spark + "emitters: [{material: a, rate: 1, prewarm: 1e9}]":                          "emitters.0.prewarm: ",
		spark + "emitters: [{material: a, in: {plane: {normal: [0, 1]}}}]":                  "emitters.0.in: a plane has no end",
		spark + "emitters: [{material: a, motion: {pivot: [0, 1]}}]":                        "emitters.0.motion.pivot: has no effect",
		spark + "bounds: {min: [1, 1], max: [2, 2]}\nemitters: [{material: a, at: [0, 3]}]": "emitters.0.at: is outside the bounds",
		spark + "forces: [{vortex: {strength: 1, lift: 1}}]":                                "forces.0.vortex.lift: needs 3 dimensions",
		spark + "zones: [{in: {circle: {radius: 1, hollow: true}}}]":                        "zones.0.in: is hollow",
		spark + "zones: [&z {name: z, in: {circle: {radius: 1}}}, *z]":                      "name: there is a zone named",
		"materials: {a: {radius: 1}}\nemitters: [{material: a, rate: 1, space: local}]":     "emitters.0.space: local carries sparks only",
	} {
		if _, err := buildEffect(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s\ngot %v\nwant one error with %q", text, err, want)
		}
	}
}
