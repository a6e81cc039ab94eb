package verify

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// The limits keep a run's samples within memory, and its report readable.
const (
	mostWatched       = 32
	longestPath       = 200
	mostRates         = 8
	slowest, fastest  = 10, 1000
	shortest, longest = time.Second, 5 * time.Minute
	farthestClick     = 16384

	// leastJudged is the fewest checkpoints after the first that can show a
	// difference, which takes two in a row.
	leastJudged = 3
)

// Flags are verify's flags, as they were typed.
type Flags struct {
	Watch, Press, Hold, Click                []string
	Rates, Duration, WarmUp, Tolerance, Wait string
	Seed                                     uint64
}

// Defaults returns the flags of a command that gives none, but for Rates, where
// "" stands for as many of [DefaultRates] as the engine can play.
func Defaults() Flags { return Flags{Duration: "5s", WarmUp: "0s", Tolerance: "1%", Wait: "30s"} }

// DefaultRates are a slow machine, two fast displays, and frames that vary.
const DefaultRates = "30,144,240,uneven"

// Request is flags that make sense, as far as can be told without the game.
type Request struct {
	rates      []play.Rate
	ratesNamed bool
	watch      []string
	holds      []hold
	last       int // checkpoint
	warmUp     int
	tolerance  float64
	wait       time.Duration
	seed       uint32
	notes      []string
}

// hold is a key or the mouse's button, held from one checkpoint to a later one.
type hold struct {
	flag     string // as typed
	key      string // "" for the mouse
	x, y     int
	from, to int
}

// Parse checks the flags.
func (f Flags) Parse() (*Request, error) {
	r := &Request{ratesNamed: f.Rates != "", seed: uint32(f.Seed ^ f.Seed>>32)}
	duration, err1 := parseTime(f.Duration, shortest, longest)
	warmUp, err2 := parseTime(f.WarmUp, 0, longest)
	wait, err3 := parseTime(f.Wait, time.Millisecond, 24*time.Hour)
	r.last, r.warmUp, r.wait = nearestCheckpoint(duration), nearestCheckpoint(warmUp), wait
	if err2 == nil && r.last-r.warmUp < leastJudged {
		err2 = fmt.Errorf("it leaves under 0.5 s of the run's %s to judge; give a longer --duration", phrase.Time(duration))
	}
	err := cmp.Or(
		flagError("duration", f.Duration, err1), flagError("warm-up", f.WarmUp, err2), flagError("wait", f.Wait, err3),
		flagError("rates", f.Rates, r.parseRates(cmp.Or(f.Rates, DefaultRates))),
		flagError("tolerance", f.Tolerance, r.parseTolerance(f.Tolerance)))
	for _, list := range []struct {
		name  string
		texts []string
		parse func(string) error
	}{{"watch", f.Watch, r.parseWatch}, {"press", f.Press, r.parsePress}, {"hold", f.Hold, r.parseHold}, {"click", f.Click, r.parseClick}} {
		for _, text := range list.texts {
			err = cmp.Or(err, flagError(list.name, text, list.parse(text)))
		}
	}
	return r, err
}

func flagError(flag, text string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--%s %s: %w", flag, phrase.Echo(text), err)
}

func parseTime(text string, least, most time.Duration) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%s is not a time with a unit; want one such as 1.5s or 500ms", phrase.Echo(text))
	} else if d < least || d > most {
		return 0, fmt.Errorf("out of range; want %s to %s", phrase.Time(least), phrase.Time(most))
	}
	return d, nil
}

func nearestCheckpoint(d time.Duration) int {
	return int(math.Round(d.Seconds() * play.CheckpointRate))
}

func (r *Request) parseRates(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		rate := play.Uneven
		if text = strings.TrimSpace(text); text != rate.String() {
			fps, err := strconv.Atoi(text)
			if err != nil || fps < slowest || fps > fastest {
				return fmt.Errorf("%s is not a rate; want whole frames a second from %d to %d, or uneven", phrase.Echo(text), slowest, fastest)
			}
			rate = play.Rate(fps)
		}
		if rate != play.Base && !slices.Contains(r.rates, rate) {
			r.rates = append(r.rates, rate)
		}
	}
	if len(r.rates) == 0 || len(r.rates) > mostRates {
		return fmt.Errorf("want 1 to %d rates besides 60, with which they are compared", mostRates)
	}
	slices.SortFunc(r.rates, compareRates)
	return nil
}

// compareRates puts the slowest first, and uneven last.
func compareRates(a, b play.Rate) int {
	return cmp.Compare(cmp.Or(a, math.MaxInt32), cmp.Or(b, math.MaxInt32))
}

func (r *Request) parseTolerance(text string) error {
	number, isPercent := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if !isPercent || err != nil || !(percent >= 0 && percent <= 100) {
		return errors.New("want a percentage from 0% to 100%, with its sign")
	}
	r.tolerance = percent / 100
	return nil
}

func (r *Request) parseWatch(path string) error {
	switch {
	case path == "" || len(path) > longestPath || phrase.Sanitize(path) != path || strings.TrimSpace(path) != path:
		return fmt.Errorf("want a path such as player.y, of 1 to %d printable characters", longestPath)
	case slices.Contains(r.watch, path):
	case len(r.watch) == mostWatched:
		return fmt.Errorf("too many values; want at most %d", mostWatched)
	default:
		r.watch = append(r.watch, path)
	}
	return nil
}

