// Package xvfb gives tests a display of their own, with no monitor behind it.
package xvfb

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Display is a running X server.
type Display struct {
	name   string
	folder string
	server *exec.Cmd
}

// Start starts a server with a screen of that size. If Xvfb is not installed, the error is [exec.ErrNotFound].
func Start(width, height int) (*Display, error) {
	folder, err := os.MkdirTemp("", "xvfb")
	if err != nil {
		return nil, err
	}
	// It prints the number of a free display once it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
		"-fbdir", folder, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	d := &Display{folder: folder, server: server}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.Stop()
		return nil, fmt.Errorf("starting Xvfb: %w", err)
	}
	d.name = ":" + strings.TrimSpace(number)
	return d, nil
}

// Stop ends the server.
func (d *Display) Stop() {
	_ = d.server.Process.Signal(os.Interrupt) // which lets it remove its socket
	_ = d.server.Wait()
	_ = os.RemoveAll(d.folder)
}

// Name returns the value of DISPLAY that leads to the server.
func (d *Display) Name() string { return d.name }

// Command returns a command whose windows open on the display.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.name)
	return command
}

// Screenshot returns what the screen shows.
func (d *Display) Screenshot() (*image.RGBA, error) {
	// The server keeps its screen in an XWD file: a header of 32-bit numbers, a palette, and rows of BGRX.
	const headerSize, width, height, rowSize, paletteLength, paletteEntrySize = 0, 4, 5, 12, 19, 12
	file, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	if err != nil {
		return nil, err
	}
	field := func(n int) int { return int(binary.BigEndian.Uint32(file[4*n:])) }
	rows := file[field(headerSize)+field(paletteLength)*paletteEntrySize:]
	picture := image.NewRGBA(image.Rect(0, 0, field(width), field(height)))
	for y := range field(height) {
		for x := range field(width) {
			from := rows[y*field(rowSize)+4*x:]
			copy(picture.Pix[picture.PixOffset(x, y):], []byte{from[2], from[1], from[0], 0xff})
		}
	}
	return picture, nil
}
