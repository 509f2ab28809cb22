package roster

import (
	"io"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

// A printer turns pages of a roster into text, several at once.
type printer struct {
	pool    *parallel.Pool
	roster  *Roster
	first   int // the page that sheet 0 has
	sheets  []pageText
	compose func(text []byte, page *mote.Batch) []byte
}

type pageText struct {
	page mote.Batch
	text []byte
}

// pageRows make some hundred kilobytes of text, which stay in the cache until they are written.
const pageRows = 4096

// Print writes the text that compose appends for each page of the particles, in order. A page has every column
// of the output files, zeros where a particle has none. Compose is called on as many threads as the world has.
func (r *Roster) Print(out io.Writer, compose func(text []byte, page *mote.Batch) []byte) error {
	p := &r.printer
	if p.pool == nil {
		p.pool, p.sheets = parallel.NewPool(r.threads), make([]pageText, 2*r.threads)
	}
	p.roster, p.compose = r, compose
	pages := (r.Len() + pageRows - 1) / pageRows
	for p.first = 0; p.first < pages; p.first += len(p.sheets) {
		count := min(len(p.sheets), pages-p.first)
		p.pool.Run(p, count)
		for i := range count {
			if _, err := out.Write(p.sheets[i].text); err != nil {
				return err
			}
		}
	}
	return nil
}

// Do composes one sheet.
func (p *printer) Do(_, piece int) {
	r, s := p.roster, &p.sheets[piece]
	order := r.order[(p.first+piece)*pageRows:]
	order = order[:min(len(order), pageRows)]
	gather(&s.page, r.batches, order, func(b *mote.Batch) *[]uint64 { return &b.ID })
	gather(&s.page, r.batches, order, func(b *mote.Batch) *[]uint16 { return &b.Material })
	for k := range floats(&s.page) {
		gather(&s.page, r.batches, order, func(b *mote.Batch) *[]float32 { return floats(b)[k] })
	}
	s.text = p.compose(s.text[:0], &s.page)
}

func floats(b *mote.Batch) [11]*[]float32 {
	return [...]*[]float32{&b.X, &b.Y, &b.Z, &b.VX, &b.VY, &b.VZ, &b.SpinX, &b.SpinY, &b.SpinZ, &b.Radius, &b.Mass}
}

// gather fills one column of a page. Rows are scattered in memory, and a loop that does nothing else lets their
// cache misses overlap.
func gather[T any](page *mote.Batch, batches []mote.Batch, order []place, column func(*mote.Batch) *[]T) {
	to := particles.Resize(*column(page), len(order))
	clear(to)
	var from []T
	var batch uint32
	for i, at := range order {
		if at.batch != batch {
			batch, from = at.batch, *column(&batches[at.batch-1])
		}
		if from != nil {
			to[i] = from[at.row]
		}
	}
	*column(page) = to
}
