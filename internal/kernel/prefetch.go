package kernel

import "unsafe"

// Prefetch asks for some memory to be brought into the cache. It does nothing without assembly.
func Prefetch[T any](s Set, values []T) {
	if s != Go && len(values) > 0 {
		prefetch(unsafe.Pointer(&values[0]), len(values)*int(unsafe.Sizeof(values[0])))
	}
}
