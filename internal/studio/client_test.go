package studio

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"testing"

	"github.com/coder/websocket"
)

// A client stands in for the page.
type client struct {
	t    *testing.T
	conn *websocket.Conn
}

type fields = map[string]any

type message struct {
	Type, Error string
	Body        struct {
		Text                  string
		Faults                []struct{ Problem string }
		Run, Steps, Particles int
		Conflict              bool
		File                  struct{ Text string }
		Drops                 [3]int
		Followed              *struct{ Position, Velocity [3]float64 }
	}
}

func dial(t *testing.T, s *site) *client {
	conn, _, err := websocket.Dial(t.Context(), "ws://"+s.address+"/session", nil)
	check(t, err)
	conn.SetReadLimit(-1)
	c := &client{t, conn}
	t.Cleanup(c.hangUp)
	c.next("hello")
	return c
}

func (c *client) hangUp() { _ = c.conn.CloseNow() }

func (c *client) tell(kind string, with fields) {
	c.t.Helper()
	with["type"] = kind
	text, err := json.Marshal(with)
	check(c.t, err)
	check(c.t, c.conn.Write(c.t.Context(), websocket.MessageText, text))
}

func (c *client) next(kind string) (m message) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patienceInTests)
	defer cancel()
	for m.Type != kind {
		_, data, err := c.conn.Read(ctx)
		check(c.t, err)
		m = message{}
		check(c.t, json.Unmarshal(data[4:][:binary.LittleEndian.Uint32(data)], &m))
	}
	return m
}

func (c *client) ask(kind string, with fields) message {
	c.t.Helper()
	with["serial"] = 1
	c.tell(kind, with)
	return c.next("answer")
}

// camera shows 10 × 10 round the origin.
var camera = fields{"width": 100, "height": 100, "scale": 10, "up": 1}

// frame returns a frame, which something must have made due.
func (c *client) frame() message {
	c.t.Helper()
	c.tell("frame", fields{"camera": camera})
	return c.next("frame")
}
