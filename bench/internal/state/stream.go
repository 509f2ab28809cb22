package state

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
)

// ballBytes is the size of a ball in a stream: position, velocity, radius and mass, as native float64s.
const ballBytes = 8 * 8

func (b *Ball) fields() [8]*float64 {
	return [...]*float64{&b.Pos[0], &b.Pos[1], &b.Pos[2], &b.Vel[0], &b.Vel[1], &b.Vel[2], &b.Radius, &b.Mass}
}

// WriteBalls writes balls for another process on this machine.
func WriteBalls(w io.Writer, balls []Ball) error {
	buffered := bufio.NewWriter(w)
	record := make([]byte, ballBytes)
	for i := range balls {
		for f, field := range balls[i].fields() {
			binary.NativeEndian.PutUint64(record[8*f:], math.Float64bits(*field))
		}
		if _, err := buffered.Write(record); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// ReadBalls passes on what WriteBalls wrote, one ball at a time, keeping none.
func ReadBalls(r io.Reader, take func(Ball) error) error {
	buffered := bufio.NewReader(r)
	record := make([]byte, ballBytes)
	for {
		if _, err := io.ReadFull(buffered, record); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		var b Ball
		for f, field := range b.fields() {
			*field = math.Float64frombits(binary.NativeEndian.Uint64(record[8*f:]))
		}
		if err := take(b); err != nil {
			return err
		}
	}
}
