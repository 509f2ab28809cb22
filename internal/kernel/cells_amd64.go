//go:build !purego

package kernel

//go:noescape
func keys2Wide(job *KeyJob, n int)

//go:noescape
func keys3Wide(job *KeyJob, n int)

//go:noescape
func reach2Wide(job *ReachJob, n int) (strays, walled int)

//go:noescape
func reach3Wide(job *ReachJob, n int) (strays, walled int)
