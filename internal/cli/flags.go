package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// An intFlag is a whole number as scene files write it: 1e5 is allowed, and 010 is ten.
type intFlag[T int | int64] struct{ value *T }

func newIntFlag[T int | int64](value *T) pflag.Value { return intFlag[T]{value} }

func (f intFlag[T]) Set(text string) error {
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || number != math.Trunc(number):
		return errors.New("give a whole number")
	case math.Abs(number) > maxSteps || float64(T(number)) != number:
		return errors.New("give a smaller number")
	}
	*f.value = T(number)
	return nil
}

func (f intFlag[T]) String() string { return fmt.Sprint(*f.value) }

func (intFlag[T]) Type() string { return "int" }

// explainFlagError rewords a bad value, which pflag explains in the terms of package strconv.
func explainFlagError(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return err
	}
	advice := invalid.Unwrap().Error()
	if errors.As(err, new(*strconv.NumError)) {
		advice = "give a number"
		if invalid.GetFlag().Value.Type() == "bool" {
			advice = "give true or false"
		}
	}
	return fmt.Errorf("--%s: %q is not possible; %s", invalid.GetFlag().Name, invalid.GetValue(), advice)
}
