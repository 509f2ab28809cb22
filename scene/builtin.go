package scene

import (
	"embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtins returns the names of the built-in scenes, sorted.
func Builtins() []string {
	entries, _ := builtinFiles.ReadDir("builtin")
	all := make([]string, len(entries))
	for i, entry := range entries {
		all[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	slices.Sort(all)
	return all
}

// Builtin returns the YAML of a built-in scene.
func Builtin(name string) ([]byte, error) {
	data, err := builtinFiles.ReadFile("builtin/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("there is no built-in scene named %.40q; %s", name, advise(name, Builtins()))
	}
	return data, nil
}
