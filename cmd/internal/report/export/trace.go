package export

import (
	"bufio"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	traceHead = `{"displayTimeUnit":"ms","otherData":{"format":"stepscope-trace","version":1},"traceEvents":[
{"name":"process_name","ph":"M","pid":1,"tid":1,"args":{"name":"Stepscope"}},
{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{"name":"Loop"}}`
	traceTail = "\n]}\n"

	// mostStepSpans in a frame are drawn one by one. More become a single span.
	mostStepSpans = 64
)

// trace keeps its times in whole microseconds: a reader that rounds fractions
// could find spans that overlap, and would then drop them.
type trace struct {
	out    *bufio.Writer
	events []byte
	latest int64 // when the latest frame ended
}

// NewTrace returns a writer of Chrome's JSON trace format, which Perfetto opens.
func NewTrace(w io.Writer) FrameWriter {
	t := &trace{out: bufio.NewWriter(w), events: make([]byte, 0, 16<<10)}
	_, _ = t.out.WriteString(traceHead) // the buffer keeps an error for the next call
	return t
}

var guards = history.Guards()

func (t *trace) Write(r history.Record) error {
	start, end := (r.Time - r.Real).Microseconds(), r.Time.Microseconds()
	t.latest = end
	t.span("frame", start, end)
	t.count("frame", r.Number).ms("real_ms", r.Real).count("steps", int64(r.Steps)).ms("dropped_ms", r.Dropped.Total())
	if adjusted := r.Adjusted.Total(); adjusted != 0 {
		t.ms("adjusted_ms", adjusted)
	}
	t.end()
	t.steps(&r, start, end)

	t.event("accumulator", `"C"`, start).args().ms("ms", r.Accumulator).end()
	t.event("alpha", `"C"`, start).args().number("value", r.Alpha).end()

	for _, g := range guards {
		if g.Bounds != history.Steps { // the cap may act and drop nothing
			t.dropped(g.Name, start, g.Dropped(r.Dropped))
		}
	}
	t.dropped("cut short", start, r.Dropped.CutShort)
	t.dropped("dropped", start, r.Dropped.Other)
	if r.Capped || r.Dropped.MaxSteps > 0 {
		t.instant("step cap", start).count("backlog", int64(r.Backlog)).ms("dropped_ms", r.Dropped.MaxSteps).end()
	}
	if r.Edited {
		t.instant("edit", start).ms("step_ms", r.Config.Step).end()
	}
	if r.Stall > 0 {
		t.instant("stall", end).ms("stall_ms", r.Stall).end()
	}
	return t.send()
}

func (t *trace) Mark(text string) {
	name, _ := json.Marshal(text) // any string can be encoded
	t.text(",\n{\"name\":").text(string(name)).text(`,"cat":"mark","ph":"i","s":"g","pid":1,"tid":1,`).count("ts", t.latest)
	t.text(`"args":{}}`)
	_ = t.send() // the buffer keeps an error for the next call
}

// Watch leaves out NaN, which JSON lacks. The key keeps a value that is called
// "alpha" apart from the loop's.
func (t *trace) Watch(name string, value float64) {
	if math.IsNaN(value) {
		return
	}
	quoted, _ := json.Marshal(name)
	t.text(",\n{\"name\":").text(string(quoted)).text(`,"cat":"watch","ph":"C","pid":1,"tid":1,`).count("ts", t.latest)
	t.args().text(`"watched":`)
	t.events = append(strconv.AppendFloat(t.events, value, 'g', -1, 64), "}}"...)
	_ = t.send()
}

func (*trace) Language(string) {}

func (t *trace) send() error {
	_, err := t.out.Write(t.events)
	t.events = t.events[:0]
	return err
}

// steps draws each step as long as it cost, but so that it shows and all fit.
func (t *trace) steps(r *history.Record, start, end int64) {
	steps := int64(r.Steps)
	length := min(max(r.StepCost.Microseconds(), steps), end-start)
	if steps > mostStepSpans {
		t.span("steps", start, start+length).count("steps", steps).ms("step_ms", r.Step).ms("cost_ms", r.StepCost).end()
		return
	}
	for i := range steps {
		t.span("step", start+length*i/steps, start+length*(i+1)/steps)
		t.ms("step_ms", r.Step).ms("cost_ms", r.StepCost/time.Duration(steps)).end()
	}
}

func (t *trace) dropped(guard string, at int64, d time.Duration) {
	if d > 0 {
		t.instant(guard, at).ms("dropped_ms", d).end()
	}
}

func (t *trace) span(name string, start, end int64) *trace {
	return t.event(name, `"X"`, start).count("dur", end-start).args()
}

func (t *trace) instant(name string, at int64) *trace { return t.event(name, `"i","s":"t"`, at).args() }

func (t *trace) event(name, phase string, at int64) *trace {
	return t.text(",\n{\"name\":\"").text(name).text(`","ph":`).text(phase).text(`,"pid":1,"tid":1,`).count("ts", at)
}

func (t *trace) args() *trace { return t.text(`"args":{`) }

func (t *trace) count(key string, n int64) *trace {
	t.text(`"`).text(key).text(`":`)
	t.events = append(strconv.AppendInt(t.events, n, 10), ',')
	return t
}

func (t *trace) number(key string, n float64) *trace {
	t.text(`"`).text(key).text(`":`)
	t.events = append(strconv.AppendFloat(t.events, n, 'f', -1, 64), ',')
	return t
}

func (t *trace) ms(key string, d time.Duration) *trace { return t.number(key, rig.Ms(d)) }

// end closes the arguments and the event, in place of the last comma.
func (t *trace) end() { t.events = append(t.events[:len(t.events)-1], "}}"...) }

func (t *trace) text(s string) *trace {
	t.events = append(t.events, s...)
	return t
}

func (t *trace) Flush() error { return t.out.Flush() }

func (t *trace) Close() error {
	_, _ = t.out.WriteString(traceTail) // Flush reports an error
	return t.out.Flush()
}
