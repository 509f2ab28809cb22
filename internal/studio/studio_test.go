package studio

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/mote-engine/mote/internal/studio/bundle"
)

func TestHostAndOriginAreChecked(t *testing.T) {
	s := serveFile(t, stream)
	for _, c := range []struct {
		path, host, origin string
		want               int
	}{
		{"", "", "", http.StatusOK},
		{"", "localhost:9", "http://localhost:9", http.StatusOK},
		{"", "[::1]:9", "", http.StatusOK},
		{"", "other.example", "", http.StatusForbidden},
		{"", "localhost.other.example", "", http.StatusForbidden},
		{"", "192.0.2.1", "", http.StatusForbidden},
		{"session", "other.example", "http://other.example", http.StatusForbidden},
		{"session", "", "http://other.example", http.StatusForbidden},
		{"session", "", "http://127.0.0.1:9", http.StatusForbidden},
		{"session", "", "null", http.StatusForbidden},
		{"my.yaml", "", "", http.StatusNotFound},
		{"package.json", "", "", http.StatusNotFound},
		{"pictures/..%2fmy.yaml", "", "", http.StatusNotFound},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url()+c.path, nil)
		check(t, err)
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
		check(t, err)
		_, _ = io.Copy(io.Discard, response.Body)
		if _ = response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%+v: got %d", c, response.StatusCode)
		}
	}
}

func TestAnExposedStudioAnswersToAddressesAndItsOwnNames(t *testing.T) {
	g := guard{next: http.NotFoundHandler(), names: []string{"lab"}, exposed: true}
	for host, allowed := range map[string]bool{"192.0.2.1:80": true, "LAB:80": true, "other.example": false} {
		recorder := httptest.NewRecorder()
		if g.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil)); recorder.Code != http.StatusForbidden != allowed {
			t.Errorf("%s: got %d", host, recorder.Code)
		}
	}
}

func TestScenesReachOnlyFilesUnderTheirFolder(t *testing.T) {
	s := serveFile(t, stream)
	folder := filepath.Dir(s.path)
	outside := filepath.Join(filepath.Dir(folder), "outside.csv")
	for _, path := range []string{outside, filepath.Join(folder, "inside.csv")} {
		check(t, os.WriteFile(path, []byte("x,y\n0,0\n"), 0o644))
	}
	_ = os.Symlink(outside, filepath.Join(folder, "link.csv")) // where links cannot be made, it is merely missing
	c := dial(t, s)
	faults := func(id, keys, file string) string {
		return fmt.Sprint(c.ask("open", fields{"file": id, "text": fmt.Sprintf(keys, file)}).Body.Faults)
	}
	const placing = "materials: {a: {radius: 1}}\nparticles: [{material: a, file: %q}]"
	if got := faults(s.File.ID(), placing, "inside.csv"); got != "[]" {
		t.Errorf("a file beside the scene: %s", got)
	}
	if got := faults(s.File.ID(), placing, "link.csv"); got == "[]" {
		t.Error("a link led out of the folder")
	}
	for _, keys := range []string{placing, "materials: {a: {radius: 1, texture: %q}}", "colliders: [grid: {file: %q}]"} {
		for _, file := range []string{"../outside.csv", outside} {
			if got := faults(s.File.ID(), keys, file); !strings.Contains(got, "under the scene's folder") {
				t.Errorf("%s with %s: %s", keys, file, got)
			}
		}
		if got := faults("", keys, "inside.csv"); !strings.Contains(got, "drop the file") {
			t.Errorf("%s in a scene that is not the file: %s", keys, got)
		}
	}
	version := s.File.State().Version
	for _, id := range []string{"", "another"} {
		if c.ask("save", fields{"file": id, "version": version, "text": "x"}).Error == "" || s.read(t) != stream {
			t.Errorf("the scene %q was saved over the file", id)
		}
	}
	for _, file := range []string{"../new.csv", "new.sh"} {
		answer := c.ask("save", fields{"file": s.File.ID(), "version": version, "text": fmt.Sprintf(placing, file), "files": bundle.Files{file: []byte("x,y\n0,0\n")}})
		if _, err := os.Stat(filepath.Join(folder, file)); answer.Error == "" || err == nil || s.read(t) != stream {
			t.Errorf("%s was written beside the scene", file)
		}
	}
}

