//go:build !amd64 || purego

package kernel

func advance(*AdvanceJob, int)      { panic(absent) }
func advanceAlike(*AdvanceJob, int) { panic(absent) }
func warm2(*ContactJob)             { panic(absent) }
func solve2(*ContactJob) int        { panic(absent) }
func warm3(*ContactJob)             { panic(absent) }
func solve3(*ContactJob) int        { panic(absent) }
func warm2Wide(*ContactJob)         { panic(absent) }
func solve2Wide(*ContactJob) int    { panic(absent) }
func warm3Wide(*ContactJob)         { panic(absent) }
func solve3Wide(*ContactJob) int    { panic(absent) }
func weigh2(*WeighJob)              { panic(absent) }
func weigh3(*WeighJob)              { panic(absent) }
