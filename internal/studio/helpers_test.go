package studio

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/base64"
	"encoding/json"
	"flag"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/internal/studio/scenefile"
)

var (
	siteFolder = flag.String("site", "", "test the static site that mote-site wrote in this `folder`, in place of the local studio")
	thorough   = flag.Bool("thorough", false, "also run the slow tests, whose names begin with TestThorough")
)

func needThorough(t *testing.T) {
	if !*thorough {
		t.Skip("this is slow; give -thorough")
	}
}

// patienceInTests is how long a condition may take on a slow, busy machine.
const patienceInTests = 90 * time.Second

// A site is a running studio: the local one, or with -site, a plain file server.
type site struct {
	*Server // nil for the static site
	address string
	path    string // of its scene file, if it has one
	stop    func()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// usedAddresses keeps each test on an origin of its own, since a browser keeps drafts by origin.
var usedAddresses = map[string]bool{}

func listen(t testing.TB, address string) net.Listener {
	for {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
		check(t, err)
		if taken := listener.Addr().String(); taken == address || !usedAddresses[taken] {
			usedAddresses[taken] = true
			return listener
		}
		check(t, listener.Close())
	}
}

// subfolder is where the static site is served.
const subfolder = "/course/mote/"

// serve starts the studio that is under test, on no file.
func serve(t testing.TB) *site {
	if *siteFolder == "" {
		return serveLocally(t, "")
	}
	return serveFolder(t, http.StripPrefix(subfolder, http.FileServer(http.Dir(*siteFolder))))
}

func serveFolder(t testing.TB, files http.Handler) *site {
	listener := listen(t, "127.0.0.1:0")
	server := &http.Server{Handler: files}
	go func() { _ = server.Serve(listener) }()
	s := &site{address: listener.Addr().String(), stop: func() { _ = server.Close() }}
	t.Cleanup(s.stop)
	return s
}

// serveLocally starts the local studio on a path, which may be empty.
func serveLocally(t testing.TB, path string) *site {
	if *siteFolder != "" {
		t.Skip("the static site has no server and no files")
	}
	s := &site{address: "127.0.0.1:0", path: path}
	s.start(t)
	return s
}

// serveFile starts the local studio on a file with that text.
func serveFile(t testing.TB, text string) *site {
	return serveLocally(t, writeFile(t, filepath.Join(t.TempDir(), "scenes", "my.yaml"), []byte(text)))
}

// writeFile saves a file as editors do, by renaming, and returns its path.
func writeFile(t testing.TB, path string, data []byte) string {
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path+"~", data, 0o644))
	check(t, os.Rename(path+"~", path))
	return path
}

func (s *site) start(t testing.TB) {
	server := &Server{}
	if s.path != "" {
		file, err := scenefile.Open(s.path)
		check(t, err)
		t.Cleanup(func() { _ = file.Close() })
		server.File = file
	}
	listener := listen(t, s.address)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := server.Serve(ctx, listener); err != nil {
			t.Error(err)
		}
	}()
	s.Server, s.address, s.stop = server, listener.Addr().String(), func() { cancel(); <-done }
	t.Cleanup(s.stop)
}

func (s *site) url() string {
	if s.Server == nil {
		return "http://" + s.address + subfolder
	}
	return "http://" + s.address + "/"
}

func (s *site) write(t testing.TB, text string) { writeFile(t, s.path, []byte(text)) }

func (s *site) read(t testing.TB) string {
	data, err := os.ReadFile(s.path)
	check(t, err)
	return string(data)
}

// linkTo returns the fragment of a link to a scene, as the manual defines it.
func linkTo(text string, files bundle.Files) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_ = json.NewEncoder(packer).Encode(map[string]any{"text": text, "files": files})
	_ = packer.Close()
	return "#/link/1/" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patienceInTests); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for: %s", what)
		}
	}
}
