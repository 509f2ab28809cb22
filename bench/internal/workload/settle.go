package workload

import (
	"context"
	"fmt"
	"io"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/contender"
	"github.com/mote-engine/mote/bench/internal/state"
)

// Settled is a row's pile after it has come to rest.
type Settled struct {
	state.Rest
	// Seconds and Allocations are those of a step: the medians over rounds.
	Seconds, Allocations float64
}

// A settling is a row's runs. The first stays open, and goes on until the pile rests.
type settling struct {
	Row
	session         contender.Session
	rest            state.Rest
	moving, resting []Outcome
}

// runSettling is Run for a workload that has Settle. The rows take turns in both timed spans.
func (w Workload) runSettling(ctx context.Context, env contender.Env, rounds int, progress io.Writer) ([]Outcome, error) {
	rows := make([]settling, len(w.Rows))
	for i, row := range w.Rows {
		rows[i].Row = row
	}
	defer func() {
		for _, row := range rows {
			if row.session != nil {
				row.session.Close()
			}
		}
	}()
	for _, phase := range []struct {
		name   string
		rounds int
		do     func(*settling) (seconds float64, err error)
	}{
		{"in motion", rounds, func(s *settling) (float64, error) { return s.fall(ctx, env, w.Span) }},
		{"coming to rest", 1, func(s *settling) (float64, error) { return s.settle(w.Settle.WarmUp - w.Span.Timed) }},
		{"settled", rounds, func(s *settling) (float64, error) { return s.timeInto(&s.resting, w.Settle.Timed) }},
	} {
		for round := range phase.rounds {
			for i := range rows {
				row := &rows[i]
				if phase.name != "in motion" && row.session == nil {
					continue
				}
				seconds, err := phase.do(row)
				if err != nil {
					return nil, fmt.Errorf("%s, %s: %w", w.Name, row.Label, err)
				}
				fmt.Fprintf(progress, "%s, %s, round %d of %d, %s: %.4g ms\n", w.Name, phase.name, round+1, phase.rounds, row.Label, 1000*seconds)
			}
		}
	}
	outcomes := make([]Outcome, len(rows))
	for i, row := range rows {
		if outcomes[i] = combine(row.moving); row.session != nil {
			resting := combine(row.resting)
			outcomes[i].Settled = &Settled{row.rest, resting.Mean, resting.Allocations}
		}
	}
	return outcomes, nil
}

// fall times the pile from its start.
func (s *settling) fall(ctx context.Context, env contender.Env, span contender.Span) (float64, error) {
	// The pure Go kernel would take long to reach the very same pile as the first row's.
	opener, opens := s.Contender.(contender.Opener)
	if m, _ := s.Contender.(contender.Mote); opens && s.session == nil && m.Kernel != mote.KernelGo {
		session, err := opener.Open(ctx, env, s.Start())
		if err != nil {
			return 0, err
		}
		s.session = session
		return s.timeInto(&s.moving, span.Timed)
	}
	result, err := s.Contender.Run(ctx, env, s.Start(), span)
	result.Final = nil
	s.moving = append(s.moving, Outcome{Row: s.Row, Result: result})
	return result.Mean, err
}

func (s *settling) settle(steps int) (float64, error) {
	result, err := s.session.Advance(steps)
	if err != nil {
		return 0, err
	}
	balls, err := s.session.Balls()
	s.rest = state.JudgeRest(s.Start(), balls)
	return result.Mean, err
}

func (s *settling) timeInto(runs *[]Outcome, steps int) (float64, error) {
	result, err := s.session.Advance(steps)
	*runs = append(*runs, Outcome{Row: s.Row, Result: result})
	return result.Mean, err
}
