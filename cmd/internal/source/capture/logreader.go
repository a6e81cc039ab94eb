package capture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/ledger"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	colReal = iota
	colFrame
	colSteps
	colAccumulator
	colAlpha
	colDropped
	colStep
	colBacklog
	colCapped
	colAdjusted
	colMaxFrame
	colMaxAccum
	colMaxSteps
	colStepCost
	colStall
	colEdited
	colAnimationError
	logColumns
)

// A logRow holds nanoseconds, counts, flags as 0 or 1, and alpha in millionths.
type logRow [logColumns]int64

const alphaScale = 1e6

func (r *logRow) time(column int) time.Duration { return time.Duration(r[column]) }

func (r *logRow) paused() bool {
	return r[colReal] > 0 && r[colSteps] == 0 && r[colAdjusted] == r[colReal]
}

// A cellKind is what a column of a log may hold.
type cellKind struct {
	least, most int64
	whole       bool
	want        string
}

// mostTime leaves room for a row's books to be added up.
const mostTime = 1 << 60

var (
	countCell  = cellKind{0, mostTime, true, "a whole number, 0 or more"}
	flagCell   = cellKind{0, 1, true, "0 or 1"}
	timeCell   = cellKind{0, mostTime, false, "milliseconds, 0 or more"}
	signedCell = cellKind{-mostTime, mostTime, false, "milliseconds"}
	costCell   = cellKind{0, int64(MaxFrameTime), false, "milliseconds, from 0 to a week"}
	alphaCell  = cellKind{-mostTime, mostTime, false, "a fraction, such as 0.25"}
)

var logTable = [logColumns]struct {
	name string
	cellKind
}{
	colReal:           {"real_ms", costCell},
	colFrame:          {"frame", countCell},
	colSteps:          {"steps", countCell},
	colAccumulator:    {"accumulator_ms", signedCell}, // a loop may step ahead of time
	colAlpha:          {"alpha", alphaCell},
	colDropped:        {"dropped_ms", timeCell},
	colStep:           {"step_ms", costCell},
	colBacklog:        {"backlog", countCell},
	colCapped:         {"capped", flagCell},
	colAdjusted:       {"adjusted_ms", signedCell},
	colMaxFrame:       {"max_frame_ms", timeCell},
	colMaxAccum:       {"max_accum_ms", timeCell},
	colMaxSteps:       {"max_steps", countCell},
	colStepCost:       {"step_cost_ms", costCell},
	colStall:          {"stall_ms", timeCell},
	colEdited:         {"edited", flagCell},
	colAnimationError: {"animation_error_ms", signedCell},
}

// A logReader builds a Log from the rows that give frames. A fault costs the
// file its log, but not its frame times.
type logReader struct {
	log     Log
	columns [logColumns]int // in the file, or -1
	layout  []int           // the other way round; see [layOut]
	packer  packer
	last    logRow
	mark    byte // the decimal mark, once one is seen
	err     error

	markColumn, languageColumn int
	time                       time.Duration
	stepped                    bool // some row has a step's length

	simulated float64
	variable  int  // rows that could be of a variable timestep
	varies    bool // the step changed in one, and not by an edit
}

// newLogReader returns nil if the table has no steps.
func newLogReader(h *header) *logReader {
	r := logReader{markColumn: h.column("mark"), languageColumn: h.column("language")}
	for i, c := range logTable {
		r.columns[i] = h.column(key(c.name))
		r.log.has[i] = r.columns[i] >= 0
	}
	if !r.log.has[colSteps] {
		return nil
	}
	r.layout = layOut(&r.columns)
	for _, needed := range []int{colAccumulator, colDropped} {
		if !r.log.has[needed] {
			r.err = fmt.Errorf("it has steps but no %s column, which a log needs", logTable[needed].name)
		}
	}
	return &r
}

// read takes a row. If it has no line end, its last cell may be incomplete.
func (r *logReader) read(real time.Duration, cells []string, ended bool, line int) {
	if r.err != nil {
		return
	}
	if err := r.readRow(real, cells, ended); err != nil {
		r.log, r.packer, r.err = Log{}, packer{}, atLine(line, err)
	}
}

func (r *logReader) readRow(real time.Duration, cells []string, ended bool) error {
	row := logRow{colReal: int64(real)}
	for i := colReal + 1; i < logColumns; i++ {
		if !r.log.has[i] {
			continue
		}
		var ok bool
		text := cell(cells, r.columns[i])
		if row[i], ok = r.value(text, logTable[i].cellKind); ok {
			continue
		}
		if ended || r.columns[i] != len(cells)-1 {
			return fmt.Errorf("%s is %s; want %s", logTable[i].name, quote(text), logTable[i].want)
		}
		row[i] = r.last[i]
	}
	err := r.take(&row)
	if err == nil {
		r.readText(cells)
	}
	return err
}

