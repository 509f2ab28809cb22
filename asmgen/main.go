// Asmgen writes the AVX2 kernels. Each follows its Go twin in internal/kernel
// operation for operation, without fused or approximate instructions.
//
// Operands are in Go's order, so VSUBPS(b, a, c) is c = a - b.
package main

//go:generate go run -tags purego,kernelgen . -out ../internal/kernel/kernel_amd64.s

import (
	"flag"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	build.ConstraintExpr("!purego")
	liquid(2)
	liquid(3)
	build.Generate()
	refuseAVX512(flag.Lookup("out").Value.String())
}

// refuseAVX512 fails if a kernel ran out of registers. Avo then takes those
// from 16 up, which only AVX-512 has, without a word. AVX-512 kernels have "Wide" in their names.
func refuseAVX512(path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	wide := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`)
	for _, function := range strings.Split(string(text), "\nTEXT ·")[1:] {
		name, _, _ := strings.Cut(function, "(")
		if register := wide.FindString(function); register != "" && !strings.Contains(name, "Wide") {
			log.Fatalf("%s uses %s; spill a vector to the stack", name, register)
		}
	}
}
