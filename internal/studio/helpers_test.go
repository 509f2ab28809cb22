package studio

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mote-engine/mote/internal/studio/scenefile"
)

// patienceInTests is how long a condition may take on a slow, busy machine.
const patienceInTests = 90 * time.Second

// A site is a running studio.
type site struct {
	*Server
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

// serve starts a studio on loopback: on a file with that text, or if it is empty, on no file.
func serve(t testing.TB, text string) *site {
	s := &site{address: "127.0.0.1:0"}
	if text != "" {
		s.path = filepath.Join(t.TempDir(), "scenes", "my.yaml")
		check(t, os.Mkdir(filepath.Dir(s.path), 0o755))
		s.write(t, text)
	}
	s.start(t)
	return s
}

func (s *site) start(t testing.TB) {
	server := &Server{}
	if s.path != "" {
		file, err := scenefile.Open(s.path)
		check(t, err)
		t.Cleanup(func() { _ = file.Close() })
		server.File = file
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", s.address)
	check(t, err)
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

func (s *site) url() string { return "http://" + s.address + "/" }

// write saves the scene as editors do, by renaming.
func (s *site) write(t testing.TB, text string) {
	check(t, os.WriteFile(s.path+"~", []byte(text), 0o644))
	check(t, os.Rename(s.path+"~", s.path))
}

func (s *site) read(t testing.TB) string {
	data, err := os.ReadFile(s.path)
	check(t, err)
	return string(data)
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patienceInTests); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for: %s", what)
		}
	}
}
