package studio

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	drawing = ".drawing canvas"
	figure  = ".figure"
)

func TestLessonOnNeighbours(t *testing.T) {
	b := visit(t, serve(t), "#/lesson/neighbours")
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
	b := visit(t, serve(t), "#/lesson/solvers")
	b.click("[data-choice=ball]")
	b.untilText(".given", "(6,\u00a016)")
	// The first step is h v, and the error g × h × time / 2.
	b.untilText("[data-solver=Euler] dl", "x′(0.60000,\u00a01.60000)Error1.60 mAt h/20.800 mRatio2.00")
	b.choose("[name=Step]", "0")
	b.untilText("[data-solver=Euler] dl", "Error0.100 m")
	b.untilText("[data-solver=Verlet] dl", "Errornone")
	b.click("[data-choice=spring]")
	b.untilText("[data-solver^=Runge] dl", "Ratio16.0")
}

func TestLessonOnWalls(t *testing.T) {
	b := visit(t, serve(t), "#/lesson/wall")
	b.untilText(figure, "They meet at")
	// By hand: n is (−1.4, 8) / 8.122, and t = (0.7 − 44) / (−9.8 − 53.6).
	b.untilText(figure, "t = 0.683, at (7.28,\u00a02.92), where n = (−0.172,\u00a00.985)")
	b.clickAt(b.point(drawing, 0.3, 0.25))
	b.untilText(figure, "meets nothing")
	b.clickAt(b.point(`[data-handle=Circle]`, -0.7, 0.5))
	b.untilText(figure, "They meet at")
	aimed := b.text(".given")
	b.hover(b.point(drawing, 0.2, 0.1))
	b.click("[data-choice=stop]")
	b.untilText(figure, "stops at the wall, and loses")
	b.click("[data-choice=carry]")
	b.untilText(figure, "through 1 bounce,")
	if now := b.text(".given"); now != aimed {
		t.Errorf("the step was %q, and is now %q", aimed, now)
	}
}

func TestLessonOnTwoBalls(t *testing.T) {
	b := visit(t, serve(t), "#/lesson/balls")
	b.untilText(figure, "they are clear")
	b.drag(b.point(`[data-handle="Blue ball"]`, 0.5, 0.5), b.point(`[data-handle="Green ball"]`, 0, 0.5))
	b.untilText(figure, "they overlap")
	b.click("[data-choice=bounce]")
	// By hand: they touch 1.6 apart in x and 1.2 in y, so n is (0.8, −0.6). Equal masses swap their normal parts.
	b.untilText(figure, "Before3.20−2.002.40−1.50(1.50,\u00a00.00)11.125After−2.003.202.40−1.50(1.50,\u00a00.00)11.125")
	b.choose("[name=Restitution]", "0")
	b.untilText(figure, "After0.600.60")

	// Slow balls meet much later: 7.4 m at 0.6 m/s.
	for handle, presses := range map[string]string{"Blue": strings.Repeat(kb.ArrowLeft, 17), "Green": strings.Repeat(kb.ArrowRight, 13)} {
		eval[chromedp.Void](b, `$('[data-handle="%s velocity"]').focus()`, handle)
		b.keys(presses)
	}
	b.until("parseFloat($('.results').textContent.match(/hit after (.*)/)?.[1]) > 10")

	b.drag(b.point(`[data-handle="Blue velocity"]`, 0.5, 0.5), b.point(drawing, 0.99, 0.02))
	b.untilText(figure, "They miss") // Until then, the arrow's handle still covers the ball.
	b.drag(b.point(`[data-handle="Blue ball"]`, 0.5, 0.5), b.point(`[data-handle="Green ball"]`, 0.5, 0.2))
	b.untilText(figure, "They overlap already")
	b.until(`!$('.results table') && (tip => tip.right < $('.drawing').getBoundingClientRect().right && tip.top > $('.drawing').getBoundingClientRect().top)(
		$('[data-handle="Blue velocity"]').getBoundingClientRect())`)
}

func TestLessonOnTheMaze(t *testing.T) {
	b := visit(t, serve(t), "#/lesson/maze")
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
	b.untilText(figure, "Click a cell to move the goal")
	b.click(drawing)
	b.keys(kb.ArrowRight + kb.Enter) // beside the start
	b.untilText(".cell-key", "waiting its turn")

	b.route("#/lesson/wall")
	b.route("#/lesson/maze")
	b.untilText(figure, "Click the maze")
	b.click("[data-choice=bfs]")
	b.click("[data-action=run]")
	b.untilText(figure, "Found: a path of 1 move, after 1 step.")
}

func TestThoroughLessonsSuitATablet(t *testing.T) {
	needThorough(t)
	b := visit(t, serve(t), "#/lesson/neighbours")
	b.usePhone(820, 900)
	b.untilText(figure, "Brute force")
	const pause = "$('.lesson-controls > button').getBoundingClientRect().right"
	before := eval[float64](b, pause)
	b.tap(".lesson-controls > button")
	b.until("$('.lesson-controls > button').textContent === 'Play' && %s === %v && $('[name=Balls]').offsetHeight >= 40", pause, before)
	const pointer = "$('[data-handle=Pointer]').getBoundingClientRect().x"
	b.tapAt(b.point(drawing, 0.2, 0.2))
	b.until("%s < innerWidth / 4", pointer)
	b.tap("article > a")
	b.until("$('[data-lesson=solvers]') && $('main').scrollTop === 0")
}

// Clicks in one script all come before the reply to the first, as on a slow connection.
func TestLateRepliesDoNotUndoClicksInTheMaze(t *testing.T) {
	b := visit(t, serve(t), "#/lesson/maze")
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
