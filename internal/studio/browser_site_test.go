package studio

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	staticsite "github.com/mote-engine/mote/internal/studio/site"
)

// needSite returns a plain server of the static site's files.
func needSite(t *testing.T) http.Handler {
	if *siteFolder == "" {
		t.Skip("give -site")
	}
	return http.StripPrefix(subfolder, http.FileServer(http.Dir(*siteFolder)))
}

func TestSiteHasAnEngineOfAtMostFourMegabytes(t *testing.T) {
	needSite(t)
	info, err := os.Stat(filepath.Join(*siteFolder, staticsite.EngineFile))
	check(t, err)
	if info.Size() > 4e6 {
		t.Errorf("the engine takes %d bytes", info.Size())
	}
}

func TestSiteShowsItsGalleryBeforeTheEngineComes(t *testing.T) {
	files, release := needSite(t), make(chan struct{})
	b := visit(t, serveFolder(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, staticsite.EngineFile) {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	})), "")
	b.until("$('.picture img')?.naturalWidth > 0")
	b.click(`a[href="#/scene/bounce"]`)
	b.until("$('#loading').checkVisibility()")
	b.untilText(editor, "Bouncing ball")
	close(release)
	b.untilParticles("=== 1")
	b.until("!$('#loading').checkVisibility()")
}

func TestSiteWorksOfflineAfterOneVisit(t *testing.T) {
	s := serveFolder(t, needSite(t))
	b := visit(t, s, "")
	b.until("navigator.serviceWorker.controller")
	s.stop()
	b.close()

	b = visit(t, s, "")
	b.point(`a[href="#/scene/bounce"]`, 0.5, 0.5)
	b.until(`$('a[href="#/scene/bounce"] img').naturalWidth > 0`)
	b.route("#/lesson/wall")
	b.untilText(figure, "They meet at")
	b.route(linkTo(stream, nil))
	b.untilParticles("> 0")
	b.goTo(s.url() + "player.html" + linkTo(stream, nil))
	b.untilText(clock, " s")
}

func TestSiteHasAPlayerThatAnotherPageCanEmbed(t *testing.T) {
	b := visit(t, serveFolder(t, needSite(t)), linkTo(stream, nil))
	b.untilText(clock, " s")
	b.click("[data-action=share]")
	b.untilText("[name=embed]", "<iframe")
	code := b.text("[name=embed]")
	b.close()

	blog := serveFolder(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><h1>A blog</h1>", code) }))
	b = watch(t, blog, "")
	eventually(t, "sparks in the frame", func() bool { return share(b.picture("iframe"), 0.5, 1) > 0 })
	b.save("embedded")
}
