package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

var errOtherJSON = errors.New("not a capture: the only JSON that is read is CapFrameX's, with Runs[].CaptureData.MsBetweenPresents")

var (
	recordingStart   = regexp.MustCompile(`(?i)^[^\n]{0,40}stepscope[\W_]{1,6}recording`)
	afterburnerTitle = regexp.MustCompile(`(?i)hardware\W+monitoring\W+log\W+v\d`)
	unmarkedUTF16    = regexp.MustCompile(`^\x00?[\n -~]\x00[\n -~]\x00`)
	jsonStart        = regexp.MustCompile(`^\s*(\{\s*("|\}|$)|\[\s*(\{|\]|[\d.]+\s*[,\]]))`)
	jsonRuns         = regexp.MustCompile(`(?is)^\s*\{.*?"runs"\s*:\s*\[`)
	settingsLine     = regexp.MustCompile(`^\s*[\w."-]+\s*=\s*\S`)
	settingsArray    = regexp.MustCompile(`^\s*[\w."-]+\s*=\s*\[`)
	summaryColumn    = regexp.MustCompile(`(avg|average|min)fps|min.max.avg`)
)

// refuseByHead names a file that its first bytes show to be something else.
func refuseByHead(head string) error {
	starts := func(prefix string) bool { return strings.HasPrefix(head, prefix) }
	switch {
	case head == "":
		return errEmpty
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return errors.New("this is a workbook or a zip archive, not text; save the capture from it as CSV")
	case starts("\x1f\x8b"), starts("\x28\xb5\x2f\xfd"), starts("\xfd7zXZ"), starts("7z\xbc\xaf"):
		return errors.New("this file is compressed; unpack it first")
	case recordingStart.MatchString(head):
		return errors.New("this is a Stepscope recording, not a capture; run it with stepsim replay")
	case afterburnerTitle.MatchString(head):
		return errors.New("this is MSI Afterburner's log of samples, taken at an interval, which miss most frames; " +
			"record every frame with PresentMon, CapFrameX, FrameView, OCAT or MangoHud")
	case unmarkedUTF16.MatchString(head):
		return errors.New("this looks like UTF-16 with no byte-order mark; save the file as UTF-8")
	case isBinary(strings.TrimRight(head, crashPadding)):
		return errors.New("this is a binary file, not a capture, which is CSV or JSON text")
	}
	return nil
}

// refuseOtherJSON looks for the runs in the first MiB, so that a large trace is
// not read whole. CapFrameX writes about a kilobyte before them.
func refuseOtherJSON(text *bufio.Reader) error {
	head, err := text.Peek(maxLineBytes)
	has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`"`)) }
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case jsonRuns.Match(head):
		return nil
	case has("traceEvents"), has("ph"):
		return errors.New("this is a trace, not a capture; open it in Perfetto, or read the run's --csv file instead")
	case has("verdict"), has("result"), has("total_ms"):
		return errors.New("this is a JSON result, not a capture: it has no frame times; write those with --csv")
	}
	return errOtherJSON
}

// isBinary lets a few control bytes pass.
func isBinary(head string) bool {
	controls := 0
	for _, r := range head {
		if r < ' ' && r != '\t' && r != '\n' {
			controls++
		}
	}
	return head == "" || controls > len(head)/16
}

// refuseByTitles explains a text in which no frame times were found.
func refuseByTitles(titles []sighting) error {
	if len(titles) == 0 {
		return errEmpty
	}
	if last := titles[len(titles)-1]; isFrameTimeKey(key(listValue(last.text))) {
		return fmt.Errorf("no frames below the header on line %d", last.line)
	}
	settings := 0
	for _, t := range titles {
		if summaryColumn.MatchString(key(t.text)) {
			return errors.New("this is a summary, not a capture: it has no frame times; use the log beside it that has a row for each frame")
		}
		if strings.Contains(t.text, `"Runs"`) {
			return fmt.Errorf("bad JSON: line %d, %s, comes before its opening brace; remove it", titles[0].line, quote(titles[0].text))
		}
		if settingsLine.MatchString(t.text) || isComment(t.text) {
			settings++
		}
	}
	if settings*2 >= len(titles) && !isCapFrameXTitle(titles[0]) && !strings.HasPrefix(key(titles[0].text), "sep=") {
		return errors.New("this looks like a settings file, not a capture; settings go to --config")
	}
	return fmt.Errorf("not a capture: line %d is %s, and no header names a frame time "+
		"(MsBetweenPresents, FrameTime or real_ms), nor is there one number a line", titles[0].line, quote(titles[0].text))
}
