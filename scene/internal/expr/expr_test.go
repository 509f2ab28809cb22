package expr

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func lookup(name string) (float64, error) {
	if name == "gap" || name == "größe" {
		return 3, nil
	}
	return 0, errors.New("no " + name)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]float64{
		"1/60": 1.0 / 60, "-gap/2": -1.5, "1 + 2*3": 7, "(1+2) * 3": 9, "8/4/2": 1, "1-2-3": -4, "2*-3": -6, "--1": 1,
		"010": 10, "1e5": 1e5, "1.5E-1*2": 0.3, ".5+5.": 5.5, "1_000": 1000, "0x10": 16, " 2 * pi ": 2 * math.Pi,
		"sqrt(gap*gap + 16)": 5, "größe": 3,
		"0.1*10 - 1": 0, // 5.55e-17 if fused
	} {
		if got, err := Eval(text, lookup); got != want || err != nil {
			t.Errorf("%q = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"": "ends too soon", "1+": "ends too soon", "(1": "ends too soon", "1)": `")" is unexpected`, "5cm": `"cm" is unexpected`,
		"2^3": `"^3"`, "1/0": "divides by zero", "1/(gap-3)": "divides by zero", "sqrt(-1)": "square root", "sin(1)": "no function",
		"1e999": "too large", "1/(1e200*1e200)": "too large", ".nan": "not a finite", "NaN": "not a finite", "-.inf": "not a finite",
		"0,5": "use a point", "wide": "no wide", strings.Repeat("(", 5000): "longer than",
	} {
		if _, err := Eval(text, lookup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v; want %q", text, err, want)
		}
	}
}

func TestRandomExpressionsMatchGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var build func(depth int) (string, float64)
	build = func(depth int) (string, float64) {
		if depth == 0 {
			value := random.NormFloat64()
			return fmt.Sprint(value), value
		}
		textA, a := build(random.IntN(depth))
		textB, b := build(depth - 1)
		textC, c := build(0)
		if random.IntN(2) == 0 {
			return fmt.Sprintf("(%s + %s*%s)", textA, textB, textC), a + float64(b*c)
		}
		return fmt.Sprintf("(%s/%s - %s)", textA, textC, textB), a/c - b
	}
	for range 500 {
		text, want := build(3)
		if got, err := Eval(text, lookup); got != want || err != nil {
			t.Fatalf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
}
