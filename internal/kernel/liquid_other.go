//go:build !amd64 || purego

package kernel

import "unsafe"

func locate2(*LocateJob, int)                       { panic(absent) }
func locate3(*LocateJob, int)                       { panic(absent) }
func spread2(*SpreadJob, int)                       { panic(absent) }
func spread3(*SpreadJob, int)                       { panic(absent) }
func carry2(*CarryJob, int)                         { panic(absent) }
func carry3(*CarryJob, int)                         { panic(absent) }
func residual2(_ *Stencil, _, _, _ *float32, _ int) { panic(absent) }
func residual3(_ *Stencil, _, _, _ *float32, _ int) { panic(absent) }
func smooth2(_ *Stencil, _, _, _ *float32, _ int)   { panic(absent) }
func smooth3(_ *Stencil, _, _, _ *float32, _ int)   { panic(absent) }
func restrict2(_ *Stencil, _, _, _ *float32, _ int) { panic(absent) }
func restrict3(_ *Stencil, _, _, _ *float32, _ int) { panic(absent) }
func prolong(_ *Links, _, _ *float32, _ int)        { panic(absent) }
func addProduct(_, _, _, _ *float32, _ int)         { panic(absent) }
func dot(_ *Lane, _, _ *float32, _ int)             { panic(absent) }
func prefetch(unsafe.Pointer, int)                  { panic(absent) }
