// Package expr evaluates the arithmetic of scene files, with the same bits on every platform.
package expr

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// MaxLength is the longest expression, in bytes. It also bounds the depth of parentheses.
const MaxLength = 1000

// Lookup returns the value of a variable.
type Lookup func(name string) (float64, error)

var (
	numberPattern    = regexp.MustCompile(`^(0[xX][0-9a-fA-F]+|(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d+)?)`)
	namePattern      = regexp.MustCompile(`^[\pL_][\pL\d_]*`)
	nonFinitePattern = regexp.MustCompile(`^(?i)[-+]?\.?(nan|inf|infinity)$`)
	commaPattern     = regexp.MustCompile(`^[-+]?[\d.]+,\d`)
)

// CheckName returns an error unless name can be a variable's.
func CheckName(name string) error {
	if name == "pi" || name == "sqrt" || nonFinitePattern.MatchString(name) {
		return fmt.Errorf("%s has a meaning already; choose another name", name)
	}
	if name == "" || namePattern.FindString(name) != name {
		return errors.New("this name cannot be used in arithmetic; use letters, digits and _, starting with a letter")
	}
	return nil
}

// Eval returns the finite value of text, made of numbers, variables, pi, + - * /, parentheses and sqrt.
func Eval(text string, lookup Lookup) (float64, error) {
	if len(text) > MaxLength {
		return 0, fmt.Errorf("is longer than %d characters; split it into vars", MaxLength)
	}
	if value, err := strconv.ParseFloat(text, 64); err == nil && finite(value) {
		return value, nil
	}
	if nonFinitePattern.MatchString(text) {
		return 0, fmt.Errorf("%s is not a finite number; use an ordinary one", text)
	}
	if commaPattern.MatchString(text) {
		return 0, fmt.Errorf("%q is not a number; use a point for decimals, and nothing between thousands", text)
	}
	p := parser{text: text, rest: text, lookup: lookup}
	value := p.sum()
	if p.skipSpace(); p.rest != "" {
		p.unexpected()
	}
	if p.err != nil {
		return 0, p.err
	}
	return value, nil
}

func finite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

// A parser evaluates as it descends. After its first error it has nothing left to read.
type parser struct {
	text, rest string
	lookup     Lookup
	err        error
}

func (p *parser) fail(err error) float64 {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
	return 0
}

func (p *parser) unexpected() float64 {
	what := "it ends too soon"
	if p.rest != "" {
		what = fmt.Sprintf("%.20q is unexpected", p.rest)
	}
	return p.fail(fmt.Errorf("%.60q is not a number: %s; use numbers without units, vars, pi, + - * / ( ) and sqrt", p.text, what))
}

func (p *parser) skipSpace() { p.rest = strings.TrimSpace(p.rest) }

func (p *parser) take(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) checked(value float64) float64 {
	if !finite(value) {
		return p.fail(fmt.Errorf("%.60q is too large to compute; use a smaller number", p.text))
	}
	return value
}

func (p *parser) sum() float64 {
	value := p.product()
	for {
		switch {
		case p.take("+"):
			value = p.checked(value + p.product())
		case p.take("-"):
			value = p.checked(value - p.product())
		default:
			return value
		}
	}
}

func (p *parser) product() float64 {
	value := p.factor()
	for {
		switch {
		case p.take("*"):
			value = p.checked(float64(value * p.factor())) // the conversion forbids fusing with a sum
		case p.take("/"):
			divisor := p.factor()
			if divisor == 0 {
				return p.fail(fmt.Errorf("%.60q divides by zero; change the divisor", p.text))
			}
			value = p.checked(value / divisor)
		default:
			return value
		}
	}
}

func (p *parser) factor() float64 {
	switch {
	case p.take("-"):
		return -p.factor()
	case p.take("+"):
		return p.factor()
	case p.take("("):
		return p.enclosed()
	}
	if digits := numberPattern.FindString(p.rest); digits != "" {
		p.rest = p.rest[len(digits):]
		if strings.ContainsAny(digits, "xX") {
			digits += "p0"
		}
		value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, "_", ""), 64) // too large gives infinity
		return p.checked(value)
	}
	name := namePattern.FindString(p.rest)
	if name == "" {
		return p.unexpected()
	}
	p.rest = p.rest[len(name):]
	if p.take("(") {
		return p.call(name)
	}
	if name == "pi" {
		return math.Pi
	}
	value, err := p.lookup(name)
	if err != nil {
		return p.fail(err)
	}
	return value
}

// enclosed reads what follows an opening parenthesis.
func (p *parser) enclosed() float64 {
	value := p.sum()
	if !p.take(")") {
		return p.unexpected()
	}
	return value
}

func (p *parser) call(name string) float64 {
	if name != "sqrt" {
		return p.fail(fmt.Errorf("there is no function named %.40q; the only one is sqrt", name))
	}
	value := p.enclosed()
	if value < 0 {
		return p.fail(fmt.Errorf("%.60q takes the square root of %v; give it 0 or more", p.text, value))
	}
	return math.Sqrt(value) // correctly rounded everywhere
}
