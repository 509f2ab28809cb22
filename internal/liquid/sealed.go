package liquid

// pinSealed deals with liquid that no air touches. Its pressure has no zero, so one row gets one.
// It cannot gain or lose volume, so its rows share what it must.
//
// The highest cell of such a body of liquid has neither air beside it nor liquid above, so the search begins only at those ceilings.
func (s *Solver) pinSealed() {
	p := &s.projection
	p.sealed = p.sealed[:0]
	p.vented = p.vented[:0]
	p.ceilings = resize(p.ceilings, 0)
	for _, b := range s.bands {
		p.ceilings = append(p.ceilings, b.ceilings...)
	}
	if len(p.ceilings) == 0 {
		return
	}
	singular := p.system.FindSingular(p.ceilings)
	if len(singular) > 0 {
		s.listRooms()
	}
	top := p.system.Top()
	for _, rows := range singular {
		pinned := rows[0]
		for _, row := range rows {
			if top.Diagonal(row) > top.Diagonal(pinned) {
				pinned = row
			}
		}
		top.AddLeak(pinned, 1)
		removeMean(p.crowding.Wanted, rows, p.rooms)
		if s.hasPiston(rows) {
			continue
		}
		subtract(p.pressure.X, rows, p.pressure.X[pinned])
		if s.bodies.push() {
			p.coupled.liquid.AddLeak(pinned, 1)
		}
		if s.isPocketByBody(rows) {
			p.vented = append(p.vented, rows)
			continue
		}
		p.sealed = append(p.sealed, rows)
		removeMean(p.pressure.Wanted, rows, p.rooms)
	}
}

// isPocketByBody reports whether a sealed set of rows is a small one among bodies. To share out what a body squeezes from it would force
// that through slits, at any speed and with energy from nothing. So it all leaves at the pinned row, as if to the air.
func (s *Solver) isPocketByBody(rows []int32) bool {
	var room float32
	for _, row := range rows {
		room += s.projection.rooms[row]
	}
	return s.bodies.push() && room < mostPocketRoom
}

// hasPiston reports whether some body can change the volume of a set of rows. Its inertia then gives their pressure a zero.
func (s *Solver) hasPiston(rows []int32) bool {
	p := &s.projection
	if len(s.bodies.cutting) == 0 {
		return false
	}
	p.members = resize(p.members, len(p.pressure.X))
	clear(p.members)
	for _, row := range rows {
		p.members[row] = true
	}
	first := 0
	for _, b := range p.coupled.bodies {
		var net triple
		for _, t := range p.coupled.terms[first:b.end] {
			if p.members[t.row] {
				net = net.plus(t.area)
			}
		}
		first = b.end
		const leastArea = 0.5
		if b.cuts && b.mass < mostMass && net.length() > leastArea {
			return true
		}
	}
	return false
}

// listRooms finds the room of each row's cell.
func (s *Solver) listRooms() {
	g, p := &s.grid, &s.projection
	p.rooms = resize(p.rooms, len(p.pressure.X))
	for i := range g.cells {
		c := &g.cells[i]
		p.rooms[c.row] = g.openings[c.opening].room + leastVolume
	}
}

// removeMean makes some rows of a vector sum to 0. Each gives up a share by its room, as if the liquid were squeezed evenly.
func removeMean(vector []float32, rows []int32, rooms []float32) {
	var sum, total float64
	for _, row := range rows {
		sum += float64(vector[row])
		total += float64(rooms[row])
	}
	for _, row := range rows {
		vector[row] -= float32(sum * float64(rooms[row]) / total)
	}
}

func subtract(vector []float32, rows []int32, value float32) {
	for _, row := range rows {
		vector[row] -= value
	}
}

// levelSealed makes the least pressure in each sealed body of liquid 0, as it would be under the smallest bubble.
func (s *Solver) levelSealed() {
	pressure := s.projection.pressure.X
	for _, rows := range s.projection.sealed {
		least := pressure[rows[0]]
		for _, row := range rows {
			least = min(least, pressure[row])
		}
		subtract(pressure, rows, least)
	}
}
