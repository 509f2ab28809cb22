//go:build !purego

package kernel

//go:noescape
func drift2(job *DriftJob, n int)

//go:noescape
func drift2Wide(job *DriftJob, n int)

//go:noescape
func drift3(job *DriftJob, n int)

//go:noescape
func drift3Wide(job *DriftJob, n int)

//go:noescape
func coast2(job *DriftJob, n int)

//go:noescape
func coast2Wide(job *DriftJob, n int)

//go:noescape
func coast3(job *DriftJob, n int)

//go:noescape
func coast3Wide(job *DriftJob, n int)

//go:noescape
func survey2(job *SurveyJob)

//go:noescape
func survey3(job *SurveyJob)

//go:noescape
func spray2(job *SprayJob, n int)

//go:noescape
func spray3(job *SprayJob, n int)

//go:noescape
func soar2(job *SoarJob, n int)

//go:noescape
func soar3(job *SoarJob, n int)
