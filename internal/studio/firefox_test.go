package studio

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// A firefox is one tab of it, driven by WebDriver BiDi.
type firefox struct {
	t      *testing.T
	conn   *websocket.Conn
	tab    string
	serial int
}

func startFirefox(t *testing.T) *firefox {
	names := []string{"firefox-esr", "firefox"}
	at := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if at < 0 && os.Getenv("CI") != "true" {
		t.Skip("firefox is not installed")
	}
	profile := t.TempDir()
	// Without names, it reaches nothing but the test's own server.
	writeFile(t, filepath.Join(profile, "user.js"), []byte(`user_pref("network.dns.disabled", true);`+"\n"))
	command := exec.Command(names[max(at, 0)], "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile)
	log, err := command.StderrPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Process.Kill(); _ = command.Wait() })

	address, lines := "", bufio.NewScanner(log)
	for address == "" && lines.Scan() {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(io.Discard, log) // Firefox would block on a full pipe.
	}()
	f := &firefox{t: t}
	f.conn, _, err = websocket.Dial(t.Context(), address+"/session", nil)
	check(t, err)
	f.conn.SetReadLimit(-1)
	t.Cleanup(func() {
		// It must have finished with its profile before that is removed.
		if wsjson.Write(context.Background(), f.conn, fields{"id": 0, "method": "browser.close", "params": fields{}}) == nil {
			<-drained
		}
		_ = f.conn.CloseNow()
	})
	f.call("session.new", fields{"capabilities": fields{}}, new(any))
	f.call("session.subscribe", fields{"events": []string{"log.entryAdded"}}, new(any))
	var created struct{ Context string }
	f.call("browsingContext.create", fields{"type": "tab"}, &created)
	f.tab = created.Context
	return f
}

// call fails the test on any error in the page's console.
func (f *firefox) call(method string, params fields, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patienceInTests)
	defer cancel()
	f.serial++
	check(f.t, wsjson.Write(ctx, f.conn, fields{"id": f.serial, "method": method, "params": params}))
	for {
		var reply struct {
			ID      int
			Message string
			Result  json.RawMessage
			Params  struct{ Level, Text string }
		}
		check(f.t, wsjson.Read(ctx, f.conn, &reply))
		switch {
		case reply.Params.Level == "error":
			f.t.Errorf("console: %s", reply.Params.Text)
		case reply.ID == f.serial && reply.Result == nil:
			f.t.Fatalf("%s: %s", method, reply.Message)
		case reply.ID == f.serial:
			check(f.t, json.Unmarshal(reply.Result, result))
			return
		}
	}
}

func (f *firefox) goTo(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", fields{"context": f.tab, "url": url, "wait": "complete"}, new(any))
}

// until evaluates a script, in which $ finds an element, until it gives a string that is not empty.
func (f *firefox) until(format string, args ...any) (value string) {
	f.t.Helper()
	script := fmt.Sprintf(format, args...)
	eventually(f.t, script, func() bool {
		var answer struct{ Result struct{ Value any } }
		f.call("script.evaluate", fields{"expression": "{const $ = s => document.querySelector(s); " + script + "}", "target": fields{"context": f.tab}, "awaitPromise": true}, &answer)
		value, _ = answer.Result.Value.(string)
		return value != ""
	})
	return value
}

func TestThoroughFirefoxEditsKeepsSharesAndReachesTheHash(t *testing.T) {
	needThorough(t)
	s, f := serve(t), startFirefox(t)
	f.goTo(s.url() + linkTo(medley, nil))
	f.until("$('.clock').textContent")
	f.until("const e = $(%q); e.value = '2'; e.dispatchEvent(new Event('change')); 'done'", field("gravity.0"))
	f.until("import('./js/document/storage.js').then(s => s.listDrafts()).then(all => all[0].id)")
	draft := f.until("location.hash.startsWith('#/draft/') && location.href")
	f.goTo("about:blank")
	f.goTo(draft)
	text := f.until("$('.clock').textContent && $(%q).value.includes('[2, -9.81]') && $(%[1]q).value", editor)
	f.until("$('[data-action=share]').click(); 'done'")
	link := f.until("$('[name=link]').value")
	f.goTo("about:blank")
	f.goTo(link)
	f.until("$('.clock').textContent && ($('.clock').click(), $('[name=steps]').value = 60, $('[data-action=reach]').click(), 'done')")
	got := f.until("$('[data-status=steps]').textContent === '60' && !$('[data-action=reach]').disabled && $('[data-status=hash]').textContent")
	if want := hashAfter(t, text, 60); got != want {
		t.Errorf("Firefox reaches %s, and the command %s", got, want)
	}
	f.goTo(s.url() + "#/lesson/solvers")
	f.until("$('[data-solver=Verlet] dd').textContent")
}
