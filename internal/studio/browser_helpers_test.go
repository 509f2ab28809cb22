package studio

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// stopBrowser is replaced once a test has started the browser, which all share.
var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	at := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if at < 0 {
		return nil, exec.ErrNotFound
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[at]),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-accelerated-2d-canvas", true), chromedp.Flag("disable-gpu-compositing", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ := chromedp.NewContext(allocator)
	stopBrowser = func() { _ = chromedp.Cancel(browser); release() }
	return browser, chromedp.Do(browser)
})

// A tab is a page in Chromium. Its test fails on any error in the console.
type tab struct {
	t   *testing.T
	ctx context.Context
	// close closes it before the test ends.
	close func()

	mu       sync.Mutex
	expected []string // parts of errors that the test provokes
}

func newTab(t *testing.T) *tab {
	if testing.Short() {
		t.Skip("browser tests are slow")
	}
	browser, err := sharedBrowser()
	if browser == nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not installed")
	}
	check(t, err)
	ctx, cancel := chromedp.NewContext(browser)
	b, done := &tab{t: t, ctx: ctx}, make(chan struct{})
	b.close = func() { cancel(); <-done }
	messages := chromedp.Console(ctx)
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if wrong := m.Type == "error" || m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "INVALID_"); wrong && !b.expects(m.Text) {
				t.Errorf("console: %s (%s:%d)", m.Text, m.URL, m.Line)
			}
		}
	}()
	t.Cleanup(func() {
		if t.Failed() && ctx.Err() == nil {
			b.save("failed-" + t.Name())
		}
		b.close()
	})
	b.resize(960, 600)
	return b
}

// visit opens a page of a studio in a new tab.
func visit(t *testing.T, s *site, hash string) *tab {
	b := newTab(t)
	b.do(chromedp.Navigate(s.url() + hash))
	return b
}

func (b *tab) expect(errors ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expected = append(b.expected, errors...)
}

func (b *tab) expects(text string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.ContainsFunc(b.expected, func(part string) bool { return strings.Contains(text, part) })
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patienceInTests)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	check(b.t, err)
	return result
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

// eval evaluates a script, in which $ finds an element.
func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T]("{const $ = s => document.querySelector(s); "+fmt.Sprintf(format, args...)+"}", chromedp.EvalAwaitPromise))
}

func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	eventually(b.t, fmt.Sprintf(format, args...), func() bool { return eval[bool](b, "Boolean("+format+")", args...) })
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, "$(%q)?.value || $(%[1]q)?.textContent || ''", selector)
}

func (b *tab) untilText(selector, part string) {
	b.t.Helper()
	eventually(b.t, fmt.Sprintf("%q in %s", part, selector), func() bool { return strings.Contains(b.text(selector), part) })
}

// point returns the place that is some part of the way across and down an element.
func (b *tab) point(selector string, across, down float64) [2]float64 {
	b.t.Helper()
	b.until("$(%q)?.getBoundingClientRect().width", selector)
	return eval[[2]float64](b, "$(%q).scrollIntoView({block: 'nearest'}); const r = $(%[1]q).getBoundingClientRect(); [r.x + %v * r.width, r.y + %v * r.height]",
		selector, across, down)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.clickAt(b.point(selector, 0.5, 0.5))
}

func (b *tab) clickAt(p [2]float64) { b.do(chromedp.MouseClickXY(p[0], p[1])) }

func (b *tab) hover(p [2]float64) { b.do(chromedp.MouseEvent("mouseMoved", p[0], p[1])) }

func (b *tab) press(p [2]float64) {
	b.hover(p)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, p[0], p[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b *tab) release(p [2]float64) {
	b.do(chromedp.MouseEvent("mouseMoved", p[0], p[1], chromedp.ButtonLeft), chromedp.MouseEvent("mouseReleased", p[0], p[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b *tab) drag(from, to [2]float64) {
	b.press(from)
	b.release(to)
}

func (b *tab) keys(keys string) { b.do(chromedp.KeyEvent(keys)) }

func (b *tab) control(key string) {
	b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

// enter replaces a field's text by typing.
func (b *tab) enter(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.control("a")
	b.keys(text + kb.Enter)
}

// choose sets a menu or a slider, as picking from it would.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.until("$(%q)", selector)
	eval[chromedp.Void](b, "const e = $(%q); e.value = %q; for (const type of ['input', 'change']) e.dispatchEvent(new Event(type))", selector, value)
}

func (b *tab) resize(width, height int64) { b.do(chromedp.EmulateViewport(width, height)) }

// picture returns what an element looks like.
func (b *tab) picture(selector string) image.Image {
	b.t.Helper()
	from, to := b.point(selector, 0, 0), b.point(selector, 1, 1)
	whole, err := png.Decode(bytes.NewReader(run(b, chromedp.CaptureScreenshot())))
	check(b.t, err)
	return whole.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(image.Rect(int(from[0]), int(from[1]), int(to[0]), int(to[1])))
}

// save keeps a screenshot in the folder that MOTE_SCREENSHOTS names, if it is set.
func (b *tab) save(name string) {
	if folder := os.Getenv("MOTE_SCREENSHOTS"); folder != "" {
		check(b.t, os.WriteFile(filepath.Join(folder, strings.ReplaceAll(name, "/", "-")+".png"), run(b, chromedp.CaptureScreenshot()), 0o644))
	}
}
