package cli

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestStudioServesOnLoopbackUntilInterrupted(t *testing.T) {
	for _, line := range []string{"--no-open", "studio gas --no-open --addr :0", "studio new.yaml --no-open --addr :0"} {
		ctx, interrupt := context.WithCancel(t.Context())
		printed, stdout := io.Pipe()
		var stderr strings.Builder
		status := make(chan int)
		go func() {
			code := execute(ctx, strings.Fields(line), stdout, &stderr)
			_ = stdout.Close()
			status <- code
		}()
		url, _ := bufio.NewReader(printed).ReadString('\n')
		if !strings.HasPrefix(url, "http://127.0.0.1:") {
			t.Errorf("mote %s printed %q", line, url)
		} else if response, err := http.Get(strings.TrimSpace(url)); err != nil || response.StatusCode != http.StatusOK || response.Body.Close() != nil {
			t.Errorf("mote %s: %v, %v", line, response, err)
		}
		interrupt()
		if code := <-status; code != statusInterrupted || strings.Contains(stderr.String(), "warning") {
			t.Errorf("mote %s: status %d, %s", line, code, &stderr)
		}
	}
}

func TestStudioTakesTheNextPortAndSaysWhereItsDraftsAre(t *testing.T) {
	cmd, stderr := newStudioCommand(), new(strings.Builder)
	cmd.SetContext(t.Context())
	cmd.SetErr(stderr)
	first, err := listen(cmd, loopback, []string{"0"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = first.Close() }()
	_, taken, _ := net.SplitHostPort(first.Addr().String())
	second, err := listen(cmd, loopback, []string{taken, "0"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = second.Close() }()
	if !strings.Contains(stderr.String(), "--addr "+second.Addr().String()) {
		t.Errorf("it said %q", stderr)
	}
}

func TestStudioWarnsBeyondLoopback(t *testing.T) {
	for ip, want := range map[string]string{"0.0.0.0": "http://127.0.0.1:80/\n", "192.0.2.1": "http://192.0.2.1:80/\n"} {
		var stdout, stderr strings.Builder
		announce(&stdout, &stderr, &net.TCPAddr{IP: net.ParseIP(ip), Port: 80})
		if stdout.String() != want || !strings.Contains(stderr.String(), "warning: listening on "+ip) {
			t.Errorf("%s: %q, %q", ip, &stdout, &stderr)
		}
	}
}

func TestStudioRefusesBadInput(t *testing.T) {
	for line, want := range map[string]string{
		"studio gaz":                  `did you mean "gas"`,
		"studio nowhere/new.yaml":     "no folder",
		"studio --addr 8080":          "HOST:PORT",
		"studio --addr localhost:1e9": "HOST:PORT",
		"studio gas balls":            "at most 1",
		"stduio":                      "studio",
	} {
		if got := invoke(t.Context(), line+" --no-open"); got.status != statusBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("mote %s: %+v", line, got)
		}
	}
}
