package studio

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mote-engine/mote/internal/studio/gallery"
)

// pictures serves the gallery's pictures. It draws each when it is first asked for, and one at a time.
type pictures struct {
	drawing sync.Mutex
	drawn   sync.Map // from name to JPEG
}

// pictureTime is the longest that a scene is run for its picture, since a page is waiting.
const pictureTime = 800 * time.Millisecond

func (p *pictures) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimSuffix(r.PathValue("name"), ".jpg")
	if !slices.Contains(gallery.Pictures(), name) {
		http.NotFound(w, r)
		return
	}
	picture, err := p.get(r.Context(), name)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(picture)
}

func (p *pictures) get(ctx context.Context, name string) ([]byte, error) {
	cached, ok := p.drawn.Load(name)
	if !ok {
		p.drawing.Lock()
		defer p.drawing.Unlock()
		cached, ok = p.drawn.Load(name)
	}
	if ok {
		return cached.([]byte), nil
	}
	picture, err := gallery.Picture(ctx, name, pictureTime)
	if err == nil {
		p.drawn.Store(name, picture)
	}
	return picture, err
}
