//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []Set {
	x86 := &cpu.X86
	switch {
	case !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2 || !x86.HasPOPCNT:
		return nil
	case !x86.HasAVX512F || !x86.HasAVX512CD || !x86.HasAVX512DQ || !x86.HasAVX512BW || !x86.HasAVX512VL:
		return []Set{AVX2}
	}
	return []Set{AVX2, AVX512}
}
