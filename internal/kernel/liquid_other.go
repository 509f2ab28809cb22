//go:build !amd64 || purego

package kernel

func locate2(*LocateJob, int) { panic(absent) }
func locate3(*LocateJob, int) { panic(absent) }
func spread2(*SpreadJob, int) { panic(absent) }
func spread3(*SpreadJob, int) { panic(absent) }
func carry2(*CarryJob, int)   { panic(absent) }
func carry3(*CarryJob, int)   { panic(absent) }

const absent = "kernel: no AVX2 in this build"
