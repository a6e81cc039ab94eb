package play

import (
	"math/rand/v2"
	"strconv"
	"time"
)

// Rate is a run's frames per second, or Uneven.
type Rate int

const (
	// Uneven has seeded frames of 4 to 50 ms.
	Uneven Rate = 0
	// Base is the rate that the others are compared with.
	Base Rate = 60

	// CheckpointRate is how many checkpoints there are in a second. It divides
	// the usual frame rates, whose frames can therefore all be of one length.
	CheckpointRate = 6

	// offset keeps checkpoints off the edge of a step at any usual tick rate. On
	// the edge, rounding puts a correct game one step out.
	offset = 4100 * time.Microsecond

	shortestUneven, longestUneven = 4 * time.Millisecond, 50 * time.Millisecond
)

func (r Rate) String() string {
	if r == Uneven {
		return "uneven"
	}
	return strconv.Itoa(int(r))
}

// Script is one run of a game. A shim may be given it as JSON.
type Script struct {
	Rate Rate `json:"rate"`
	// Frames holds the time at which each frame ends, in nanoseconds. Frame 0 ends
	// at 0: it is a frame of no length, or for a constant rate the game as loaded.
	Frames       []time.Duration `json:"frames"`
	ConstantRate bool            `json:"-"`
	// Checkpoints are a sixth of a second apart, from 0 to the last frame.
	Checkpoints []Checkpoint `json:"checkpoints"`
	// WarmUp is the first checkpoint that is judged.
	WarmUp int      `json:"warm_up"`
	Watch  []string `json:"watch"`
	Seed   uint32   `json:"seed"`
	// Survey asks for candidates at each checkpoint, which may be slow.
	Survey bool `json:"survey"`
}

// Checkpoint is a moment at which every run has just ended a frame.
type Checkpoint struct {
	Frame int `json:"frame"`
	// Input is given in order, right after the checkpoint's values are taken.
	Input []Input `json:"input"`
}

// Input is a key or the left mouse button, going down or up.
type Input struct {
	Down bool `json:"down"`
	Key  Key  `json:"key"` // with no Name for the mouse
	X    int  `json:"x"`   // of the mouse, in the window
	Y    int  `json:"y"`
}

// Plan is what all of a game's runs have in common.
type Plan struct {
	Input  [][]Input // for each checkpoint, so it also gives the length of a run
	WarmUp int
	Watch  []string
	Seed   uint32
}

// CheckpointTime returns the time of checkpoint k, to within the offset.
func CheckpointTime(k int) time.Duration { return time.Duration(k) * time.Second / CheckpointRate }

// Script returns the run of a plan at one rate.
func (p Plan) Script(rate Rate, traits Traits) *Script {
	s := &Script{Rate: rate, Frames: []time.Duration{0}, ConstantRate: traits.ConstantRate, WarmUp: p.WarmUp, Watch: append([]string{}, p.Watch...), Seed: p.Seed}
	random := rand.New(rand.NewPCG(uint64(p.Seed), 0))
	for k, input := range p.Input {
		switch {
		case traits.ConstantRate:
			for len(s.Frames) <= framesBy(k, rate) {
				s.Frames = append(s.Frames, time.Duration(len(s.Frames))*time.Second/time.Duration(rate))
			}
		case k <= p.WarmUp:
			if k > 0 {
				s.addEven(int(Base)/CheckpointRate, CheckpointTime(k))
			}
			// After the warm-up, for a loop that a key starts has its origin there.
			if k == p.WarmUp {
				s.addEven(1, CheckpointTime(k)+offset)
			}
		case rate == Uneven:
			s.addUneven(random, CheckpointTime(k)+offset)
		default:
			s.addEven(framesBy(k, rate)-framesBy(k-1, rate), CheckpointTime(k)+offset)
		}
		s.Checkpoints = append(s.Checkpoints, Checkpoint{len(s.Frames) - 1, append([]Input{}, input...)})
	}
	return s
}

// framesBy returns how many frames it takes to reach checkpoint k.
func framesBy(k int, rate Rate) int { return (k*int(rate) + CheckpointRate - 1) / CheckpointRate }

func (s *Script) addEven(frames int, end time.Duration) {
	start := s.Length()
	for i := range frames {
		s.Frames = append(s.Frames, start+(end-start)*time.Duration(i+1)/time.Duration(frames))
	}
}

func (s *Script) addUneven(random *rand.Rand, end time.Duration) {
	for left := end - s.Length(); left > longestUneven; left = end - s.Length() {
		longest := min(longestUneven, left-shortestUneven)
		s.Frames = append(s.Frames, s.Length()+shortestUneven+time.Duration(random.Int64N(int64(longest-shortestUneven))))
	}
	s.Frames = append(s.Frames, end)
}

// Length returns the time at which the last frame ends.
func (s *Script) Length() time.Duration { return s.Frames[len(s.Frames)-1] }

// Delta returns the length of a frame.
func (s *Script) Delta(frame int) time.Duration { return s.Frames[frame] - s.Frames[max(frame-1, 0)] }
