package kernel

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestCollideAndCountMeetings(t *testing.T) {
	met, isolated := 0, 0
	t.Cleanup(func() {
		if !t.Skipped() && min(isolated, met-isolated) < 40 {
			t.Errorf("%d balls had an impact, and %d of them met no other", met, isolated)
		}
	})
	compare(t, func(s Set, tr *trial) any {
		j := CollideJob{
			Pairs: make([]IsolatedPairs, tr.n/(2*Lanes)), Index: tr.index(), Radius: tr.column(0.1, 0.9), Mass: tr.column(0.5, 3),
			Gravity: [3]float64{0.5, -2, float64(tr.dims - 2)}, Step: 0.25, TouchShare: 0.01, TouchBlur: 0.001, Still: 0.01,
		}
		copy(j.Index.Paths.Reach, j.Radius)
		j.Index.Paths.enclose(j.Index.Probe.To, j.Index.PerCell)
		for slot := range int32(2 * Lanes * len(j.Pairs)) {
			p, lane := &j.Pairs[slot/(2*Lanes)], slot/2%Lanes
			p.Balls[slot%2].Slot[lane], p.Balls[slot%2].Row[lane], p.Restitution[lane] = slot, slot, tr.Float64()
		}
		pick(tr.plain, plainCollide, s.Collide)(&j)
		var results []any
		test := MeetingJob{Pairs: j.Pairs, Index: j.Index}
		for pair := range Lanes * len(j.Pairs) {
			p, lane := &j.Pairs[pair/Lanes], pair%Lanes
			results = append(results, p.Time[lane])
			if p.Time[lane] == 0 || math.IsInf(p.Time[lane], 1) {
				continue
			}
			results = append(results, p.Speed[lane], p.Impulse[lane], p.Distance[lane], LaneVec(&p.Point, lane), LaneVec(&p.Normal, lane), p.FullSearch[lane])
			for _, ball := range p.Balls {
				results = append(results, LaneVec(&ball.Pos, lane), LaneVec(&ball.Vel, lane), ball.After.probe(lane), ball.Sphere.XY[lane], ball.Sphere.RZ[lane], ball.Detour[lane])
			}
			test.Chosen = append(test.Chosen, int32(pair))
		}
		test.Meetings, test.Keys = guarded(tr, 2*len(test.Chosen), int32(7)), guarded(tr, 2*len(test.Chosen), uint32(7))
		pick(tr.plain, plainCountMeetings, s.CountMeetings)(&test)
		for _, meetings := range test.Meetings {
			results = append(results, meetings > OwnMeetings)
			if tr.plain {
				met, isolated = met+1, isolated+pick(meetings > OwnMeetings, 0, 1)
			}
		}
		return results
	})
}

func (p *PathLanes) probe(lane int) Probe {
	return Probe{Pos: LaneVec(&p.Pos, lane).Floats(), Vel: LaneVec(&p.Vel, lane).Floats(), Reach: p.Reach[lane]}
}

func setLane[T float32 | float64](to *[3][Lanes]T, lane int, v fmath.Vec) {
	to[0][lane], to[1][lane], to[2][lane] = T(v.X), T(v.Y), T(v.Z)
}

func plainCollide(j *CollideJob) {
	g, dims := fmath.Vec{X: j.Gravity[0], Y: j.Gravity[1], Z: j.Gravity[2]}, j.Index.Paths.Dims()
	for pair := range Lanes * len(j.Pairs) {
		p, lane := &j.Pairs[pair/Lanes], pair%Lanes
		var before [2]Probe
		var pos, vel [2]fmath.Vec
		var radius, inverse [2]float64
		for side, ball := range p.Balls {
			j.Index.Paths.Probe(&before[side], ball.Slot[lane], 0, j.Index.Probe.To)
			pos[side], vel[side] = fmath.FromFloats(before[side].Pos), fmath.FromFloats(before[side].Vel)
			radius[side], inverse[side] = float64(j.Radius[ball.Row[lane]]), 1/float64(j.Mass[ball.Row[lane]])
		}
		d, v, contact := pos[1].Sub(pos[0]), vel[1].Sub(vel[0]), radius[0]+radius[1]
		speeds, closing, room := vel[0].Dot(vel[0])+vel[1].Dot(vel[1]), -d.Dot(v), d.Dot(d)-float64(contact*contact)
		discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
		t, touch := room/(closing+math.Sqrt(discriminant)), contact+(float64(contact*j.TouchShare)+float64(j.TouchBlur*pos[0].Abs().Sum()))
		if d.Dot(d) <= touch*touch || speeds > SafeSpeedSquare {
			continue
		}
		if !(closing > 0 && discriminant > j.Still*contact*contact*speeds && t <= j.Step) {
			p.Time[lane] = math.Inf(1)
			continue
		}
		for side := range 2 {
			pos[side], vel[side] = pos[side].AddScaled(vel[side].AddScaled(g, t/2), t), vel[side].AddScaled(g, t)
		}
		normal, distance := pos[0].Sub(pos[1]).Unit()
		speed := vel[1].Sub(vel[0]).Dot(normal)
		impulse := (1 + p.Restitution[lane]) * speed / (inverse[0] + inverse[1])
		p.Time[lane], p.Speed[lane], p.Impulse[lane], p.Distance[lane] = pick(speed > 0, t, 0), speed, impulse, distance
		setLane(&p.Normal, lane, normal)
		setLane(&p.Point, lane, pos[0].AddScaled(normal, -radius[0]))
		for side, push := range []float64{impulse * inverse[0], -impulse * inverse[1]} {
			ball, after, left := &p.Balls[side], before[side], j.Step-t
			v := vel[side].Add(normal.Scale(push))
			setLane(&ball.Pos, lane, pos[side].AddScaled(v.AddScaled(g, left/2), left))
			setLane(&ball.Vel, lane, v.AddScaled(g, left))
			after.From = float32(t)
			kick := vec(new(normal.Scale(push).Floats())[:])
			oldPos, oldVel := vec(before[side].Pos[:dims]), vec(before[side].Vel[:dims])
			copy(after.Pos[:], oldPos.minus(kick.times(after.From)))
			copy(after.Vel[:], oldVel.plus(kick))
			if atHome, walled := j.Index.judge(&after, oldPos.plus(oldVel.times(after.To/2))); !atHome || walled {
				p.FullSearch[lane] = math.MaxUint32
			}
			for k := range dims {
				ball.After.Pos[k][lane], ball.After.Vel[k][lane] = after.Pos[k], after.Vel[k]
			}
			ball.After.Reach[lane], ball.Detour[lane] = after.Reach, fmath.Abs32(float32(push))*(after.To-after.From)
			ball.Sphere.XY[lane], ball.Sphere.RZ[lane] = sphereRound(&after, dims, j.Index.PerCell)
		}
	}
}

func plainCountMeetings(j *MeetingJob) {
	for _, pair := range j.Chosen {
		for _, ball := range j.Pairs[pair/Lanes].Balls {
			j.Index.Paths.Reach[ball.Slot[pair%Lanes]] += ball.Detour[pair%Lanes]
		}
	}
	for n := range j.Meetings {
		p, lane := &j.Pairs[j.Chosen[n/2]/Lanes], int(j.Chosen[n/2]%Lanes)
		q := p.Balls[n%2].After.probe(lane)
		q.From, q.To = float32(p.Time[lane]), j.Index.Probe.To
		rows, scanned := j.Index.neighbors(&q, p.Balls[n%2].Slot[lane])
		j.Meetings[n] = int32(pick(scanned, len(rows), 100))
	}
}
