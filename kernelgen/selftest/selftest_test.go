package selftest

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/kernel"
)

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func common[T float32 | float64 | int32](x, y T) []T {
	notAtLeast := x < y || x != x || y != y //nolint:gocritic // that is the test for NaN
	return []T{
		x + y, x - y, x * y, pick(x < y, x, y), pick(x > y, x, y), pick(x < y, x, 7), pick(x == y, x, 0), pick(x > y, 0, x),
		pick(x < y, x, 0), pick((notAtLeast || x == y) && x < 3, x, 0),
	}
}

func floating[T float32 | float64](x, y T) []T {
	return append(common(x, y), x/y, T(math.Sqrt(float64(x))), T(math.Abs(float64(x))), -x, T(x*y)+x)
}

// check compares as text, which tells the zeros apart and takes all NaNs for the same.
func check[T any](t *testing.T, s kernel.Set, table *Table[T], row int, want []T) {
	t.Helper()
	for n := range want {
		if got := table.Results[n][row]; fmt.Sprint(got) != fmt.Sprint(want[n]) {
			t.Fatalf("set %v, %T, result %d in row %d: %v and %v give %v, not %v", s, got, n, row, table.X[row], table.Y[row], got, want[n])
		}
	}
}

func TestArithmetic(t *testing.T) {
	awkward := []float64{0, math.Copysign(0, -1), 1, -1, 2.5, -2.5, 1e-42, 1e-310, 3e38, -3e38, 1e300, 1 << 31, -1 << 31, 1<<24 + 1, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, s := range kernel.Sets() {
		r := rand.New(rand.NewPCG(1, 2))
		number := func() float64 { return pick(r.IntN(3) == 0, r.NormFloat64()*100, awkward[r.IntN(len(awkward))]) }
		integer := func() int32 { return pick(r.IntN(2) == 0, int32(r.Uint32()), r.Int32N(7)-3) }
		for range 200 {
			all := new(Numbers)
			for i := range Rows {
				all.Floats.X[i], all.Floats.Y[i] = float32(number()), float32(number())
				all.Doubles.X[i], all.Doubles.Y[i] = number(), number()
				all.Ints.X[i], all.Ints.Y[i] = integer(), integer()
				all.Indices.X[i], all.Indices.Y[i] = int(integer()), int(integer())
			}
			Set(s).Arithmetic(all)
			for i := range Rows {
				x, y, u, v, a, b := all.Floats.X[i], all.Floats.Y[i], all.Doubles.X[i], all.Doubles.Y[i], all.Ints.X[i], all.Ints.Y[i]
				check(t, s, &all.Floats, i, append(floating(x, y), float32(math.Floor(float64(x))), float32(u), float32(a), pick(x < y, x, 0)))
				check(t, s, &all.Doubles, i, append(floating(u, v), float64(x)))
				dot := int32(int16(a))*int32(int16(b)) + (a>>16)*(b>>16)
				clamped := pick(x > -1<<31, min(float64(x), 1<<30), -1<<31)
				check(t, s, &all.Ints, i, append(common(a, b), a&b, a|b, a^b, dot, a<<5, a>>5, int32(uint32(a)>>5),
					int32(clamped), int32(math.Floor(clamped)), int32(i), pick[int32](x < y, 1, 0)+pick[int32](u < v, 1, 0)))

				m, n := all.Indices.X[i], all.Indices.Y[i]
				want := []int{
					m + n, m - n, m * n, min(m, n), max(m, n), m & n, m | n, m ^ n, max(min(m*-3, 5), -70000) + 100000,
					m << (n & 15), m >> (n & 15), m >> 3, m & (1<<(n&15) - 1), bits.OnesCount(uint(m)), bits.TrailingZeros(uint(m | 256)),
				}
				for _, holds := range []bool{m < n, m <= n, m == n, m >= n, m > n, m >= 0 && m < n&15} {
					want = append(want, pick(holds, 1, 2))
				}
				check(t, s, &all.Indices, i, want)
			}
		}
	}
}

func TestMove(t *testing.T) {
	for _, s := range kernel.Sets() {
		r := rand.New(rand.NewPCG(3, 4))
		for range 20 {
			var got Moves
			for i := range Rows {
				got.Where[i] = r.Int32N(Rows)
				got.Source[i] = Record{uint8(r.Uint32()), r.Float32(), [3]float32{r.Float32(), r.Float32(), r.Float32()}}
			}
			for i := range got.Lanes {
				got.Lanes[i] = r.Float32() - 0.5
			}
			want := got
			for i, where := range want.Where {
				from, sum := want.Source[where], &want.Sums[where]
				for n, x := range []float32{from.First, from.Rest[0], from.Rest[1], from.Rest[2], float32(from.Byte), from.Rest[1]} {
					want.Gathered[n][i] = x
				}
				want.Copies[i] = Record{First: from.First, Rest: from.Rest}
				*sum = Record{First: sum.First + from.Rest[2], Rest: [3]float32{sum.Rest[0] + from.Rest[1], sum.Rest[1] + 1, sum.Rest[2] + float32(i)}}
			}
			for n, order := range Orders {
				for lane, from := range order {
					want.Shuffled[n][lane] = want.Lanes[from]
				}
			}
			greatest, negative := Set(s).Move(&got)
			if got != want || greatest != slices.Max(want.Lanes[:16]) || negative != (want.Lanes[0] < 0) {
				t.Fatalf("set %v gives %v, %v and\n%+v\nnot\n%+v", s, greatest, negative, got, want)
			}
		}
	}
}
