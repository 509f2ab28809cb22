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
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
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
		chromedp.Flag("disable-smooth-scrolling", true), chromedp.Flag("renderer-process-limit", "1"), chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	first, _ := chromedp.NewContext(allocator)
	stopBrowser = func() { _ = chromedp.Cancel(first); release() }
	return first, chromedp.Do(first)
})

// A tab is a page in Chromium. Its test fails on any error in the console.
type tab struct {
	t   *testing.T
	ctx context.Context
	// close closes it before the test ends.
	close func()

	mu       sync.Mutex
	expected []string // parts of errors that the test provokes
	// warnings counts the times that the page has warned of leaving it.
	warnings atomic.Int32
}

func newTab(t *testing.T, options ...chromedp.ContextOption) *tab {
	if testing.Short() {
		t.Skip("browser tests are slow")
	}
	shared, err := sharedBrowser()
	if shared == nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not installed")
	}
	check(t, err)
	ctx, cancel := chromedp.NewContext(shared, append([]chromedp.ContextOption{chromedp.WithNewWindow(false)}, options...)...) // A window costs as much as a test.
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
	dialogs := chromedp.Events(ctx, page.JavascriptDialogOpening)
	go func() {
		for _, err := range dialogs {
			if err != nil {
				return
			}
			b.warnings.Add(1)
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	}()
	t.Cleanup(func() {
		if t.Failed() && ctx.Err() == nil {
			notices, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`[...document.querySelectorAll('.banner, .toast, .faults, .problem')].map(e => e.textContent).join(' | ')`))
			t.Logf("the page's notices: %s", notices)
			b.save("failed-" + t.Name())
		}
		b.close()
	})
	b.resize(960, 600)
	return b
}

// visit opens a page of a studio in a new tab. It has no WebGL, and few frames, since drawing in software is slow.
func visit(t *testing.T, s *site, hash string) *tab {
	b := newTab(t)
	b.blind()
	b.goTo(s.url() + hash)
	return b
}

// watch is visit for a test that looks at the scene.
func watch(t *testing.T, s *site, hash string) *tab {
	b := newTab(t)
	b.goTo(s.url() + hash)
	return b
}

func (b *tab) blind() {
	b.beforeEachPage(`const real = HTMLCanvasElement.prototype.getContext;
		HTMLCanvasElement.prototype.getContext = function (kind) { return kind === 'webgl2' ? null : real.call(this, kind); };
		const nextFrame = requestAnimationFrame;
		window.requestAnimationFrame = callback => setTimeout(() => nextFrame(callback), 50);`)
}

func (b *tab) beforeEachPage(script string) {
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	check(b.t, err)
}

func (b *tab) goTo(url string) { b.t.Helper(); b.do(chromedp.Navigate(url)) }

// route goes to another view of the same page, and waits for it.
func (b *tab) route(hash string) {
	b.t.Helper()
	eval[bool](b, "$('main > div').remove(); location.hash = %q; true", hash)
	b.until("$('main > div')")
}

func (b *tab) reload() { b.t.Helper(); b.do(chromedp.Reload()) }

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
	b.until("$(%q)?.getBoundingClientRect().width && !$(%[1]q).closest('[inert], [aria-busy=true]')", selector)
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

// field is the selector of one of the inspector's controls.
func field(key string) string { return fmt.Sprintf("[data-key=%q]", key) }

// pick chooses an item from the menu of a button.
func (b *tab) pick(button, item string) {
	b.t.Helper()
	b.click(button)
	b.click("[data-item=" + item + "]")
}

// unfold opens one of the inspector's groups.
func (b *tab) unfold(key string) {
	b.t.Helper()
	b.until("$(%q) && !$(%[1]q).closest('[aria-busy=true]')", field(key+":group"))
	eval[bool](b, "$(%q).parentNode.open = true", field(key+":group"))
	b.until("$(%q).nextSibling.hasChildNodes()", field(key+":group"))
}

// usePhone gives the tab a touch screen of some size.
func (b *tab) usePhone(width, height int64) {
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// touch puts fingers down, moves them or lifts them all.
func (b *tab) touch(kind input.DispatchTouchEventType, fingers ...[2]float64) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	check(b.t, err)
}

func (b *tab) tapAt(p [2]float64) {
	b.touch("touchStart", p)
	b.touch("touchEnd")
}

func (b *tab) tap(selector string) { b.t.Helper(); b.tapAt(b.point(selector, 0.5, 0.5)) }

func (b *tab) swipe(from, to [2]float64) {
	b.touch("touchStart", from)
	b.touch("touchMove", [2]float64{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2})
	b.touch("touchMove", to)
	b.touch("touchEnd")
}

// drop drops files on the page.
func (b *tab) drop(paths ...string) {
	b.t.Helper()
	at := b.point("main > div", 0.4, 0.5)
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at[0], Y: at[1], Data: data})
		check(b.t, err)
	}
}

// download takes a download of some format, and returns the path of its file.
func (b *tab) download(format, name string) string {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	check(b.t, err)
	b.pick("[data-action=download]", format)
	path := filepath.Join(folder, name)
	eventually(b.t, "the download of "+name, func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
	return path
}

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
