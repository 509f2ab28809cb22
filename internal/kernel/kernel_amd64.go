//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI2 }

func hasAVX512() bool {
	return cpu.X86.HasAVX512F && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL
}

// These are in kernel_amd64.s. Each n is a positive multiple of Lanes.

//go:noescape
func keys2(job *KeyJob, n int)

//go:noescape
func keys3(job *KeyJob, n int)

//go:noescape
func extent(values *float32, n int) (lo, hi float32)

//go:noescape
func reach2(job *ReachJob, n int) (strays, walled int)

//go:noescape
func reach3(job *ReachJob, n int) (strays, walled int)

//go:noescape
func scan2(job *ScanJob) (found int)

//go:noescape
func scan3(job *ScanJob) (found int)

//go:noescape
func pairs2(job *PairJob, first int) (found, next int)

//go:noescape
func pairs3(job *PairJob, first int) (found, next int)

//go:noescape
func gather(to, from *float32, rows *int32, n int)
