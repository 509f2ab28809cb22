//go:build !purego

package kernel

//go:noescape
func advance(job *AdvanceJob, n int)

//go:noescape
func advanceAlike(job *AdvanceJob, n int)

//go:noescape
func warm2(job *ContactJob)

//go:noescape
func solve2(job *ContactJob) (impacts int)

//go:noescape
func warm3(job *ContactJob)

//go:noescape
func solve3(job *ContactJob) (impacts int)

//go:noescape
func warm2Wide(job *ContactJob)

//go:noescape
func solve2Wide(job *ContactJob) (impacts int)

//go:noescape
func warm3Wide(job *ContactJob)

//go:noescape
func solve3Wide(job *ContactJob) (impacts int)

//go:noescape
func weigh2(job *WeighJob)

//go:noescape
func weigh3(job *WeighJob)