func TestSaveNeverOverwritesANewerFile(t *testing.T) {
	s := serveFile(t, stream)
	c := dial(t, s)
	old := s.File.State()
	s.write(t, stream+"# theirs\n")
	if answer := c.ask("save", fields{"file": old.ID, "text": "# mine", "version": old.Version}).Body; !answer.Conflict || answer.File.Text != s.read(t) || s.read(t) == "# mine" {
		t.Errorf("got %+v, and the file holds %q", answer, s.read(t))
	}
}

func TestEditsApplyLiveWhereTheyCan(t *testing.T) {
	c := dial(t, serveLocally(t, ""))
	text := c.ask("open", fields{"text": stream}).Body.Text
	for _, e := range []struct {
		path  string
		value any
		live  bool
	}{
		{"colliders.0", fields{"circle": fields{"radius": 1}}, true},
		{"colliders.0.circle.radius", 2, true},
		{"colliders.0.circle.radius", -2, true}, // a fault leaves it running
		{"colliders.0", nil, true},
		{"forces.0", fields{"attractor": fields{"strength": 1}}, true},
		{"emitters.0.rate", 5, true},
		{"view.zoom", 2, true},
		{"title", "New", true},
		{"gravity", []int{0, -1}, true},
		{"materials.spark.drag", 1, true},
		{"materials.spark.color", []string{"red", "blue"}, true},
		{"materials.spark.color_by", "speed", true},
		{"materials.smoke", fields{"kind": "spark"}, true},
		{"materials.smoke", nil, true},
		{"emitters.0.rate", 600, true},
		{"materials.spark.lifetime", 2, false}, // Those that are alive would live for ever.
		{"materials.spark.lifetime", 1, true},
		{"materials.spark.kind", "boid", false},
		{"seed", 2, false},
	} {
		c.ask("step", fields{})
		before := c.frame().Body
		answer := c.ask("edit", fields{"text": text, "edits": []fields{{"path": strings.Split(e.path, "."), "value": e.value}}})
		text = answer.Body.Text
		if after := c.frame().Body; answer.Error != "" || (after.Run == before.Run && after.Steps == before.Steps) != e.live {
			t.Errorf("%+v: %q, from %+v to %+v", e, answer.Error, before, after)
		}
	}
}

func TestPushAndPullActUntilLetGo(t *testing.T) {
	const text = "materials: {a: {radius: 0.1}}\nparticles: [{material: a, at: [1, 0]}]"
	c := dial(t, serveLocally(t, ""))
	for kind, way := range map[string]float64{"push": 1, "pull": -1} {
		c.ask("open", fields{"text": text})
		c.ask("follow", fields{"camera": camera, "pixel": []int{60, 50}})
		speedAfter := func(brush fields) float64 {
			c.ask("brush", fields{"brush": brush})
			c.ask("step", fields{})
			return way * c.frame().Body.Followed.Velocity[0]
		}
		if held, free := speedAfter(fields{"kind": kind, "radius": 2}), speedAfter(fields{}); held <= 0 || free != held {
			t.Errorf("%s: %v while held, then %v", kind, held, free)
		}
	}
}

