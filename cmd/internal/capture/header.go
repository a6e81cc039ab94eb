package capture

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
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
	separator byte
	keys      []string
	named     int  // columns, up to the last with a name
	unit      unit // of the frame time, if the format or the name gives it
}

// column is -1 for a column that is not there.
func (h *header) column(key string) int {
	if key == "" {
		return -1
	}
	return slices.Index(h.keys, key)
}

// parseHeader returns nil if the line is not a header.
func parseHeader(line []byte) (*header, error) {
	for _, separator := range []byte(separators) {
		if bytes.IndexByte(line, separator) < 0 {
			continue
		}
		cells, _ := split(nil, line, separator)
		h := &header{separator: separator, named: len(filled(cells)), unit: milliseconds}
		if h.named < 2 || isNumber(cells[1]) { // "frametime,16.7" is a note above the table
			continue
		}
		for _, cell := range cells {
			h.keys = append(h.keys, key(cell))
		}
		if h.matchTool() || h.matchOwnTable() {
			return h, h.checkUnique(cells)
		}
	}
	return nil, nil
}

func isNumber(text []byte) bool {
	_, ok := parseNumber(text)
	return ok
}

func (h *header) matchTool() bool {
	has := func(key string) bool { return key == "" || h.column(key) >= 0 }
	for _, s := range signatures {
		// Fraps has no other columns of times, so one shows that this is not Fraps.
		if s.format == formatFraps && slices.ContainsFunc(h.keys, isFrameTimeKey) {
			continue
		}
		if has(s.time) && has(s.plus) && has(s.with) {
			h.signature = s
			return true
		}
	}
	return false
}

// matchOwnTable recognises a list that a game wrote with other columns beside
// it, such as "frame,dt_ms".
func (h *header) matchOwnTable() bool {
	i := slices.IndexFunc(h.keys, isFrameTimeKey)
	if i < 0 || (i == 0 && h.named == 2 && unitNamed(h.keys[1]) != noUnit) { // "Frame time, ms" is one column
		return false
	}
	h.signature = signature{format: formatList, time: h.keys[i]}
	h.unit, _ = frameTimeKey(h.time)
	return true
}

// frameTimeKey recognises the names that people give a column of frame times.
func frameTimeKey(key string) (u unit, ok bool) {
	for _, stem := range []string{"frametime", "frametimes", "frameduration", "deltatime", "delta", "dt"} {
		if key == stem || key == "frametimes" { // a plural, not seconds
			return noUnit, true
		}
		if suffix, ok := strings.CutPrefix(key, stem); ok && unitNamed(suffix) != noUnit {
			return unitNamed(suffix), true
		}
	}
	return milliseconds, key == "framems" || key == "ms"
}

func isFrameTimeKey(key string) bool {
	_, ok := frameTimeKey(key)
	return ok
}

func (h *header) checkUnique(names [][]byte) error {
	first := h.column(h.time)
	for i := first + 1; i < len(h.keys); i++ {
		if h.keys[i] == h.time || (h.format == formatList && isFrameTimeKey(h.keys[i])) {
			return fmt.Errorf("the header is ambiguous: column %d, %s, and column %d, %s, could each be the frame time; remove one",
				first+1, quote(names[first]), i+1, quote(names[i]))
		}
	}
	return nil
}

// maxTitleLines bounds the search for a header, so that a refusal is quick.
const maxTitleLines = 200

// readText passes over the titles, then reads a table or a list.
func readText(in *lines, c *collector) error {
	var titles []title
	for len(titles) < maxTitleLines && in.next() {
		if startsList(in.text) {
			return readList(in, titles, c)
		}
		h, err := parseHeader(bytes.TrimPrefix(in.text, []byte("# ")))
		if err != nil {
			return in.errorf("%w", err)
		}
		if h != nil {
			if h.format == formatPresentMon && slices.ContainsFunc(titles, title.isCapFrameX) {
				h.format = formatCapFrameX
			}
			return readTable(in, h, c)
		}
		titles = append(titles, title{in.number, bytes.Clone(clip(in.text, headBytes))})
	}
	if in.err != nil {
		return in.err
	}
	return refuseByTitles(titles)
}

// A title is a line above the data that is not a table's header.
type title struct {
	line int
	text []byte
}

func (t title) isCapFrameX() bool {
	return bytes.HasPrefix(bytes.TrimLeft(t.text, `"`), []byte("//")) && bytes.ContainsRune(t.text, '=')
}
