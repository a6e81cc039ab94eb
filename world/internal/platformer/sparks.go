package platformer

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

type cueKind int

const (
	jumped cueKind = iota
	collected
	wounded
	teleported
	died
	cueKinds
)

// cue is how steps tell the cosmetics that something happened. Nothing flows back.
type cue struct {
	count int
	at    point
}

func (s *scene) cue(kind cueKind, at point) { s.cues[kind] = cue{s.cues[kind].count + 1, at} }

var bursts = [cueKinds]struct {
	sparks int
	speed  float64
	color  stage.Color
}{
	jumped:     {6, 70, stage.Muted},
	collected:  {12, 150, gold},
	wounded:    {16, 190, stage.Bad},
	teleported: {20, 170, stage.Plum},
}

const (
	sparkLife    = 0.5 // seconds
	sparkGravity = 300.0
	noticeTime   = 2.5
)

type spark struct {
	at, velocity point
	life         float64
	color        stage.Color
}

// sparks is the cosmetic state. It has its own random numbers: sharing the
// simulation's would let the frame rate decide where coins appear.
type sparks struct {
	pool   [96]spark
	next   int
	shown  [cueKinds]int
	notice float64 // how much longer to say that the game is over
	random rand.PCG
}

// Animate moves the sparks by the frame's own time, so they need no blending.
func (s *scene) Animate(dt time.Duration, _ stage.View) {
	fx, seconds := &s.sparks, dt.Seconds()
	fx.notice = max(fx.notice-seconds, 0)
	for i := range fx.pool {
		p := &fx.pool[i]
		if p.life = max(p.life-seconds, 0); p.life > 0 {
			p.velocity.y += sparkGravity * seconds
			p.at = point{p.at.x + p.velocity.x*seconds, p.at.y + p.velocity.y*seconds}
		}
	}

	if s.cues[died].count > fx.shown[died] {
		fx.notice = noticeTime
	}
	for kind, cue := range s.cues {
		if cue.count > fx.shown[kind] {
			fx.shown[kind] = cue.count
			fx.burst(cueKind(kind), cue.at)
		}
	}
}

func (fx *sparks) burst(kind cueKind, at point) {
	burst := bursts[kind]
	for range burst.sparks {
		sin, cos := math.Sincos(2 * math.Pi * fx.uniform())
		speed := burst.speed * (0.4 + 0.6*fx.uniform())
		fx.pool[fx.next] = spark{at, point{speed * cos, speed * sin}, sparkLife, burst.color}
		fx.next = (fx.next + 1) % len(fx.pool)
	}
}

func (fx *sparks) uniform() float64 { return float64(fx.random.Uint64()) / (1 << 64) }
