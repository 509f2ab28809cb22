//go:build !purego

package kernel

//go:noescape
func keys2Wide(job *KeyJob, n int)

//go:noescape
func keys3Wide(job *KeyJob, n int)

//go:noescape
func reach2Wide(job *ReachJob, n int) (strays, walled int)

//go:noescape
func reach3Wide(job *ReachJob, n int) (strays, walled int)

//go:noescape
func tally(counts *int32, keys *uint32, n int)

//go:noescape
func accumulate(counts *int32, n int) (sum int32)

//go:noescape
func deal(rows, next *int32, sorted, keys *uint32, first, n int)

//go:noescape
func gatherPaths2(job *GatherJob, n int)

//go:noescape
func gatherPaths3(job *GatherJob, n int)

//go:noescape
func pairs2Wide(job *PairJob, first int) (found, next int)

//go:noescape
func pairs3Wide(job *PairJob, first int) (found, next int)

//go:noescape
func turn2(job *TurnJob, home *[4]float32) (found int, walled bool)

//go:noescape
func turn3(job *TurnJob, home *[4]float32) (found int, walled bool)

//go:noescape
func collide2(job *CollideJob)

//go:noescape
func collide3(job *CollideJob)

//go:noescape
func seclude2(job *SecludeJob) (alone int)

//go:noescape
func seclude3(job *SecludeJob) (alone int)

//go:noescape
func boxes2(job *PairJob, n int)

//go:noescape
func siftPairs2(job *PairJob, first int) (found, next int)

//go:noescape
func boxes2Wide(job *PairJob, n int)

//go:noescape
func siftPairs2Wide(job *PairJob, first int) (found, next int)
