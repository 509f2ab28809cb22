//go:build !amd64 || purego

package kernel

func keys2Wide(*KeyJob, int)                   { panic(absent) }
func keys3Wide(*KeyJob, int)                   { panic(absent) }
func reach2Wide(*ReachJob, int) (int, int)     { panic(absent) }
func reach3Wide(*ReachJob, int) (int, int)     { panic(absent) }
func tally(*int32, *uint32, int)               { panic(absent) }
func accumulate(*int32, int) int32             { panic(absent) }
func deal(_, _ *int32, _, _ *uint32, _, _ int) { panic(absent) }
func gatherPaths2(*GatherJob, int)             { panic(absent) }
func gatherPaths3(*GatherJob, int)             { panic(absent) }
func pairs2Wide(*PairJob, int) (int, int)      { panic(absent) }
func pairs3Wide(*PairJob, int) (int, int)      { panic(absent) }
func turn2(*TurnJob, *[4]float32) (int, bool)  { panic(absent) }
func turn3(*TurnJob, *[4]float32) (int, bool)  { panic(absent) }
func collide2(*CollideJob)                     { panic(absent) }
func collide3(*CollideJob)                     { panic(absent) }
func seclude2(*SecludeJob) int                 { panic(absent) }
func seclude3(*SecludeJob) int                 { panic(absent) }
func boxes2(*PairJob, int)                     { panic(absent) }
func siftPairs2(*PairJob, int) (int, int)      { panic(absent) }
func boxes2Wide(*PairJob, int)                 { panic(absent) }
func siftPairs2Wide(*PairJob, int) (int, int)  { panic(absent) }
