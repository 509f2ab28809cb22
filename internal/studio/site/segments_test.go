package site

import "testing"

func TestMergingDataSegmentsKeepsTheMemoryAndTheOtherSections(t *testing.T) {
	const (
		before = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01"
		after  = "\x00\x02\x01x"
		split  = before + "\x0b\x0e\x02" + "\x00\x41\x07\x0b\x01c" + "\x00\x41\x02\x0b\x02ab" + after
		want   = before + "\x0b\x0e\x01" + "\x00\x41\x00\x0b\x08\x00\x00ab\x00\x00\x00c" + after
	)
	if got, err := mergeDataSegments([]byte(split)); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := mergeDataSegments([]byte(split[:len(split)-len(after)-1])); err == nil {
		t.Error("a module that is cut short is accepted")
	}
}