// take adds a row, or says why not and changes nothing.
func (r *logReader) take(row *logRow) error {
	if number := row[colFrame]; number > 1 && number <= r.last[colFrame] {
		return fmt.Errorf("frame %d follows frame %d; sort the rows by frame", number, r.last[colFrame])
	}
	if !r.log.has[colStep] {
		if err := r.deriveStep(row); err != nil {
			return err
		}
	}
	if row[colSteps] > 0 && row[colStep] <= 0 {
		return errors.New("steps ran, but step_ms is 0; want the length of a step")
	}
	simulated := r.simulated + float64(row[colSteps])*float64(row[colStep])
	if simulated > mostTime {
		return fmt.Errorf("steps is %d, which brings the simulated time to over the limit of 36 years", row[colSteps])
	}
	r.simulated = simulated
	r.add(row)
	return nil
}

func (r *logReader) readText(cells []string) {
	const longestMark = 120 // characters, as from a probe
	if mark := cell(cells, r.markColumn); mark != "" {
		mark = strings.TrimPrefix(mark, "'") // which kept it from being a formula
		r.log.marks = append(r.log.marks, history.Mark{Time: r.time, Text: phrase.Printable(mark, longestMark)})
	}
	if language := cell(cells, r.languageColumn); language != "" && r.log.language == "" {
		r.log.language = phrase.Printable(language, longestMark)
	}
}

func (r *logReader) value(text string, kind cellKind) (value int64, ok bool) {
	n, ok := parseNumber(text)
	if !ok {
		if kind == flagCell && isOneOf(text, "true") {
			return 1, true
		}
		return 0, kind == flagCell && isOneOf(text, "false")
	}
	if r.mark = cmp.Or(r.mark, n.mark); n.mark != 0 && n.mark != r.mark {
		if !n.doubtful {
			return 0, false
		}
		n.value *= 1000 // the mark parts thousands
	}
	value = int64(n.duration(time.Millisecond)) // millionths
	if kind.whole {
		value = int64(math.Round(min(max(n.value, -1), 2*mostTime)))
		ok = n.unit == 0 && math.Abs(n.value-float64(value)) < 1e-6
	}
	return value, ok && kind.least <= value && value <= kind.most
}

// deriveStep finds the step in the row's books, and checks it against alpha.
func (r *logReader) deriveStep(row *logRow) error {
	row[colStep] = r.last[colStep]
	if row[colSteps] == 0 {
		return nil
	}
	simulated := row[colReal] - row[colDropped] - row[colAdjusted] - (row[colAccumulator] - r.last[colAccumulator])
	if step := simulated / row[colSteps]; time.Duration(step-row[colStep]).Abs() > ledger.Rounding {
		row[colStep] = step
	}
	step, alpha := float64(row[colStep]), float64(row[colAlpha])/alphaScale
	if step <= 0 || (alpha > 0 && alpha < 1 && math.Abs(float64(row[colAccumulator])/step-alpha) > 0.02) {
		return errors.New("there is no step_ms column, and the other columns do not agree on a step")
	}
	return nil
}

func (r *logReader) add(row *logRow) {
	l := &r.log
	config := loop.Config{
		Step: row.time(colStep), MaxFrame: row.time(colMaxFrame), MaxAccum: row.time(colMaxAccum), MaxSteps: int(row[colMaxSteps]),
	}
	if l.rows == 0 {
		l.spans = []span{{config: config}}
	}
	s := &l.spans[len(l.spans)-1]
	s.config.Step = cmp.Or(s.config.Step, config.Step) // a derived step is known only once one has run

	// An engine that does not interpolate also gives such rows, but keeps its step.
	variable := row[colSteps] == 1 && row[colAlpha] == alphaScale && row[colBacklog] == 0 &&
		row[colAccumulator] == r.last[colAccumulator] && row[colEdited] == 0
	if variable {
		r.variable++
		r.varies = r.varies || config.Step != s.config.Step
	}
	if variable || config.Step == 0 {
		config.Step = s.config.Step
	}
	if config != s.config || (row[colEdited] != 0 && s.rows > 0) {
		l.spans = append(l.spans, span{config: config, first: l.rows})
	}
	l.spans[len(l.spans)-1].see(row, &r.last)

	r.packer.add(row)
	l.rows++
	l.stepCosts = l.stepCosts || (row[colSteps] > 0 && row[colStepCost] > 0)
	r.last, r.time, r.stepped = *row, r.time+row.time(colReal), r.stepped || row[colStep] > 0
}

func (r *logReader) finish() (*Log, error) {
	if r.err != nil {
		return nil, r.err
	}
	l := &r.log
	if l.has[colStep] && !r.stepped {
		return nil, errors.New("no frame has a step, as when a probe cannot see the game's steps")
	}
	r.packer.flush()
	l.blocks = r.packer.blocks
	variable := r.varies && 2*r.variable > l.rows
	config := loop.Default()
	for i := range l.spans {
		s := &l.spans[i]
		if variable || s.config.Step == 0 {
			s.config.Step = loop.Default().Step
		}
		s.config.Step = min(max(s.config.Step, loop.ShortestStep), loop.LongestStep)
		s.complete(config)
		config = s.config
	}
	return l, nil
}
