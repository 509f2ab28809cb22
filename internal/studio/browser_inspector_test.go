package studio

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestLooksChangeInTheRunningWorld(t *testing.T) {
	b := watchScene(t, stream)
	b.reach(40)
	b.untilGreen(0, 1, true)
	b.enter(field("materials.spark.color"), "red")
	b.untilText(editor, "color: red} # bright green")
	b.untilGreen(0, 1, false)
	b.enter(field("gravity.1"), "-3")
	b.untilText(editor, "gravity")
	b.control("z")
	b.control("z")
	b.untilGreen(0, 1, true)
	b.untilStep(40)

	b.enter(field("materials.spark.size"), "-1")
	b.untilText(".row.wrong .fault", "-1")
	b.control("z")
	b.until("!$('.faults h2')")
}

func TestAnEditChangesOnlyItsOwnCharacters(t *testing.T) {
	text := `description: |
  One line,
  and another.
gravity: [
  0,   # across
  -1,  # down
]
materials:
  a: {kind: spark, color: "#3366ff80"}
forces:
  # a breeze
  - acceleration: [1, 0]  # from the west
emitters:
  - material: a
    speed: 2  # brisk
    rate: 5
`
	b := openScene(t, text)
	becomes := func(old, changed string) {
		t.Helper()
		text = strings.Replace(text, old, changed, 1)
		b.untilYAML(text)
	}
	b.enter(field("gravity.1"), "-2")
	becomes("-1,", "-2,")

	b.unfold(":world")
	b.click(field("description"))
	b.control(kb.End)
	b.keys(" More." + kb.Tab)
	becomes("another.", "another. More.")

	b.unfold("forces")
	b.click(field("forces.0:remove"))
	becomes("forces:\n  # a breeze\n  - acceleration: [1, 0]  #", "forces: []\n  # a breeze\n  #")

	b.choose(field("materials.a.color:picker"), "#ff0000")
	becomes("#3366ff80", "#ff000080")

	eval[chromedp.Void](b, "$(%q).focus()", field("emitters.0:add"))
	b.keys(kb.ArrowDown + kb.ArrowDown)
	b.pick(field("emitters.0:add"), "velocity")
	becomes("    speed: 2  # brisk\n    rate: 5\n", "    # brisk\n    rate: 5\n    velocity: [1, 0]\n")
	b.untilText("#toasts", "takes the place of speed")

	b.untilText(field("materials.a.color:form"), "solid")
	b.pick(field("materials.a.color:form"), "gradient")
	becomes(`"#ff000080"`, `["#ff000080", "#ff000080"]`)

	b.enter(field("materials.a:name"), "ash")
	text = strings.Replace(text, "material: a\n", "material: ash\n", 1)
	becomes("  a: {", "  ash: {")
	b.pick(field("materials:add"), "liquid")
	b.untilText(editor, "}\n  water:\n    kind: liquid\n    radius: ")
}

// Whatever the inspector offers to add must be a scene that runs.
func TestInspectorAddsSoundEntries(t *testing.T) {
	b := openScene(t, stream)
	b.pause()
	for _, text := range []string{"dimensions: 2\n", "dimensions: 3\n"} {
		text += "materials: {a: {radius: 0.1}}\nview: {height: 10}\n"
		for _, list := range []string{"materials", "forces", "zones", "particles", "emitters", "colliders"} {
			b.choose(editor, text)
			b.until("$('[data-path=materials] .name').nextSibling.textContent === '1' && !$('[data-path$=\".0\"], [data-path=emitters\\\\.0]') && $('[data-path=view]').textContent === 'view' && document.querySelectorAll('[data-path=gravity] input').length === %c", text[len("dimensions: ")])
			b.unfold(list)
			adder := field(list + ":add")
			options := []string{""}
			if eval[bool](b, "$(%q).ariaHasPopup !== null", adder) {
				options = eval[[]string](b, `$(%q).click(); const ids = [...document.querySelectorAll(':popover-open [data-item]')].map(item => item.dataset.item);
					$(':popover-open').hidePopover(); ids.filter(id => id !== 'file' && id !== 'mesh')`, adder)
			}
			for _, option := range options {
				before := b.text(editor)
				eval[chromedp.Void](b, "$(%q).click(); $(':popover-open [data-item=%q]')?.click()", adder, option)
				eventually(t, list+" to gain "+option, func() bool { return b.text(editor) != before })
				if faults := b.text(".faults"); faults != "" {
					t.Fatalf("adding %s to %s: %s", option, list, faults)
				}
			}
		}
	}
}

func (b *tab) setDimensions(dimensions string) {
	b.t.Helper()
	b.unfold(":world")
	b.choose(field("dimensions"), dimensions)
	b.untilText(editor, "dimensions: "+dimensions)
	if faults := b.text(".faults"); faults != "" {
		b.t.Errorf("in %sD: %s\n%s", dimensions, faults, b.text(editor))
	}
}

func TestThoroughChangingTheDimensionsRestatesTheScene(t *testing.T) {
	needThorough(t)
	const text = `dimensions: 2
gravity: [0, -9.81] # down
materials: {a: {radius: 0.1}}
colliders:
  - circle: {center: [0, -1], radius: 0.5} # a peg
  - polyline: [[0, 0], [1, 1]]
emitters: [{material: a, at: [0, 2], rate: 5, spin: 3}]
`
	b := openScene(t, text)
	b.setDimensions("3")
	b.untilYAML(strings.NewReplacer("2\n", "3\n", "81]", "81, 0]", "circle", "sphere", "-1]", "-1, 0]", "2],", "2, 0],", "spin: 3", "spin: [0, 0, 3]",
		"  - polyline: [[0, 0], [1, 1]]\n", "").Replace(text))
	b.untilText("#toasts", "no such shape: collider 2")
	b.click(".toast button")
	b.untilYAML(text)

	b.retype(strings.Replace(text, "2\n", "3\n", 1))
	b.click("[data-action=mend]")
	b.until("!$('.faults h2') && $(%q).value.includes('sphere')", editor)
}

func TestThoroughBuiltinsChangeTheirDimensions(t *testing.T) {
	needThorough(t)
	b := visit(t, serve(t), "#/lesson/wall")
	b.until("$('.lesson')")
	for name, other := range map[string]string{"fire": "2", "tornado": "2", "galton": "3", "billiards": "3"} {
		b.route("#/scene/" + name)
		b.untilText(clock, " s")
		b.setDimensions(other)
	}
}
