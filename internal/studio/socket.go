package studio

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/internal/studio/session"
)

const (
	maxTabs = 16
	// maxMessage has room for the longest scene with its files and a saved world, as JSON writes them.
	maxMessage = 3 * bundle.MaxBytes
	// socketTimeout is how long a tab may leave a message unread, or a ping unanswered, before its world is freed.
	socketTimeout = time.Minute
)

func (s *Server) serveSession(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	defer s.tabs.Add(-1)
	if s.tabs.Add(1) > maxTabs {
		_ = conn.Close(websocket.StatusTryAgainLater, fmt.Sprintf("The studio is open in %d tabs, which is its limit. Close one.", maxTabs))
		return
	}
	conn.SetReadLimit(maxMessage)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		keepAlive(ctx, conn)
		cancel()
	}()
	_ = session.Run(ctx, socket{conn}, s.Options) // whatever ended it, the page reconnects
}

// keepAlive returns once the other end stops answering pings.
func keepAlive(ctx context.Context, conn *websocket.Conn) {
	for err := error(nil); err == nil; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(socketTimeout):
		}
		waiting, cancel := context.WithTimeout(ctx, socketTimeout)
		err = conn.Ping(waiting)
		cancel()
	}
}

// A socket is a session.Link.
type socket struct{ conn *websocket.Conn }

func (s socket) Receive(ctx context.Context) ([]byte, error) {
	_, message, err := s.conn.Read(ctx)
	return message, err
}

func (s socket) Send(ctx context.Context, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageBinary, message)
}
