package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// connects is a script that opens a session, sends a message, and resolves to how that ends.
const connects = `new Promise(resolve => {
	const socket = new WebSocket('ws://%s/session');
	socket.onopen = () => socket.send(%s);
	let replies = 0; // The first is the greeting.
	socket.onmessage = () => { if (++replies > 1) resolve('answered'); };
	setInterval(() => socket.readyState > WebSocket.OPEN && resolve('refused'), 20);
})`

const harmless = `'{"type": "play", "serial": 1}'`

func TestAnotherSiteCannotDriveTheStudio(t *testing.T) {
	s, b := serveLocally(t, ""), newTab(t)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><title>Other</title>") }))
	defer other.Close()
	b.expect("WebSocket connection", "Failed to load resource")
	b.do(chromedp.Navigate(other.URL))
	if got := eval[string](b, connects, s.address, harmless); got != "refused" {
		t.Errorf("from another site: %s", got)
	}
	if eval[bool](b, "new Promise(is => Object.assign(new Image(), {src: '%sicon.svg', onload: () => is(true), onerror: () => is(false)}))", s.url()) {
		t.Error("another site loaded a picture")
	}
	b.do(chromedp.Navigate(s.url() + "#/lesson/wall"))
	if got := eval[string](b, connects, s.address, harmless); got != "answered" {
		t.Errorf("from its own page: %s", got)
	}
}

func TestSceneTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	b := openScene(t, fmt.Sprintf("title: %q\ndescription: %[1]q\nmaterials: {%[1]q: {radius: 1}}\nparticles: [{material: %[1]q, at: [0, 0]}]\n", markup))
	b.click(stage)
	b.untilText(".readout h2", markup)
	b.untilText("#bar h1", markup)
	b.click("[data-action=share]")
	b.untilText("[name=embed]", `title="&#60;img src=x`)
	b.keys(kb.Escape)
	b.untilText(".about", markup)
	b.untilText(".inspector", markup)
	b.retype(fmt.Sprintf("title: %q\n%[1]s: 1", markup)) // text that starts with a tag is read as XML
	b.untilText(".faults", markup)
	b.untilText(".lines", markup)
	b.until("!$('main img, #bar img')")
	b.route("#/")
	b.untilText(".draft h3", markup)
	b.until("!$('h3 img')")
}

func TestPageReadsOnlyUnderTheScenesFolder(t *testing.T) {
	const loading = "materials: {a: {radius: 0.1}}\nparticles: [{material: a, file: %q}]\n"
	s, b := openFile(t, stream)
	folder := filepath.Dir(s.path)
	check(t, os.WriteFile(filepath.Join(folder, "inside.csv"), []byte("x,y\n0,0\n1,1\n"), 0o644))
	check(t, os.WriteFile(filepath.Join(folder, "..", "outside.csv"), []byte("private\n"), 0o644))
	b.retype(fmt.Sprintf(loading, "../outside.csv"))
	b.untilText(".faults", "only files under the scene's folder")
	if strings.Contains(b.text("main"), "private") {
		t.Error("the file's content reached the page")
	}
	b.retype(fmt.Sprintf(loading, "./inside.csv"))
	b.until("$('[data-chart=Particles] b').textContent === '2'")
}

func TestTabsAreLimitedAndAClosedOneIsFreed(t *testing.T) {
	s := serveFile(t, stream)
	var others []*client
	for range maxTabs {
		others = append(others, dial(t, s))
	}
	b := visit(t, s, "")
	b.untilText("[data-banner=lost]", "which is its limit")
	others[0].hangUp()
	b.untilText(clock, " s")
	b.close()
	eventually(t, "the closed tab to be freed", func() bool { return s.tabs.Load() == maxTabs-1 })
}

func TestBusyPageDropsFrames(t *testing.T) {
	b := openScene(t, stream)
	// While the page is stuck, it must be sent at most the frames that it had asked for.
	arrived := eval[int](b, `new Promise(resolve => {
		let count = 0;
		new MutationObserver(() => count++).observe($('.clock'), {childList: true});
		const real = requestAnimationFrame, held = [];
		window.requestAnimationFrame = f => held.push(f);
		setTimeout(() => { window.requestAnimationFrame = real; held.forEach(f => real(f)); resolve(count); }, 1000);
	})`)
	if arrived > 3 {
		t.Errorf("%d frames arrived at a page that drew none", arrived)
	}
	b.until("parseFloat($('.clock').textContent) > parseFloat(%q)", b.text(clock))
}
