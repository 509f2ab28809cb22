//go:build !amd64 || purego

package kernel

import "unsafe"

func locate2(*LocateJob, int)      { panic(absent) }
func locate3(*LocateJob, int)      { panic(absent) }
func spread2(*SpreadJob, int)      { panic(absent) }
func spread3(*SpreadJob, int)      { panic(absent) }
func carry2(*CarryJob, int)        { panic(absent) }
func carry3(*CarryJob, int)        { panic(absent) }
func prefetch(unsafe.Pointer, int) { panic(absent) }
