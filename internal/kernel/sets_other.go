//go:build purego || !(amd64 || arm64 || (wasm && go1.27))

package kernel

func vectorSets() []Set { return nil }
