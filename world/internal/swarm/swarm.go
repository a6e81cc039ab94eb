// Package swarm is the scene of many colliding discs.
package swarm

import (
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

type swarm struct{ elapsed time.Duration }

// New returns an empty box.
func New(stage.Options) stage.Scene { return &swarm{} }

func (s *swarm) Step(dt time.Duration, _ stage.Input) { s.elapsed += dt }
func (s *swarm) Draw(p *stage.Picture, _ stage.View)  { p.Width, p.Height = 16, 9 }
func (s *swarm) Hash(h *stage.Hasher)                 { h.Uint(uint64(s.elapsed)) }
func (s *swarm) Readings() []stage.Reading            { return nil }
