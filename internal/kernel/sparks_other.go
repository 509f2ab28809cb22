//go:build !amd64 || purego

package kernel

func drift2(*DriftJob, int)     { panic(absent) }
func drift2Wide(*DriftJob, int) { panic(absent) }
func drift3(*DriftJob, int)     { panic(absent) }
func drift3Wide(*DriftJob, int) { panic(absent) }
func coast2(*DriftJob, int)     { panic(absent) }
func coast2Wide(*DriftJob, int) { panic(absent) }
func coast3(*DriftJob, int)     { panic(absent) }
func coast3Wide(*DriftJob, int) { panic(absent) }
func survey2(*SurveyJob)        { panic(absent) }
func survey3(*SurveyJob)        { panic(absent) }
func spray2(*SprayJob, int)     { panic(absent) }
func spray3(*SprayJob, int)     { panic(absent) }
func soar2(*SoarJob, int)       { panic(absent) }
func soar3(*SoarJob, int)       { panic(absent) }
