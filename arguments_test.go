package mote_test

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/mote-engine/mote"
)

// oddValues returns the zero value of a type, and others that a careless caller might pass.
// A struct gets each odd value in each of its fields in turn, on top of base.
func oddValues(base reflect.Value, depth int) []reflect.Value {
	t := base.Type()
	values := []reflect.Value{reflect.Zero(t)}
	add := func(odd ...any) {
		for _, v := range odd {
			values = append(values, reflect.ValueOf(v).Convert(t))
		}
	}
	switch kind := t.Kind(); {
	case kind == reflect.Float64:
		add(-1.0, math.NaN(), math.Inf(1))
	case kind == reflect.Int:
		add(-1, math.MaxInt)
	case kind == reflect.String:
		add("steel", "no such name")
	case t == reflect.TypeFor[mote.Shape]():
		for _, shape := range []mote.Shape{
			mote.Segment{}, mote.Polyline{}, mote.Polygon(nil), mote.Box{}, mote.Circle{}, mote.Sphere{}, mote.Cylinder{},
			mote.Cone{}, mote.Plane{}, mote.Grid{}, mote.Mesh{},
		} {
			pointer := reflect.New(reflect.TypeOf(shape))
			add(shape, pointer.Interface(), reflect.Zero(pointer.Type()).Interface())
		}
		add(struct{ *mote.Box }{}, &struct{ mote.Shape }{})
	case kind == reflect.Pointer && depth > 0:
		for _, v := range oddValues(reflect.Zero(t.Elem()), depth-1) {
			values = append(values, reflect.New(t.Elem()))
			values[len(values)-1].Elem().Set(v)
		}
	case kind == reflect.Slice && depth > 0:
		for _, v := range oddValues(reflect.Zero(t.Elem()), depth-1) {
			values = append(values, reflect.Append(reflect.Zero(t), v))
		}
	case kind == reflect.Struct && depth > 0:
		for i := range t.NumField() {
			if !t.Field(i).IsExported() {
				continue
			}
			for _, v := range oddValues(base.Field(i), depth-1) {
				changed := reflect.New(t).Elem()
				changed.Set(base)
				changed.Field(i).Set(v)
				values = append(values, changed)
			}
		}
	}
	return values
}

// newFullRig returns a world with one of everything, and a valid argument of each type that its methods take.
func newFullRig(t *testing.T, dims int) (rig, map[reflect.Type]reflect.Value) {
	w := newRig(t, mote.Config{Dimensions: dims, Threads: 1, Capacity: 50})
	box := mote.Box{Min: vec{X: 1, Y: 1}, Max: vec{X: 2, Y: 2, Z: float64(dims - 2)}}
	collider, zone := mote.Collider{Name: "wall", Shape: box}, mote.Zone{In: box}
	emitter, force := mote.Emitter{Material: "spark", Rate: 60}, mote.Force{Drag: &mote.Drag{}}
	effect := mote.Effect{Emitters: []mote.Emitter{emitter}}
	name := sure(w.AddEffect(effect))
	valid := map[reflect.Type]reflect.Value{}
	for _, v := range []any{
		collider, zone, emitter, force, effect, name,
		sure(w.AddCollider(collider)), sure(w.AddZone(zone)), sure(w.AddEmitter(emitter)), sure(w.AddForce(force)),
		sure(w.Spawn(name, mote.Pose{})), w.add("steel", vec{}, vec{}), mote.Particle{Material: "steel"}, mote.Placement{Material: "spark"},
		mote.Material{Name: "spark", Kind: mote.Spark}, mote.Ray{To: vec{X: 3}}, mote.RadialImpulse{Radius: 1, Speed: 1},
	} {
		valid[reflect.TypeOf(v)] = reflect.ValueOf(v)
	}
	return w, valid
}

// callWithOdd calls a method with one odd argument and valid others, runs any iterator that it returns, and steps.
func callWithOdd(t *testing.T, dims int, method reflect.Method, place int, odd reflect.Value) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%s in %dD, with %#v as argument %d: %v", method.Name, dims, odd, place, fault)
		}
	}()
	w, valid := newFullRig(t, dims)
	args := []reflect.Value{reflect.ValueOf(w.World)}
	for i := 1; i < method.Type.NumIn(); i++ {
		arg, known := valid[method.Type.In(i)]
		if !known {
			arg = reflect.Zero(method.Type.In(i))
		}
		args = append(args, arg)
	}
	args[place] = odd
	call := method.Func.Call
	if method.Type.IsVariadic() {
		call = method.Func.CallSlice
	}
	for _, result := range call(args) {
		if result.Kind() == reflect.Func && result.Type().CanSeq() {
			for range result.Seq() { //nolint:revive // only running it matters
			}
		}
	}
	_ = w.Step()
}

func TestNoArgumentCausesAPanic(t *testing.T) {
	const depth = 4
	for dims := 2; dims <= 3; dims++ {
		_, valid := newFullRig(t, dims)
		for method := range reflect.TypeFor[*mote.World]().Methods() {
			for place := 1; place < method.Type.NumIn(); place++ {
				base, known := valid[method.Type.In(place)]
				if !known {
					base = reflect.Zero(method.Type.In(place))
				}
				for _, odd := range oddValues(base, depth) {
					callWithOdd(t, dims, method, place, odd)
				}
			}
		}
	}
	for _, odd := range oddValues(reflect.ValueOf(mote.Config{Threads: 1}), depth) {
		if w, err := mote.NewWorld(odd.Interface().(mote.Config)); err == nil {
			_ = w.Step()
		}
	}
	for _, s := range []interface {
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
	}{(*mote.Snapshot)(nil), new(mote.Snapshot)} {
		if _, err := s.MarshalBinary(); err == nil || s.UnmarshalBinary(nil) == nil {
			t.Errorf("%#v passes for a snapshot", s)
		}
	}
}

func TestAPointerToAShapeWorksLikeTheShape(t *testing.T) {
	run := func(shape func(mote.Box) mote.Shape) string {
		w := newRig(t, mote.Config{Gravity: vec{Y: -10}})
		floor := mote.Box{Min: vec{X: -3, Y: -1}, Max: vec{X: 3}}
		air := mote.Box{Min: vec{X: -1, Y: 0.5}, Max: vec{X: 1, Y: 1}}
		emitter := mote.Emitter{Material: "spark", In: shape(air), Rate: 60}
		h := sure(w.AddCollider(mote.Collider{Shape: shape(floor)}))
		sure(w.AddEmitter(emitter))
		sure(w.AddForce(mote.Force{Acceleration: &vec{X: 1}, In: shape(air)}))
		zone := sure(w.AddZone(mote.Zone{In: shape(air)}))
		sure(w.Spawn(sure(w.AddEffect(mote.Effect{Emitters: []mote.Emitter{emitter}, Scale: 2})), mote.Pose{}))
		w.must(w.Place(mote.Placement{Material: "steel", In: shape(air)}))
		for range 40 {
			w.must(w.Step())
		}
		if got := sure(w.Collider(h)).Shape; got != floor {
			t.Errorf("the collider's shape came back as %#v", got)
		}
		var s mote.Snapshot
		w.Save(&s)
		return fmt.Sprint(w.Hash(), sure(w.ParticlesIn(shape(air))), sure(w.ZoneStats(zone)), string(sure(s.MarshalBinary())))
	}
	if run(func(b mote.Box) mote.Shape { return &b }) != run(func(b mote.Box) mote.Shape { return b }) {
		t.Error("the worlds differ")
	}
}
