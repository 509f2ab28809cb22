package playtest

import (
	"bufio"
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// A tab is the game in Chromium. Its test fails on any error in the console.
type tab struct {
	t       testing.TB
	ctx     context.Context
	pointer image.Point
}

// serve runs the command that builds and serves the game, and returns its address.
func serve(t testing.TB) string {
	server := exec.Command(build(t, "web"))
	server.Dir, server.Stderr = "../..", t.Output()
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		check(t, server.Wait())
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(address)
}

func browse(t testing.TB, width, height int64) *tab {
	need(t, "chromium")
	address := serve(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-gpu-compositing", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			// Go's log and panics come as plain messages.
			if m.Type == "error" || m.Type == "log" || m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "INVALID_") {
				t.Errorf("console: %s", m.Text)
			}
		}
	}()
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		release()
		<-done
	})
	check(t, chromedp.Do(ctx))
	b := &tab{t: t, ctx: ctx}
	run(b, chromedp.Steps(chromedp.EmulateViewport(width, height), chromedp.Navigate(address)))
	return b
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	check(b.t, err)
	return result
}

func (b *tab) point(at image.Point) {
	b.pointer = at
	run(b, chromedp.MouseEvent("mouseMoved", float64(at.X), float64(at.Y)))
}

func (b *tab) click()           { run(b, chromedp.MouseClickXY(float64(b.pointer.X), float64(b.pointer.Y))) }
func (b *tab) press(key string) { run(b, chromedp.KeyEvent(key)) }

func (b *tab) look() image.Image {
	screen, err := png.Decode(bytes.NewReader(run(b, chromedp.CaptureScreenshot())))
	check(b.t, err)
	return screen
}

// The time is the CPU's, on the page's thread: one step of physics, the game's drawing, and Ebitengine's
// calls to WebGL. The page's clock is made to gain a sixtieth of a second each frame, however slow the graphics are.
func BenchmarkQuenchInABrowser(b *testing.B) {
	page := browse(b, 960, 540)
	eval := func(script string) { run(page, chromedp.Evaluate[chromedp.Void](script, chromedp.EvalAwaitPromise)) }
	until(b, page, "the level", func(s image.Image) bool { return share(s, around(image.Pt(420, 120), 9), water) == 1 })
	eval(`let clock = performance.now();
		performance.now = () => clock;
		(function tick() { clock += 1000 / 60; requestAnimationFrame(tick); })();
		window.nextFrame = () => new Promise(requestAnimationFrame).then(() => {});
		undefined`)
	for _, target := range []image.Point{{490, 215}, {300, 160}} {
		page.point(target)
		page.click()
		eval("nextFrame().then(nextFrame)")
	}
	_, err := chromedp.Call(page.ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	check(b, err)
	first := page.clocks()
	for b.Loop() {
		eval("nextFrame()")
	}
	last := page.clocks()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*(last.busy-first.busy)/(last.frames-first.frames), "ms/frame")
}

type clocks struct{ busy, frames float64 }

func (b *tab) clocks() clocks {
	result, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
	check(b.t, err)
	at := slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })
	return clocks{result.Metrics[at].Value, run(b, chromedp.Evaluate[float64]("performance.now() * 60 / 1000"))}
}
