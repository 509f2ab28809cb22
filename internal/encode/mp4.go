package encode

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/atomicfile"
)

// ErrNoFFmpeg is returned when there is no working ffmpeg to make a video with.
var ErrNoFFmpeg = errors.New("MP4 needs the program ffmpeg")

// An mp4 pipes raw frames to ffmpeg.
type mp4 struct {
	file     *atomicfile.File
	path     string
	ffmpeg   *exec.Cmd
	pipe     io.WriteCloser
	messages bytes.Buffer
}

// NewMP4 starts a video of opaque frames, whose width and height are even.
func NewMP4(path string, size image.Point, fps float64) (Encoder, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fmt.Errorf("%w, which is not on the PATH; install it, or write a .gif or numbered .png files", ErrNoFFmpeg)
	}
	encoders, err := exec.Command(program, "-hide_banner", "-encoders").Output()
	if err != nil {
		return nil, fmt.Errorf("%w, but %s does not run: %w", ErrNoFFmpeg, program, err)
	}
	codec := []string{"-c:v", "libx264", "-crf", "17", "-preset", "fast"}
	if !bytes.Contains(encoders, []byte(" libx264 ")) { // left out of some builds, for its licence
		codec = []string{"-c:v", "mpeg4", "-q:v", "2"}
	}
	m := &mp4{path: path}
	if m.file, err = atomicfile.Create(path); err != nil {
		return nil, err
	}
	m.ffmpeg = exec.Command(program, "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", strconv.FormatFloat(fps, 'f', -1, 64), "-i", "pipe:0",
		// Players guess the colour space unless the file names it.
		"-vf", "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int", "-pix_fmt", "yuv420p",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1")
	m.ffmpeg.Args = append(append(m.ffmpeg.Args, codec...), "-movflags", "+faststart", "-f", "mp4", "file:"+m.file.Name())
	m.ffmpeg.Stderr = &m.messages
	shieldFromCtrlC(m.ffmpeg)
	m.pipe, err = m.ffmpeg.StdinPipe()
	if err == nil {
		err = m.ffmpeg.Start()
	}
	if err != nil {
		m.file.Discard()
		return nil, fmt.Errorf("%w, but %s does not run: %w", ErrNoFFmpeg, program, err)
	}
	return m, nil
}

func (m *mp4) Add(frame *image.NRGBA) error {
	_, err := m.pipe.Write(frame.Pix)
	if err == nil {
		return nil
	}
	if why := m.wait(); why != nil {
		return why
	}
	return fmt.Errorf("cannot write %s: ffmpeg stopped reading: %w", m.path, err)
}

// wait ends ffmpeg's input, and returns its complaint if it fails.
func (m *mp4) wait() error {
	_ = m.pipe.Close() // it may have gone already
	if err := m.ffmpeg.Wait(); err != nil {
		return fmt.Errorf("cannot write %s: ffmpeg failed (%w): %s", m.path, err, strings.TrimSpace(m.messages.String()))
	}
	return nil
}

func (m *mp4) Close() error {
	defer m.file.Discard()
	if err := m.wait(); err != nil {
		return err
	}
	return m.file.Commit()
}

func (m *mp4) Discard() {
	if m.ffmpeg.ProcessState == nil {
		_ = m.ffmpeg.Process.Kill()
		_ = m.wait()
	}
	m.file.Discard()
}
