//go:build unix

package doctest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSnippets(t *testing.T) {
	for _, p := range pages(t) {
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			for _, b := range p.blocks {
				t.Run(fmt.Sprint("line ", b.line), func(t *testing.T) { d.try(t, b) })
			}
		})
	}
}

func TestExamplesInHelp(t *testing.T) {
	t.Parallel()
	section := func(command, title string) string {
		_, rest, _ := strings.Cut(newDesk(t).shell(t, "mote "+command+" --help"), "\n"+title+":\n")
		text, _, _ := strings.Cut(rest, "\n\n")
		if text == "" {
			t.Fatalf("the help of mote %s has no %s", command, title)
		}
		return text
	}
	commands := []string{""}
	for line := range strings.Lines(section("", "Available Commands")) {
		// The examples of completion are each for another shell.
		if name := strings.Fields(line)[0]; name != "help" && name != "completion" {
			commands = append(commands, name)
		}
	}
	for _, command := range commands {
		examples := section(command, "Examples")
		t.Run(command, func(t *testing.T) { newDesk(t).commands(t, examples) })
	}
}

// A desk is the folder in which a reader tries one page, from top to bottom.
type desk string

func newDesk(t *testing.T) desk {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	must(t, os.CopyFS(filepath.Join(dir, "examples/sweep"), os.DirFS(filepath.Join(root, "examples/sweep"))))
	return desk(dir)
}

func (d desk) try(t *testing.T, b block) {
	source, isExcerpt := strings.CutPrefix(b.mark, "from: ")
	switch {
	case isExcerpt:
		if line := firstStrayLine(b.text, read(t, source)); line != "" {
			t.Errorf("%s does not have this line here: %s", source, line)
		}
	case b.language == "yaml" && b.mark != "not a scene":
		d.write(t, "my.yaml", b.text)
		d.shell(t, "mote run my.yaml")
	case b.language == "go":
		d.program(t, b.text)
	case b.language == "sh":
		d.commands(t, b.text)
	case b.language == "python":
		const python = "/usr/bin/python3" // Debian's, which has Debian's packages
		needs(t, python, "-c", "import ase")
		d.write(t, "snippet.py", b.text)
		d.shell(t, python+" snippet.py")
	case !slices.Contains([]string{"yaml", "text", "csv", "json", "html"}, b.language):
		t.Errorf("no test is known for a block of %q; if it is only to be read, call it text", b.language)
	}
}

var usesMote = regexp.MustCompile(`(^|\| |\()mote( |$)`)

func (d desk) commands(t *testing.T, text string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		if line = strings.TrimSpace(line); usesMote.MatchString(line) {
			if command, _, _ := strings.Cut(line, " #"); strings.Contains(command, ".mp4") {
				needs(t, "ffmpeg", "-version")
			}
			d.shell(t, line)
		}
	}
}

// program builds a whole program, and runs it unless it would open a window.
func (d desk) program(t *testing.T, text string) {
	if !strings.Contains("\n"+text, "\npackage main\n") {
		t.Fatal("this is no whole program; put <!-- from: FILE --> before it")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-o", filepath.Join(string(d), "program"), d.write(t, "main.go", text))
	isGame := strings.Contains(text, "/ebiten")
	if build.Dir = root; isGame {
		build.Dir = filepath.Join(root, "ebitenmote")
	}
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	if !isGame {
		d.shell(t, "./program")
	}
}

func (d desk) write(t *testing.T, name, text string) (path string) {
	path = filepath.Join(string(d), name)
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func (d desk) shell(t *testing.T, line string) (said string) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	shell := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", `mote() { "$`+asCommand+`" "$@"; }; `+line)
	shell.Dir, shell.Env = string(d), append(os.Environ(), asCommand+"="+self)
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(output)
}

// needs skips the test if a command fails, except in CI, which installs what the tests need.
func needs(t *testing.T, name string, args ...string) {
	if os.Getenv("CI") != "true" && exec.CommandContext(t.Context(), name, args...).Run() != nil {
		t.Skip("needs", name, args)
	}
}

// firstStrayLine returns the first line of an excerpt that does not follow the one before it in the source.
// Spacing and blank lines do not count, and after "// ..." any later line may follow.
func firstStrayLine(excerpt, source string) string {
	rest := squeezed(source)
	for piece := range strings.SplitSeq(excerpt, "// ...\n") {
		want := "\n"
		for line := range strings.Lines(squeezed(piece)[1:]) {
			if want += line; !strings.Contains(rest, want) {
				return strings.TrimSpace(line)
			}
		}
		rest = rest[strings.Index(rest, want)+len(want)-1:]
	}
	return ""
}

// squeezed leaves single spaces, no blank lines, and a line break on both sides of each line.
func squeezed(text string) string {
	var out strings.Builder
	out.WriteString("\n")
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			out.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return out.String()
}

func TestExcerptsThatDriftAreCaught(t *testing.T) {
	for excerpt, want := range map[string]string{
		"b  :=  2\n\nc\n":     "",
		"a\n\t// ...\nc\n":    "",
		"a\nc\n":              "c",
		"c\n// ...\na\n":      "a",
		"b := 2 // changed\n": "b := 2 // changed",
		"b\n":                 "b",
	} {
		if got := firstStrayLine(excerpt, "a\n\tb := 2\nc\n"); got != want {
			t.Errorf("%q: got %q, want %q", excerpt, got, want)
		}
	}
}
