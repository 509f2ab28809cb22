package studio

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	drawing = ".drawing canvas"
	figure  = ".figure"
)

func TestLessonOnNeighbours(t *testing.T) {
	b := visit(t, serve(t, ""), "#/lesson/neighbours")
	b.untilText(figure, "Brute force19,900")
	b.click(".lesson-controls > button")
	b.choose("[name=Balls]", "4")
	b.untilText(figure, "Brute force499,500")
	b.untilText(figure, "the same, to the last bit")
	before := b.picture(drawing)
	b.hover(b.point(drawing, 0.35, 0.3))
	eventually(t, "the nine cells to follow the pointer", func() bool { return difference(before, b.picture(drawing)) > 0.1 })
	b.until(`/tested against \d\d? of the other 999/.test($('.figure').textContent)`)
	b.click("[data-choice=brute]")
	b.untilText(figure, "tested against 999 of")
}

func TestLessonOnSolvers(t *testing.T) {
	b := visit(t, serve(t, ""), "#/lesson/solvers")
	b.click("[data-choice=ball]")
	b.untilText("[data-solver=Euler] dd", "1.5") // g × step × time / 2
	b.choose("[name=Step]", "6")
	b.untilText("[data-solver=Euler] dd", "2.9")
	b.until("Number($('[data-solver=Verlet] dd').textContent) < 1e-4")
}

func TestLessonOnWalls(t *testing.T) {
	b := visit(t, serve(t, ""), "#/lesson/wall")
	b.untilText(figure, "They meet at")
	b.hover(b.point(drawing, 0.3, 0.2))
	b.untilText(figure, "meets nothing")
	b.hover(b.point(`[data-handle=Circle]`, -0.7, 0.5))
	b.untilText(figure, "They meet at")
	b.click("[data-choice=stop]")
	b.untilText(figure, "stops at the wall, and loses")
	b.click("[data-choice=carry]")
	b.untilText(figure, "through one bounce")
}

func TestLessonOnTwoBalls(t *testing.T) {
	b := visit(t, serve(t, ""), "#/lesson/balls")
	b.untilText(figure, "they are clear")
	b.drag(b.point(`[data-handle="Blue ball"]`, 0.5, 0.5), b.point(`[data-handle="Green ball"]`, 0, 0.5))
	b.untilText(figure, "they overlap")
	b.click("[data-choice=bounce]")
	b.untilText(figure, "Before3.35-2.10")
	b.untilText(figure, "After-2.103.35") // equal masses swap their normal parts
	b.choose("[name=Restitution]", "0")
	b.untilText(figure, "After0.630.63")
}

func TestLessonOnTheMaze(t *testing.T) {
	b := visit(t, serve(t, ""), "#/lesson/maze")
	b.untilText(figure, "Click the maze")
	b.click(drawing)
	b.untilText(figure, "Step 1:")
	for range 30 {
		b.keys(kb.Enter)
	}
	b.untilText(figure, "Stuck after")
	b.click("[data-choice=dfs]")
	b.click("[data-action=run]")
	b.untilText(figure, "Found: a path of")

	b.click("[data-choice=bfs]")
	b.click("[data-choice=goal]")
	b.click(drawing)
	b.keys(kb.ArrowRight + kb.Enter) // beside the start
	b.click("[data-action=run]")
	b.untilText(figure, "Found: a path of 1 move,")
}

// Clicks in one script all come before the reply to the first, as on a slow connection.
func TestLateRepliesDoNotUndoClicksInTheMaze(t *testing.T) {
	b := visit(t, serve(t, ""), "#/lesson/maze")
	b.untilText(figure, "Click the maze")
	first := b.text(".results")
	b.click("[data-action=run]")
	b.untilText(figure, "Stuck after")
	eval[chromedp.Void](b, "for (const s of ['action=step', 'choice=dfs', 'action=run']) $(`[data-${s}]`).click()")
	b.untilText(figure, "Found: a path of")

	b.click("[data-choice=goal]")
	b.click(drawing)
	b.keys(kb.ArrowRight + kb.Enter)
	eventually(t, "the goal to move", func() bool { return b.text(".results") != first })
	eval[chromedp.Void](b, "$('[data-action=step]').click(); $('.beside .quiet').click()")
	b.untilText(".results", first)
}
