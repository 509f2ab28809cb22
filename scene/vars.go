package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene/internal/expr"
)

// maxVarDepth is the longest chain of vars that wait for one another.
const maxVarDepth = 1000

// variables is a scene's vars, each worked out when it is first used.
type variables struct {
	names
	values  map[string]float64
	pending []string // those being worked out, outermost first
}

// errReported stands for a variable whose own fault has been reported.
var errReported = errors.New("already reported")

// evaluate returns the value of a number or of arithmetic.
func (d *decoder) evaluate(n *yamltree.Node) (float64, bool) {
	if n.Failed || !d.expect(n, yamltree.Scalar, "a number") {
		return 0, false
	}
	value, err := expr.Eval(n.Text, d.variable)
	if errors.Is(err, errReported) {
		n.Fail()
	} else if err != nil {
		d.fail(n, "%v", err)
	}
	return value, err == nil
}

func (d *decoder) variable(name string) (float64, error) {
	vars := &d.vars
	if value, ok := vars.values[name]; ok {
		return value, nil
	}
	n := vars.nodes[name]
	switch start := slices.Index(vars.pending, name); {
	case vars.broken || d.overflow:
		return 0, errReported
	case n == nil:
		advice := "give a number, or define it under vars"
		if guess := closest(name, vars.list); guess != "" {
			advice = fmt.Sprintf("did you mean %q?", guess)
		}
		return 0, fmt.Errorf("%.40q is not a number or one of the vars; %s", name, advice)
	case start >= 0:
		return 0, fmt.Errorf("vars form a cycle, %.200s uses %s; give one of them a number", strings.Join(vars.pending[start:], " uses "), name)
	case len(vars.pending) == maxVarDepth:
		return 0, fmt.Errorf("more than %d vars wait for one another; shorten the chain", maxVarDepth)
	}
	vars.pending = append(vars.pending, name)
	value, ok := d.evaluate(n)
	vars.pending = vars.pending[:len(vars.pending)-1]
	if !ok {
		return 0, errReported
	}
	vars.values[name] = value
	return value, nil
}

func (d *decoder) variables(n *yamltree.Node, v reflect.Value) bool {
	if !d.expect(n, yamltree.Mapping, "a mapping from names to numbers") {
		return false
	}
	for _, child := range n.Children {
		if first := d.vars.nodes[child.Key]; first != child {
			d.duplicate(child, first)
		} else if err := expr.CheckName(child.Key); err != nil {
			d.failKey(child, "%v", err)
		} else {
			_, _ = d.variable(child.Key) // it reports its own faults
		}
	}
	v.Set(reflect.ValueOf(d.vars.values))
	return true
}
