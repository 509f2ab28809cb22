package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/csvout"
	"github.com/mote-engine/mote/internal/format/vtk"
	"github.com/mote-engine/mote/internal/format/xyz"
)

// particleFormats are the extensions of --out.
var particleFormats = []string{".csv", ".xyz", ".extxyz", ".pvd"}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// openParticles starts the file of --out. A stream without a known extension gets CSV.
func openParticles(ctx context.Context, f *runFlags, world *mote.World, only []mote.MaterialName) (*output, error) {
	if extension(f.out) == ".pvd" {
		series, err := vtk.Create(f.out, world, only)
		return &output{recorder: series, file: series, every: f.every}, badInput(err)
	}
	file, err := createOutput(ctx, f.out)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(extension(f.out), "xyz") {
		return &output{recorder: xyz.New(file, world, only), file: file, every: f.every}, nil
	}
	return &output{recorder: csvout.NewParticles(file, world, only), file: file, every: f.every}, nil
}
