package capture

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The values of Capture.Format.
const (
	formatPresentMon    = "PresentMon"
	formatOCAT          = "OCAT"
	formatFrameView     = "FrameView"
	formatCapFrameX     = "CapFrameX CSV"
	formatCapFrameXJSON = "CapFrameX JSON"
	formatMangoHud      = "MangoHud"
	formatFraps         = "Fraps"
	formatUnreal        = "Unreal CSV profiler"
	formatStepscope     = "Stepscope"
	formatList          = "plain list"
)

// timesPresents reports whether a format comes from PresentMon, or a tool built on it.
func timesPresents(format string) bool {
	return slices.Contains([]string{formatPresentMon, formatOCAT, formatFrameView, formatCapFrameX, formatCapFrameXJSON}, format)
}

// A signature is the columns, by key, that give a format away.
type signature struct {
	format string
	time   string // holds the frame time
	plus   string // is added to it, if any
	with   string // must be there too, if any
}

// signatures are tried in order.
var signatures = []signature{
	{format: formatStepscope, time: "realms"},
	{format: formatOCAT, time: "msbetweenpresents", with: "motherboard"},
	{format: formatFrameView, time: "msbetweenpresents", with: "resolution"},
	{format: formatCapFrameX, time: "msbetweenpresents", with: "gpuusage"},
	{format: formatPresentMon, time: "msbetweenpresents"},
	{format: formatUnreal, time: "frametime", with: "events"},
	{format: formatUnreal, time: "frametime", with: "gamethreadtime"},
	{format: formatMangoHud, time: "frametime", with: "fps"},
	{format: formatPresentMon, time: "frametime", with: "processid"},
	{format: formatPresentMon, time: "frametime", with: "cpubusy"},
	{format: formatPresentMon, time: "cpubusy", plus: "cpuwait"},
	{format: formatPresentMon, time: "mscpubusy", plus: "mscpuwait"},
	{format: formatFraps, time: "timems", with: "frame"},
}

// A header is a row of column names that includes a frame time.
type header struct {
	signature
	separator   byte // or 0 in a list
	names, keys []string
	named       int           // columns, up to the last with a name
	unit        time.Duration // of the frame time, if the format or the name gives it
}

// column is -1 for a column that is not there.
func (h *header) column(key string) int {
	if key == "" {
		return -1
	}
	return slices.Index(h.keys, key)
}

// parseHeader returns nil if the line is not a header.
func parseHeader(line string) (*header, error) {
	for _, separator := range []byte(separators) {
		if strings.IndexByte(line, separator) < 0 {
			continue
		}
		names, _ := newSplitter(separator)(line)
		h := &header{separator: separator, names: names, named: filled(names), unit: time.Millisecond}
		if h.named < 2 || isNumber(cell(names, 1)) { // "frametime,16.7" is a note above the table
			continue
		}
		for _, name := range names {
			h.keys = append(h.keys, key(name))
		}
		if h.match() {
			return h, h.checkUnique()
		}
	}
	return nil, nil
}

// match finds the tool that wrote the header, or else takes it for a list that
// a game wrote with other columns beside it, such as "frame,dt_ms".
func (h *header) match() bool {
	has := func(key string) bool { return key == "" || h.column(key) >= 0 }
	own := slices.IndexFunc(h.keys, isFrameTimeKey)
	for _, h.signature = range signatures {
		// Fraps has no other columns of times, so one shows that this is not Fraps.
		if has(h.time) && has(h.plus) && has(h.with) && (h.format != formatFraps || own < 0) {
			return true
		}
	}
	if own < 0 || (own == 0 && h.named == 2 && unitNamed(h.keys[1]) != 0) { // "Frame time, ms" is one column
		return false
	}
	h.signature = signature{format: formatList, time: h.keys[own]}
	h.unit, _ = frameTimeKey(h.time)
	return true
}

func (h *header) checkUnique() error {
	first := h.column(h.time)
	for i := first + 1; i < len(h.keys); i++ {
		if h.keys[i] == h.time || (h.format == formatList && isFrameTimeKey(h.keys[i])) {
			return fmt.Errorf("the header is ambiguous: column %d, %s, and column %d, %s, could each be the frame time; remove one",
				first+1, quote(cell(h.names, first)), i+1, quote(cell(h.names, i)))
		}
	}
	return nil
}

// frameTimeKey recognises the names that people give a column of frame times.
func frameTimeKey(key string) (unit time.Duration, ok bool) {
	if key == "framems" || key == "ms" {
		return time.Millisecond, true
	}
	return unitAfter(key, "frametimes", "frametime", "frameduration", "deltatime", "delta", "dt")
}

func isFrameTimeKey(key string) bool {
	_, ok := frameTimeKey(key)
	return ok
}

// timestampKey recognises the names of a column that says when each frame happened.
func timestampKey(key string) (unit time.Duration, ok bool) {
	return unitAfter(key, "timestamps", "timestamp", "time", "t", "elapsed", "elapsedtime", "cpustarttime")
}

// unitAfter matches a key that is a stem, with or without a unit. A plural must
// come before its singular, or its s would be seconds.
func unitAfter(key string, stems ...string) (unit time.Duration, ok bool) {
	for _, stem := range stems {
		rest, ok := strings.CutPrefix(key, stem)
		if unit = unitNamed(strings.TrimPrefix(rest, "in")); ok && (rest == "" || unit != 0) {
			return unit, true
		}
	}
	return 0, false
}
