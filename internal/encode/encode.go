// Package encode writes frames to picture and video files. Memory does not grow
// with the number of frames, and a file is either whole or left as it was.
package encode

import "image"

// Encoder takes frames of one size, in order.
type Encoder interface {
	// Add takes a frame, and does not keep it.
	Add(frame *image.NRGBA) error
	// Close completes the output with the frames so far, of which there must be one.
	Close() error
	// Discard abandons what is not complete. After Close it does nothing.
	Discard()
}
