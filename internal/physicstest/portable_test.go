package physicstest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/mote-engine/mote"

// goForArm64 runs the go command for a processor on which the compiler fuses wherever it may.
func goForArm64(t *testing.T, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs the go command")
	}
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0", "GOFLAGS=")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%.2000s", args[0], err, out)
	}
	return string(out)
}

// looksOnly matches the files of the engine that only decide colours and sizes in pictures.
var looksOnly = regexp.MustCompile(`/look\.go|/internal/paint/`)

func TestNoArithmeticIsFused(t *testing.T) {
	long(t)
	t.Parallel()
	listing := goForArm64(t, "build", "-gcflags="+module+"/...=-S", module)
	if !strings.Contains(listing, "\tFMULD\t") {
		t.Fatalf("the listing has no arithmetic:\n%.2000s", listing)
	}
	fused, function := map[string]string{}, ""
	instruction := regexp.MustCompile(`\((\S+:\d+)\)\tFN?M(ADD|SUB)[SD]\t`)
	for line := range strings.Lines(listing) {
		if name, _, found := strings.Cut(line, " STEXT"); found {
			function = strings.TrimPrefix(name, module)
		} else if strings.Contains(line, "\tF") {
			if match := instruction.FindStringSubmatch(line); match != nil && !looksOnly.MatchString(match[1]) {
				fused[match[1]] = function
			}
		}
	}
	for _, place := range slices.Sorted(maps.Keys(fused)) {
		t.Errorf("%s, in %s: a product is fused into a sum; write it as float64(a*b)", place, fused[place])
	}
}

// inexact matches the functions of package math whose last bits differ between platforms.
var inexact = regexp.MustCompile(`^(A?(?i:sin|cos|tan).*|Exp.*|Log(|10|1p|2)|Pow|Hypot|Cbrt|Erf.*|L?[gG]amma|FMA)$`)

func TestOnlyPortableMathsIsUsed(t *testing.T) {
	t.Parallel()
	files := goForArm64(t, "list", "-deps", "-f", `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, module)
	positions := token.NewFileSet()
	for path := range strings.Lines(files) {
		if path = strings.TrimSpace(path); !strings.HasSuffix(path, ".go") || looksOnly.MatchString(path) {
			continue
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ImportSpec:
				if strings.Contains(node.Path.Value, "math/rand") {
					t.Errorf("%s: use fmath.Rand", positions.Position(node.Pos()))
				}
			case *ast.SelectorExpr:
				if from, ok := node.X.(*ast.Ident); ok && from.Name == "math" && inexact.MatchString(node.Sel.Name) {
					t.Errorf("%s: math.%s differs between platforms; use package fmath", positions.Position(node.Pos()), node.Sel.Name)
				}
			}
		}
	}
	if positions.Base() == 1 {
		t.Error("found no source files")
	}
}
