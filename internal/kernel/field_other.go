//go:build !amd64 || purego

package kernel

func attract2(*FieldJob, int)                      { panic(absent) }
func attract3(*FieldJob, int)                      { panic(absent) }
func swirl2(*FieldJob, int)                        { panic(absent) }
func swirl3(*FieldJob, int)                        { panic(absent) }
func stir2(*FieldJob, int)                         { panic(absent) }
func stir3(*FieldJob, int)                         { panic(absent) }
func addScaled(_, _, _ *float32, _ float32, _ int) { panic(absent) }