func (r *Request) parsePress(text string) error {
	key, at, _ := strings.Cut(text, "@")
	if key == "" || at == "" {
		return errors.New("want KEY@TIME, such as space@1s")
	}
	return r.add(hold{flag: "--press " + phrase.Echo(text), key: key}, at, "")
}

func (r *Request) parseHold(text string) error {
	key, span, _ := strings.Cut(text, "@")
	from, to, _ := strings.Cut(span, "-")
	if key == "" || from == "" || to == "" {
		return errors.New("want KEY@FROM-TO, such as right@0.5s-3s")
	}
	return r.add(hold{flag: "--hold " + phrase.Echo(text), key: key}, from, to)
}

func (r *Request) parseClick(text string) error {
	place, at, _ := strings.Cut(text, "@")
	left, top, _ := strings.Cut(place, ",")
	x, errX := strconv.Atoi(left)
	y, errY := strconv.Atoi(top)
	if errX != nil || errY != nil || at == "" || min(x, y) < 0 || max(x, y) > farthestClick {
		return fmt.Errorf("want X,Y@TIME, such as 400,300@1s, in whole pixels from 0 to %d", farthestClick)
	}
	return r.add(hold{flag: "--click " + phrase.Echo(text), x: x, y: y}, at, "")
}

// add moves a hold to the nearest checkpoints. With no end, it lasts until the next.
func (r *Request) add(h hold, fromText, toText string) error {
	from, err1 := parseTime(fromText, 0, math.MaxInt64)
	to, err2 := parseTime(cmp.Or(toText, fromText), 0, math.MaxInt64)
	if strings.HasPrefix(fromText, "-") {
		return errors.New("it is before the start; want a time of 0s or more")
	} else if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	h.from = nearestCheckpoint(from)
	h.to = max(nearestCheckpoint(to), h.from+1)
	switch {
	case toText != "" && to <= from:
		return errors.New("it ends before it begins; want FROM before TO")
	case h.to > r.last:
		return fmt.Errorf("it reaches past the end of the run, at %s; give a longer --duration", phrase.Time(play.CheckpointTime(r.last)))
	}
	for _, other := range r.holds {
		if strings.EqualFold(other.key, h.key) && other.from < h.to && h.from < other.to {
			return fmt.Errorf("it overlaps %s; input comes six times a second, and a press lasts a sixth", other.flag)
		}
	}
	if at := play.CheckpointTime(h.from); (at - from).Abs() >= 10*time.Millisecond {
		r.notes = append(r.notes, fmt.Sprintf("%s was given at %s, the nearest sixth of a second.", h.flag, phrase.Time(at)))
	}
	r.holds = append(r.holds, h)
	return nil
}

// plan checks what depends on the player, and drops a default rate that it cannot play.
func (r *Request) plan(traits play.Traits) (play.Plan, error) {
	p := play.Plan{Input: make([][]play.Input, r.last+1), WarmUp: r.warmUp, Watch: r.watch, Seed: r.seed}
	if i := slices.Index(r.rates, play.Uneven); traits.ConstantRate && i >= 0 {
		if r.ratesNamed {
			return p, errors.New("--rates: this engine plays only frames of one length, so it has no uneven run; want whole rates, such as 30,144,240")
		}
		r.rates = slices.Delete(r.rates, i, i+1)
		r.notes = append(r.notes, "There is no uneven run, since this engine plays only frames of one length.")
	}
	if traits.ConstantRate && r.warmUp > 0 {
		r.notes = append(r.notes, "The warm-up is not judged, but this engine plays it at each run's own rate, and not at 60 fps.")
	}
	for _, h := range r.holds {
		key, err := findKey(h.key, traits)
		if err != nil {
			return p, fmt.Errorf("%s: %w", h.flag, err)
		}
		// Releases come first, so that a key can be pressed again at once.
		p.Input[h.from] = append(p.Input[h.from], play.Input{Down: true, Key: key, X: h.x, Y: h.y})
		p.Input[h.to] = slices.Insert(p.Input[h.to], 0, play.Input{Key: key, X: h.x, Y: h.y})
	}
	return p, nil
}

func findKey(name string, traits play.Traits) (play.Key, error) {
	switch {
	case name == "" && traits.NoMouse:
		return play.Key{}, errors.New("a probe takes keys, and no clicks; use --press")
	case name == "" || slices.Contains(traits.Actions, name):
		return play.Key{Name: name}, nil
	}
	names := slices.Clone(traits.Actions)
	for _, key := range play.Keys() {
		if strings.EqualFold(name, key.Name) || strings.EqualFold(name, key.Love) || strings.EqualFold(name, key.DOMCode) {
			return key, nil
		}
		names = append(names, key.Name)
	}
	want := play.KeyNames()
	if len(traits.Actions) > 0 {
		want = "one of the game's actions (" + phrase.Sanitize(strings.Join(traits.Actions, ", ")) + ") or a key: " + want
	}
	return play.Key{}, fmt.Errorf("no key is called %s, and the nearest is %s; want %s", phrase.Echo(name), phrase.Echo(phrase.Nearest(name, names)), want)
}
