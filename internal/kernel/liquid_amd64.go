//go:build !purego

package kernel

import "unsafe"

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

//go:noescape
func residual2(job *Stencil, out, from, x *float32, n int)

//go:noescape
func residual3(job *Stencil, out, from, x *float32, n int)

//go:noescape
func smooth2(job *Stencil, out, from, x *float32, n int)

//go:noescape
func smooth3(job *Stencil, out, from, x *float32, n int)

//go:noescape
func restrict2(job *Stencil, out, from, x *float32, n int)

//go:noescape
func restrict3(job *Stencil, out, from, x *float32, n int)

//go:noescape
func prolong(links *Links, x, coarse *float32, n int)

//go:noescape
func addProduct(to, a, b, c *float32, n int)

//go:noescape
func dot(lanes *Lane, a, b *float32, n int)

//go:noescape
func prefetch(from unsafe.Pointer, bytes int)
