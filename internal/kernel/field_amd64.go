//go:build !purego

package kernel

// These are in kernel_amd64.s. Each n is a positive multiple of Lanes.

//go:noescape
func attract2(job *FieldJob, n int)

//go:noescape
func attract3(job *FieldJob, n int)

//go:noescape
func swirl2(job *FieldJob, n int)

//go:noescape
func swirl3(job *FieldJob, n int)

//go:noescape
func stir2(job *FieldJob, n int)

//go:noescape
func stir3(job *FieldJob, n int)

//go:noescape
func addScaled(to, a, b *float32, scale float32, n int)
