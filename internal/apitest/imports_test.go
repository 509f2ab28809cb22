package apitest

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheEngineDoesNotImportTheAPI(t *testing.T) {
	for _, folder := range []string{"sim", "solver", "liquid", "particles", "collide", "neighbor", "motion"} {
		err := filepath.WalkDir(filepath.Join("..", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, imported := range file.Imports {
				if name := imported.Path.Value; strings.HasPrefix(name, `"github.com/mote-engine/mote`) && !strings.Contains(name, "/internal/") {
					t.Errorf("%s imports %s; compile what it needs into plain values instead", path, name)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
