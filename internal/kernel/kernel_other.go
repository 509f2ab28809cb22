//go:build !amd64 || purego

package kernel

func hasAVX2() bool   { return false }
func hasAVX512() bool { return false }

// Best never chooses AVX2 in this build, so nothing calls these.

const absent = "kernel: no AVX2 in this build"

func keys2(*KeyJob, int)                      { panic(absent) }
func keys3(*KeyJob, int)                      { panic(absent) }
func extent(*float32, int) (float32, float32) { panic(absent) }
func reach2(*ReachJob, int) (int, int)        { panic(absent) }
func reach3(*ReachJob, int) (int, int)        { panic(absent) }
func scan2(*ScanJob) int                      { panic(absent) }
func scan3(*ScanJob) int                      { panic(absent) }
func pairs2(*PairJob, int) (int, int)         { panic(absent) }
func pairs3(*PairJob, int) (int, int)         { panic(absent) }
func gather(_, _ *float32, _ *int32, _ int)   { panic(absent) }
