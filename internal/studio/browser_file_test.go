package studio

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mote-engine/mote/scene"
)

const (
	saveButton = "[data-action=save]"
	status     = ".heading .status"
	fileBanner = "[data-banner=file]"
)

var rate = field("emitters.0.rate")

func withRate(value string) string { return strings.Replace(stream, "rate: 60", "rate: "+value, 1) }

func openFile(t *testing.T, text string) (*site, *tab) {
	s := serveFile(t, text)
	b := visit(t, s, "")
	b.untilText(clock, " s")
	return s, b
}

func (b *tab) untilSaved(saved bool) {
	b.t.Helper()
	b.until("($(%q).textContent === 'Saved') === %v", saveButton, saved)
}

func (s *site) untilHolds(t *testing.T, want string) {
	t.Helper()
	var data []byte
	defer func() {
		if string(data) != want {
			t.Logf("the file holds %q", data)
		}
	}()
	eventually(t, "the file to hold "+want, func() bool { data, _ = os.ReadFile(s.path); return string(data) == want })
}

func TestSaveTakesWhatIsBeingTypedAndTellsTheTruth(t *testing.T) {
	windows := strings.NewReplacer("\n", "\r\n").Replace
	s, b := openFile(t, windows(stream))
	b.untilSaved(true)
	b.click(rate)
	b.control("a")
	b.keys("30")
	b.untilSaved(false)
	b.control("s")
	b.untilSaved(true)
	s.untilHolds(t, windows(withRate("30")))

	b.control("a")
	b.keys("20")
	b.do(chromedp.DoubleClick(saveButton))
	eval[chromedp.Void](b, "$(%q).click()", saveButton)
	b.untilSaved(true)
	s.untilHolds(t, windows(withRate("20")))
	b.untilText("#toasts", "Saved my.yaml")

	check(t, os.Remove(s.path))
	b.untilSaved(false)
	b.untilText(fileBanner, "deleted")
	b.click(saveButton)
	b.untilSaved(true)
	s.untilHolds(t, withRate("20"))
}

func TestAChangeOnDiskIsLoadedOrAskedAbout(t *testing.T) {
	s, b := openFile(t, stream)
	s.write(t, withRate("5"))
	b.untilYAML(withRate("5"))

	conflict := func(theirs string) {
		b.enter(rate, "10")
		b.untilText(editor, "rate: 10")
		s.write(t, theirs)
		b.untilText(fileBanner, "my.yaml has changed on disk")
	}
	conflict(withRate("6"))
	b.control("s")
	b.untilText("#toasts", "Not saved")
	s.untilHolds(t, withRate("6"))
	b.click("[data-action=revert]")
	b.untilYAML(withRate("6"))
	b.untilSaved(true)
	b.until("!$(%q)", fileBanner)

	conflict(withRate("7"))
	b.click("[data-action=keep]")
	b.untilSaved(false)
	b.click(saveButton)
	s.untilHolds(t, withRate("10"))
}

func TestAPageNeverSavesToAnotherFile(t *testing.T) {
	s, b := openFile(t, stream)
	b.expect("WebSocket connection")
	b.enter(rate, "30")
	b.untilYAML(withRate("30"))
	mine := s.path
	s.stop()
	// It has the same name and the same text, and so differs only in where it is.
	s.path = writeFile(t, filepath.Join(t.TempDir(), "my.yaml"), []byte(stream))
	s.start(t)
	b.untilText(fileBanner, "mote is now on another file")
	b.until("$(%q).hidden", saveButton)
	b.download("scene", "my.yaml")
	b.click("[data-action=other]")
	b.untilYAML(stream)
	s.untilHolds(t, stream)

	s.stop()
	s.path = mine
	s.start(t)
	b.untilText(fileBanner, "another file")
	b.click("[data-action=other]")
	b.untilYAML(withRate("30"))
	b.click(saveButton)
	s.untilHolds(t, withRate("30"))
}

