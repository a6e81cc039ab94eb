package capture

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// The files that are most often mistaken for a capture.
var (
	errRecording = errors.New("this is a Stepscope recording, not a capture; run it with stepsim replay")
	errTrace     = errors.New("this is a trace, not a capture; open it in Perfetto, or read the run's --csv file instead")
	errResult    = errors.New("this is a JSON result, not a capture: it has no frame times; write those with --csv")
	errSettings  = errors.New("this looks like a settings file, not a capture; settings go to --config")
	errSummary   = errors.New("this is a summary, not a capture: it has no frame times; use the log beside it that has a row for each frame")
	errOtherJSON = errors.New("not a capture: the only JSON that is read is CapFrameX's, with Runs[].CaptureData.MsBetweenPresents")
)

var (
	recordingStart = regexp.MustCompile(`(?i)^[^\n]{0,40}stepscope[\W_]{1,6}recording`)
	jsonObject     = regexp.MustCompile(`^\s*\{\s*("|\}|$)`)
	jsonArray      = regexp.MustCompile(`^\s*\[\s*(\{|\]|[\d.]+\s*[,\]])`)
	settingsLine   = regexp.MustCompile(`^\s*[\w."-]+\s*=\s*\S`)
	settingsArray  = regexp.MustCompile(`^\s*[\w."-]+\s*=\s*\[`)
	summaryColumn  = regexp.MustCompile(`(avg|average|min)fps|min.max.avg`)
)

func isJSONObject(head []byte) bool { return jsonObject.Match(head) }

// refuseByHead names a file that its first bytes show to be something else.
func refuseByHead(head []byte) error {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case len(head) == 0:
		return errEmpty
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return errors.New("this is a workbook or a zip archive, not text; save the capture from it as CSV")
	case starts("\x1f\x8b"), starts("\x28\xb5\x2f\xfd"), starts("\xfd7zXZ"), starts("7z\xbc\xaf"):
		return errors.New("this file is compressed; unpack it first")
	case recordingStart.Match(head):
		return errRecording
	case isBinary(head):
		return errors.New("this is a binary file, not a capture, which is CSV or JSON text")
	case !jsonArray.Match(head):
		return nil
	case bytes.Contains(head, []byte(`"ph"`)):
		return errTrace
	case bytes.Contains(head, []byte(`"verdict"`)):
		return errResult
	}
	return errOtherJSON
}

// isBinary lets a few control bytes pass, and the zeros that a crash leaves.
func isBinary(head []byte) bool {
	head = bytes.TrimRight(head, "\x00\x1a")
	controls := 0
	for _, b := range head {
		if b < ' ' && b != '\t' && b != '\n' {
			controls++
		}
	}
	return len(head) == 0 || controls > len(head)/16
}

// refuseByTitles explains a text in which no frame times were found.
func refuseByTitles(titles []title) error {
	if len(titles) == 0 {
		return errEmpty
	}
	if last := titles[len(titles)-1]; isFrameTimeKey(key(listValue(last.text))) {
		return fmt.Errorf("no frames below the header on line %d", last.line)
	}
	settings := 0
	for _, t := range titles {
		if summaryColumn.MatchString(key(t.text)) {
			return errSummary
		}
		if settingsLine.Match(t.text) || isComment(t.text) {
			settings++
		}
	}
	if settings*2 >= len(titles) && !titles[0].isCapFrameX() && !strings.HasPrefix(key(titles[0].text), "sep=") {
		return errSettings
	}
	return fmt.Errorf("not a capture: line %d is %s, and no header names a frame time "+
		"(MsBetweenPresents, FrameTime or real_ms), nor is there one number a line", titles[0].line, quote(titles[0].text))
}
