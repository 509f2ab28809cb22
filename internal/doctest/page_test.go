package doctest

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const root = "../.."

// A page is a Markdown file, split into code and the rest.
type page struct {
	path   string // from the root
	prose  []string
	blocks []block
}

// A block is a fenced or indented piece of code. An indented one is taken for sh.
type block struct {
	line     int
	language string
	mark     string // the comment on the line before it
	text     string
}

func parsePage(path, text string) page {
	p := page{path: path}
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		b, before := block{line: i + 1}, strings.TrimSpace(lines[max(i-1, 0)])
		if language, fenced := strings.CutPrefix(strings.TrimSpace(lines[i]), "```"); fenced {
			b.language = language
			for i++; i < len(lines) && strings.TrimSpace(lines[i]) != "```"; i++ {
				b.text += lines[i] + "\n"
			}
		} else if before == "" && strings.HasPrefix(lines[i], "    ") {
			b.language = "sh"
			for ; i < len(lines) && strings.HasPrefix(lines[i], "    "); i++ {
				b.text += lines[i][4:] + "\n"
			}
			i--
		} else {
			p.prose = append(p.prose, lines[i])
			continue
		}
		if mark, ok := strings.CutPrefix(before, "<!-- "); ok {
			b.mark = strings.TrimSuffix(mark, " -->")
		}
		p.blocks = append(p.blocks, b)
	}
	return p
}

// pages returns every Markdown file of the repository.
func pages(t *testing.T) (all []page) {
	must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || path == "dist" || path == "shared"):
			return fs.SkipDir
		case filepath.Ext(path) == ".md":
			all = append(all, parsePage(path, read(t, path)))
		}
		return nil
	}))
	if len(all) == 0 {
		t.Fatal("found no pages")
	}
	return all
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, path))
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryFormOfBlockIsFound(t *testing.T) {
	got := parsePage("", "# A\n<!-- from: a.go -->\n```go\n# no heading\n```\n\n    mote\n    mote run\nend\n    wrapped")
	want := page{
		prose:  []string{"# A", "<!-- from: a.go -->", "", "end", "    wrapped"},
		blocks: []block{{3, "go", "from: a.go", "# no heading\n"}, {7, "sh", "", "mote\nmote run\n"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}
