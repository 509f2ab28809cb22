//go:build !purego

package kernel

// These are in kernel_amd64.s. Each n is positive, and a multiple of Lanes except for spread.

//go:noescape
func locate2(job *LocateJob, n int)

//go:noescape
func locate3(job *LocateJob, n int)

//go:noescape
func spread2(job *SpreadJob, n int)

//go:noescape
func spread3(job *SpreadJob, n int)

//go:noescape
func carry2(job *CarryJob, n int)

//go:noescape
func carry3(job *CarryJob, n int)
