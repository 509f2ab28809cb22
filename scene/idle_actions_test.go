package scene_test

import (
	"strings"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func TestAnActionThatCanNeverFireGetsAWarning(t *testing.T) {
	const others = `
  spark: {kind: spark}
  ball: {radius: 1}
  water: {kind: liquid, radius: 1}
colliders:
  - {name: sieve, circle: {radius: 1}, materials: ball}
`
	material := func(keys, with string) string {
		return "materials:\n  a: {" + keys + ", on_hit: {with: " + with + ", remove: true}}" + others
	}
	collider := func(with string) string {
		return "materials:" + others + "  - {circle: {radius: 1}, materials: spark, on_hit: {with: " + with + ", remove: true}}"
	}
	const ball, spark, liquid = "radius: 1", "kind: spark", "kind: liquid, radius: 1"
	for text, want := range map[string]string{
		material(ball, "spark"):                        `materials.a.on_hit.0.with: this action can never fire, since nothing feels a spark; give the action to "spark", with "a"`,
		material(liquid, "spark"):                      "nothing feels a spark",
		material(spark, "spark"):                       "never meet each other",
		material(liquid, "a"):                          "does not meet itself",
		material(ball+", pass_through: ball", "ball"):  "pass through each other",
		material(ball, "sieve"):                        `lets "a" through`,
		material(ball, "bounds"):                       "no bounds with walls",
		collider("ball"):                               `colliders.1.on_hit.0.with: this action can never fire, since the collider lets "ball" through`,
		collider("sieve"):                              "only particles set off the actions of a collider",
		collider("spark"):                              "",
		material(ball, "a"):                            "",
		material(ball, "water"):                        "",
		material(spark, "ball"):                        "",
		material(liquid, "water"):                      "",
		material(ball+", pass_through: ball", "water"): "",
	} {
		s, err := scene.Parse("s", []byte(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(s.Warnings(), "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}
