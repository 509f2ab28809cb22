// Package studio serves the studio's page, and gives each tab that opens it a session.
package studio

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"path"
	"sync/atomic"
	"time"

	"github.com/mote-engine/mote/internal/studio/gallery"
	"github.com/mote-engine/mote/internal/studio/session"
	"github.com/mote-engine/mote/internal/studio/web"
)

// Server is the studio.
type Server struct {
	// Options is what its pages may open.
	session.Options
	// Names are the host names that it answers to, besides localhost.
	Names []string

	pictures pictures
	tabs     atomic.Int32 // how many are open
}

// Serve serves until ctx ends, and closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /session", s.serveSession)
	mux.Handle("GET /pictures/{name}", &s.pictures)
	mux.HandleFunc("GET /catalog.json", serveCatalog)
	mux.Handle("GET /", withTypes(http.FileServerFS(web.Files)))
	server := &http.Server{
		Handler:     guard{next: mux, names: s.Names, exposed: !IsLoopback(listener.Addr())},
		BaseContext: func(net.Listener) context.Context { return ctx },

		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(listener)
	if !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	s.waitForTabs()
	return nil
}

func serveCatalog(w http.ResponseWriter, _ *http.Request) {
	catalog, err := gallery.NewCatalog()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(catalog)
}

// waitForTabs gives sessions a moment to finish a save and clear up.
func (s *Server) waitForTabs() {
	for deadline := time.Now().Add(2 * time.Second); s.tabs.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}

// withTypes names the types of modules and styles itself, since Windows' registry often has them wrong.
func withTypes(next http.Handler) http.Handler {
	types := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if known, ok := types[path.Ext(r.URL.Path)]; ok {
			w.Header().Set("Content-Type", known)
		}
		next.ServeHTTP(w, r)
	})
}
