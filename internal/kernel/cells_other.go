//go:build !amd64 || purego

package kernel

func keys2Wide(*KeyJob, int)               { panic(absent) }
func keys3Wide(*KeyJob, int)               { panic(absent) }
func reach2Wide(*ReachJob, int) (int, int) { panic(absent) }
func reach3Wide(*ReachJob, int) (int, int) { panic(absent) }