func TestWithoutItsServerThePageRefusesWhatItCannotKeep(t *testing.T) {
	s := serveLocally(t, writeFile(t, filepath.Join(t.TempDir(), "it's mine.yaml"), []byte(stream)))
	b := visit(t, s, "")
	b.expect("WebSocket connection")
	b.enter(rate, "30")
	b.untilYAML(withRate("30"))
	s.stop()
	b.untilText("[data-banner=lost]", `it'\''s mine.yaml' --addr `+s.address)
	b.until("$('.inspector').inert")
	b.click("[data-tool=wall]")
	b.drag(b.point(stage, 0.5, 0.3), b.point(stage, 0.5, 0.7))
	b.untilText("#toasts", "only while the scene is running")
	b.control("s")
	b.untilText("#toasts", "Not saved")
	b.pick("[data-action=download]", "gif")
	b.untilText("#toasts", "Not downloaded")
	b.until("!$('[data-banner=gif]')")
	b.retype(withRate("20"))

	s.start(t)
	b.until("!$('[data-banner=lost]') && $(%q).value === '20'", rate)
	b.click("[data-action=undo]")
	b.untilYAML(withRate("30"))
	b.click(saveButton)
	s.untilHolds(t, withRate("30"))
}

func TestThoroughUnsavedChangesOutlastTheTabAndAreWarnedOf(t *testing.T) {
	needThorough(t)
	s, b := openFile(t, stream)
	b.enter(rate, "30")
	b.untilYAML(withRate("30"))
	b.click(".brand")
	b.untilText(".draft", "Not savedmy.yaml")
	b.goTo("about:blank")
	if b.warnings.Load() != 1 {
		t.Error("the page gave no warning")
	}
	b.close()

	b = visit(t, s, "")
	b.untilYAML(withRate("30"))
	b.click(saveButton)
	b.untilSaved(true)
	b.click(".brand")
	b.until("$('.gallery') && !$('.draft')")
}

func TestThoroughALinkThatIsPointedElsewhereIsFollowed(t *testing.T) {
	needThorough(t)
	folder := t.TempDir()
	link, other := filepath.Join(folder, "now.yaml"), writeFile(t, filepath.Join(t.TempDir(), "b.yaml"), []byte(withRate("70")))
	if err := os.Symlink(writeFile(t, filepath.Join(folder, "old", "a.yaml"), []byte(stream)), link); err != nil {
		t.Skip(err)
	}
	b := visit(t, serveLocally(t, link), "")
	b.untilYAML(stream)
	check(t, os.Remove(link))
	check(t, os.Symlink(other, link))
	b.untilYAML(withRate("70"))
	writeFile(t, other, []byte(withRate("80")))
	b.untilYAML(withRate("80"))
}

func TestANewFileIsMadeBySaveWithItsTexture(t *testing.T) {
	folder := t.TempDir()
	theirs := writeFile(t, filepath.Join(folder, "dot.png"), []byte("not mine"))
	s := serveLocally(t, filepath.Join(folder, "new.yaml"))
	b := visit(t, s, "")
	b.untilText(status, "Not created yet")
	b.click(field("emitters:add"))
	b.untilText(editor, "emitters")
	b.drop(writeFile(t, filepath.Join(t.TempDir(), "dot.png"), greenPNG()))
	b.untilText(editor, "texture: dot-2.png")
	b.keys(kb.Escape)
	b.click(saveButton)
	b.untilSaved(true)
	saved, err := scene.Load(s.path)
	check(t, err)
	_, err = saved.Build()
	check(t, err)
	if data, _ := os.ReadFile(theirs); string(data) != "not mine" {
		t.Error("the save replaced a file beside the scene")
	}
}

func TestThoroughAnEmptyFileHasAnInspector(t *testing.T) {
	needThorough(t)
	_, b := openFile(t, "")
	b.enter(field("gravity.1"), "-2")
	b.untilYAML("gravity: [0, -2]\n")
}

func TestThoroughAnotherToolsFileOffersADownloadAndNoSave(t *testing.T) {
	needThorough(t)
	effect, _ := writeEffect(t)
	b := visit(t, serveLocally(t, effect), "")
	b.untilText(status, "Read only")
	b.until("$(%q).hidden", saveButton)
	b.enter(field("title"), "Mine")
	b.untilText(status, "Draft")
	if s := loadZip(t, b.download("scene", "comet.zip"), "comet.yaml"); s.Title != "Mine" || s.Materials[0].Texture == "" {
		t.Errorf("downloaded %+v", s)
	}
}
