package designer

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"strconv"
	"unicode/utf16"
)

var errBinary = errors.New("is a damaged binary plist, or not one dictionary of settings; export it again")

// The kinds of object in a binary plist: the high half of its first byte.
const (
	kindFlag    = 0x0
	kindInteger = 0x1
	kindReal    = 0x2
	kindData    = 0x4
	kindASCII   = 0x5
	kindUTF16   = 0x6
	kindDict    = 0xd
)

// A bplist reads only the top dictionary and its plain values, so no file can make it recurse.
type bplist struct {
	data                []byte
	table               uint64 // where the objects' offsets begin
	offsetSize, refSize uint64
	budget              uint64 // bytes left to read, since many keys can share one large value
	damaged             bool
}

func (s *settings) readBinary(data []byte) error {
	const header, trailerSize = 8, 32
	if len(data) < header+trailerSize {
		return errBinary
	}
	trailer := data[len(data)-trailerSize:]
	p := bplist{data: data, offsetSize: uint64(trailer[6]), refSize: uint64(trailer[7]), table: binary.BigEndian.Uint64(trailer[24:])}
	p.budget = 2*uint64(len(data)) + 1<<20
	kind, count, at := p.object(binary.BigEndian.Uint64(trailer[16:]))
	if kind != kindDict {
		return errBinary
	}
	for i := uint64(0); i < min(count, maxSettings+1) && !p.damaged; i++ {
		key, value := p.uint(at+i*p.refSize, p.refSize), p.uint(at+(count+i)*p.refSize, p.refSize)
		s.add(p.text(key), p.text(value), 0)
	}
	if p.damaged {
		s.err = nil
		return errBinary
	}
	return nil
}

func (p *bplist) bytes(at, n uint64) []byte {
	if size := uint64(len(p.data)); at > size || n > size-at || n > p.budget {
		p.damaged = true
		return nil
	}
	p.budget -= n
	return p.data[at : at+n]
}

func (p *bplist) uint(at, size uint64) (value uint64) {
	for _, b := range p.bytes(at, size) {
		value = value<<8 | uint64(b)
	}
	return value
}

// object returns an object's kind, its length or the low half of its first byte, and where its content begins.
func (p *bplist) object(ref uint64) (kind, count, at uint64) {
	at = p.uint(p.table+ref*p.offsetSize, p.offsetSize)
	marker := p.uint(at, 1)
	kind, count, at = marker>>4, marker&0xf, at+1
	if kind >= kindData && count == 0xf { // the length follows, as an integer
		size := uint64(1) << (p.uint(at, 1) & 0xf)
		count, at = p.uint(at+1, size), at+1+size
	}
	return kind, count, at
}

// text returns a plain value as an XML plist would spell it, and any other as "".
func (p *bplist) text(ref uint64) string {
	const flagTrue = 9
	switch kind, count, at := p.object(ref); kind {
	case kindFlag:
		return strconv.FormatBool(count == flagTrue)
	case kindInteger:
		return strconv.FormatInt(int64(p.uint(at, 1<<count)), 10)
	case kindReal:
		bits := p.uint(at, 1<<count)
		if count == 2 {
			return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
		}
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	case kindData:
		return base64.StdEncoding.EncodeToString(p.bytes(at, count))
	case kindASCII:
		return string(p.bytes(at, count))
	case kindUTF16:
		var units []uint16
		for raw := p.bytes(at, 2*count); len(raw) >= 2; raw = raw[2:] {
			units = append(units, binary.BigEndian.Uint16(raw))
		}
		return string(utf16.Decode(units))
	}
	return ""
}
