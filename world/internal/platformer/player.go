package platformer

import (
	"math"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	playerWidth  = 22.0
	playerHeight = 26.0

	runSpeed      = 270.0
	acceleration  = 2400.0
	gravity       = 1900.0
	jumpSpeed     = 620.0
	maxFall       = 900.0
	lavaBounce    = 720.0
	spinnerBounce = 380.0
	flipRate      = 16.0 // radians a second
	stride        = 14.0 // units run for each sprite frame
	spriteFrames  = 4

	// A press this many seconds after leaving an edge, or before landing, still
	// counts as a jump from the ground.
	grace = 0.1
)

type player struct {
	x, y   stage.Track // of its feet
	vx, vy float64
	flip   loop.Value[float64] // the somersault of a jump in the air
	facing float64
	walked float64 // into the cycle of sprite frames

	footing, wish  float64 // the grace that is left for each
	airJump        bool    // still in hand
	flipping       bool
	presses, jumps int
}

func newPlayer() player {
	return player{x: stage.TrackAt(startX), y: stage.TrackAt(groundY), facing: 1, footing: grace, airJump: true}
}

func (p *player) centre() point { return point{p.x.Now(), p.y.Now() - playerHeight/2} }

func (p *player) sprite() int { return int(p.walked / stride) }

func (p *player) step(dt float64, in stage.Input) {
	if p.wish > 0 && p.footing > 0 {
		p.jump()
	}
	p.wish = max(p.wish-dt, 0)

	// Every press acts, so one that is doubled spends the air jump at once.
	const most = 3 // a jump, an air jump and a wish
	p.presses += in[stage.Jump].Pressed
	for range min(in[stage.Jump].Pressed, most) {
		p.jump()
	}

	p.run(dt, push(in[stage.Right])-push(in[stage.Left]))
	p.fall(dt)
	p.tumble(dt)
}

// push counts a tap that was over before the step as one step's hold.
func push(b loop.Button) float64 {
	if b.Held || b.Pressed > 0 {
		return 1
	}
	return 0
}

func (p *player) jump() {
	switch {
	case p.footing > 0:
		p.footing = 0
	case p.airJump:
		p.airJump, p.flipping = false, true
	default:
		p.wish = grace
		return
	}
	p.vy, p.wish = -jumpSpeed, 0
	p.jumps++
}

func (p *player) knock(vx, up float64) { p.vx, p.vy, p.footing, p.airJump = vx, -up, 0, true }

func (p *player) run(dt, direction float64) {
	if direction != 0 {
		p.facing = direction
	}
	most := float64(acceleration * dt)
	p.vx += min(max(float64(direction*runSpeed)-p.vx, -most), most)
	p.x.Move(min(max(stage.Euler(p.x.Now(), p.vx, dt), playerWidth/2), levelWidth-playerWidth/2))

	p.walked = math.Mod(stage.Euler(p.walked, math.Abs(p.vx), dt), stride*spriteFrames)
	if p.vx == 0 {
		p.walked = 0
	}
}

func (p *player) fall(dt float64) {
	floor := groundY
	for _, below := range platforms {
		if below.y >= p.y.Now() && below.holds(p.x.Now(), playerWidth/2) {
			floor = min(floor, below.y)
		}
	}
	p.vy = min(stage.Euler(p.vy, gravity, dt), maxFall)
	p.y.Move(min(stage.Euler(p.y.Now(), p.vy, dt), floor))

	p.footing = max(p.footing-dt, 0)
	if p.y.Now() == floor && p.vy >= 0 {
		p.vy, p.footing, p.airJump = 0, grace, true
	}
}

func (p *player) tumble(dt float64) {
	angle := 0.0
	if p.flipping {
		angle = stage.Euler(p.flip.Current, flipRate, dt)
	}
	if angle >= 2*math.Pi {
		angle, p.flipping = 0, false
	}
	p.flip.Set(angle)
}

func (p *player) hash(h *stage.Hasher) {
	h.Float(p.x.Now(), p.y.Now(), p.vx, p.vy, p.flip.Current, p.facing, p.walked, p.footing, p.wish)
	h.Int(p.presses, p.jumps)
	if p.airJump {
		h.Int(1)
	}
}
