package parallel

import (
	"testing"
	"time"
)

// By Amdahl's law a step takes serial + shared / threads, and all its threads are busy or spin throughout.
func TestThreadsAreWorthTheirProcessorTime(t *testing.T) {
	for whole := 10 * time.Microsecond; whole < time.Second; whole *= 2 {
		for percent := range time.Duration(101) {
			var d demand
			serial := whole * percent / 100
			d.observe(whole-serial, serial)
			threads := float64(max(int(d.threads), 1))
			gain := whole.Seconds() / (serial.Seconds() + (whole-serial).Seconds()/threads)
			if processorTime := threads / gain; processorTime > 1.34*gain {
				t.Errorf("%v, %d%% serial: %g threads take %.2f times the processor time, for a gain of %.2f", whole, percent, threads, processorTime, gain)
			}
			if small, large := whole < 2*leastShare, whole > 100*leastShare && percent <= 10; small && threads > 1 || large && threads < 16 {
				t.Errorf("%v, %d%% serial, gets %g threads", whole, percent, threads)
			}
		}
	}
}
