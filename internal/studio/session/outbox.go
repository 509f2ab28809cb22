package session

import (
	"context"
	"encoding/binary"
	"encoding/json"
)

// An outbox writes to the page in the background, so that the world need not wait for it.
type outbox struct {
	ctx     context.Context
	waiting chan queuedMessage
	// spare holds the buffers of frames that are not on their way. Without one, frames are skipped.
	spare chan []byte
}

type queuedMessage struct {
	buffer  []byte
	from    int // where the message starts in it
	isFrame bool
}

const (
	framesInFlight = 2
	// maxWaiting is how many replies may pile up before the session stops reading requests.
	maxWaiting = 8
	// headroom is left at the start of a frame's buffer, since its reply is known last.
	headroom = 4096
)

func newOutbox(ctx context.Context) *outbox {
	o := &outbox{ctx: ctx, waiting: make(chan queuedMessage, maxWaiting), spare: make(chan []byte, framesInFlight)}
	for range framesInFlight {
		o.spare <- make([]byte, headroom)
	}
	return o
}

func (o *outbox) deliver(link Link) error {
	for {
		select {
		case <-o.ctx.Done():
			return nil
		case l := <-o.waiting:
			if err := link.Send(o.ctx, l.buffer[l.from:]); err != nil {
				return err
			}
			if l.isFrame {
				o.spare <- l.buffer[:headroom]
			}
		}
	}
}

// encodeHeader returns r with its length before it, padded so that the numbers after it are aligned.
func encodeHeader(r reply) []byte {
	text, err := json.Marshal(r)
	if err != nil {
		text, _ = json.Marshal(reply{Type: r.Type, Serial: r.Serial, Error: err.Error()})
	}
	text = append(text, "   "[:-len(text)&3]...)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...)
}

func (o *outbox) send(r reply, payload []byte) {
	o.post(queuedMessage{buffer: append(encodeHeader(r), payload...)})
}

// sendFrame sends a spare buffer that holds its payload after the headroom.
func (o *outbox) sendFrame(r reply, buffer []byte) {
	head := encodeHeader(r)
	if len(head) > headroom {
		o.post(queuedMessage{buffer: append(head, buffer[headroom:]...), isFrame: true})
		return
	}
	copy(buffer[headroom-len(head):], head)
	o.post(queuedMessage{buffer: buffer, from: headroom - len(head), isFrame: true})
}

func (o *outbox) post(l queuedMessage) {
	select {
	case o.waiting <- l:
	case <-o.ctx.Done():
	}
}