func TestADraggedWallSweepsAndATypedOneJumps(t *testing.T) {
	const text = "materials: {a: {radius: 0.1}}\nparticles: [{material: a, at: [1, 0]}]\ncolliders: [segment: {from: [0, -1], to: [0, 1]}]"
	c := dial(t, serveLocally(t, ""))
	for _, drag := range []bool{true, false} {
		c.ask("open", fields{"text": text})
		c.ask("follow", fields{"camera": camera, "pixel": []int{60, 50}})
		c.ask("play", fields{"speed": 1})
		c.ask("edit", fields{"text": text, "drag": drag, "edits": []fields{
			{"path": []string{"colliders", "0", "segment"}, "value": fields{"from": []int{2, -1}, "to": []int{2, 1}}},
		}})
		c.ask("step", fields{})
		if ball := c.frame().Body.Followed; ball.Position[0] > 2 != drag {
			t.Errorf("drag %v: %+v", drag, ball)
		}
	}
}

func TestBadRequestsAreRefusedInWords(t *testing.T) {
	c := dial(t, serveLocally(t, ""))
	refuse := func(kind string, with fields) {
		t.Helper()
		if c.ask(kind, with).Error == "" {
			t.Errorf("%.200s was accepted", fmt.Sprint(with))
		}
	}
	for _, kind := range []string{"save", "import", "download", "step", "swap", "export", "lesson", "nonsense"} {
		refuse(kind, fields{})
	}
	c.ask("open", fields{"text": "materials: {a: {radius: 1}}\nparticles: [{material: a, at: [0, 0]}]"})
	refuse("swap", fields{"stroke": 7})
	refuse("text", fields{"text": strings.Repeat("#", bundle.MaxText+1)})
	refuse("edit", fields{"edits": []fields{{"path": []string{}, "value": 1}}})
	refuse("edit", fields{"text": stream, "edits": []fields{{"path": []string{"emitters", "99"}, "value": 1}}})
	refuse("brush", fields{"brush": fields{"kind": "pull", "radius": 1e200}})
	refuse("brush", fields{"brush": fields{"kind": "spray", "radius": 1, "material": "none"}})
	refuse("export", fields{"name": "png", "camera": fields{"width": 1e6, "height": 1e6, "scale": 1, "up": 1}})
	refuse("lesson", fields{"name": "neighbours", "input": fields{"count": 1e9}})
	refuse("lesson", fields{"name": "solvers", "input": fields{"problem": "orbit", "step": 1e-9}})
	refuse("lesson", fields{"name": "balls", "input": fields{"restitution": 7}})
	refuse("lesson", fields{"name": "wall", "input": fields{}})
	refuse("lesson", fields{"name": "maze", "input": fields{"method": "dfs", "layout": fields{"walls": [][]bool{{true}, {true, true}}}}})
	if faults := c.ask("text", fields{"text": "capacity: 5e7"}).Body.Faults; len(faults) != 1 {
		t.Errorf("a world past the limit: %v", faults)
	}
	if c.frame().Body.Particles == 0 {
		t.Error("the scene did not survive")
	}
}

func TestATabThatReadsNothingHoldsNothingUp(t *testing.T) {
	const text = "materials: {a: {kind: spark}}\nparticles: [{material: a, at: [0, 0], count: 20000}]"
	s := serveLocally(t, "")
	before := runtime.NumGoroutine()
	stuck, other := dial(t, s), dial(t, s)
	for _, c := range []*client{stuck, other} {
		c.ask("open", fields{"text": text})
		c.tell("play", fields{"speed": 1})
	}
	for range 30 { // far more bytes than the socket's buffers hold
		stuck.tell("frame", fields{"camera": camera})
		other.frame()
	}
	stuck.hangUp()
	other.hangUp()
	eventually(t, "both sessions to end", func() bool { return s.tabs.Load() == 0 && runtime.NumGoroutine() <= before+1 })
}

func TestAMessagePastTheLimitEndsItsSession(t *testing.T) {
	s := serveLocally(t, "")
	c := dial(t, s)
	_ = c.conn.Write(t.Context(), websocket.MessageText, []byte(strings.Repeat(" ", maxMessage)+"{}")) // the server may hang up first
	eventually(t, "the session to end", func() bool { return s.tabs.Load() == 0 })
}
