package capture

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

var refusals = []struct{ text, cause string }{
	{"", "empty"},
	{byteOrderMark + "\n ,,\n", "empty"},
	{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "binary"},
	{"\x00\x00\x00\x00", "binary"},
	{"1\x006\x00\n\x00", "UTF-16 with no byte-order mark; save the file as UTF-8"},
	{"\x001\x006\x00\n", "UTF-16 with no byte-order mark"},
	{"Frame time (\xb5s)\n16667\n", "not UTF-8"},
	{`{"Runs":[{"CaptureData":{"MsBetweenPresents":["16,7"]}}]}`, "ambiguous"},
	{"// mine\n" + capFrameXSample, `bad JSON: line 1, "// mine", comes before`},
	{`{"Runs":[5]}`, "only JSON that is read"},
	{"{\"Runs\":[\n{},\n]}", "line 3: bad JSON"},
	{"PK\x03\x04", "workbook"},
	{"\x1f\x8b\x08", "compressed"},
	{"Dear diary,\ntoday it stuttered.\n", `not a capture: line 1 is "Dear diary,"`},
	{"name,age\nAda,36\n", "no header names a frame time"},
	{"0.1% Min FPS,1% Min FPS,Average FPS,Average Frame Time\n30.1,45.2,60.0,16.7\n", "summary"},
	{"TimeStamp,Application,GPU,Resolution,Avg FPS,Min FPS\n0,game.exe,Some GPU,WINDOWED,60,30\n", "summary"},
	{"Frames, Time (ms), Min, Max, Avg\n600, 10000, 50, 62, 60.000\n", "summary"},
	{"FPS\n60\n59\n", "frame rates"},
	{"frames per second\n60\n59\n", "frame rates"},
	{"[clock]\nhz = 60\n", "settings"},
	{"frames = [\n  17,\n  17,\n]\n", "settings"},
	{`{"format":"stepscope-recording","version":1}` + "\n16\n", "recording"},
	{`{"displayTimeUnit":"ms","traceEvents":[{"ph":"X"}]}`, "trace"},
	{`[{"name":"frame","ph":"X"}]`, "trace"},
	{`{"frames":600,"real_ms":10000,"verdict":"keeping-up"}`, "JSON result"},
	{"[\n{\"preset\":\"default\",\"verdict\":\"spiral\"}]", "JSON result"},
	{`{"a":1}`, "only JSON that is read"},
	{"[\n16,\n17\n]", "only JSON that is read"},
	{`{"Runs":[]}`, "no frames"},
	{`{"Runs":[{"CaptureData":{"MsBetweenPresents":[16 17]}}]}`, `line 1: bad JSON: invalid character '1'`},
	{`{"Runs":[{"CaptureData":{"MsBetweenPresents":[16]}}]}{}`, "after top-level value"},
	{`{"Runs":[{"CaptureData":{"MsBetweenPresents":[16],"MsBetweenPresents":[17]}}]}`, "twice"},
	{"{\"Runs\":[{\"CaptureData\":\n{\"MsBetweenPresents\":[-16]}}]}", `line 2: frame time "-16" is negative`},
	{`{"Runs":` + strings.Repeat("[", 20_000), "exceeded max depth"},
	{"Application,MsBetweenPresents\n", "no frames in this PresentMon file"},
	{"Application,MsBetweenPresents\na,NA\n", "skipped 1 row with no frame time"},
	{"Application,MsBetweenPresents\na,16\na,~250\n", `line 3: frame time "~250" is not a number`},
	{"Application,MsBetweenPresents\na,16.5\na,1,004.5\n", "line 3: the row is ambiguous"},
	{"Application,MsBetweenPresents\n,s\na,0.016\n", "line 2: the unit is ambiguous"},
	{"Application,MsBetweenPresents\n\"a,16\n" + strings.Repeat("a,17\n", 20), "line 2: a quote is opened and never closed"},
	{"EVENTS,FrameTime\n,16.5\n,1,004.5\nEVENTS,FrameTime\n", "line 4: a row above is ambiguous"},
	{"frame,frametime,note\n1,16,7,\n", "line 2: the row is ambiguous"},
	{"frame,real_ms,Real ms\n1,2,3\n", `column 2, "real_ms", and column 3, "Real ms"`},
	{"frame,real_ms\n1,16\nreal_ms,frame\n17,2\n", "line 3: a second header"},
	{"load;real_ms\n0,5;17\n0,5;1.004\n", `line 3: "1.004" is ambiguous`},
	{"fps,frametime\n60,0.0167\n", "fps × frametime is typically 1.002"},
	{"fps,frametime\n60,16\n60,16\n0,604800001\n", `line 4: frame time "604800001" is too long`},
	{"Frame, Time (ms)\n1,16.7\n2,16.6\n", "line 3: time \"16.6\" is not after"},
	{"16\n-1\n", `line 2: frame time "-1" is negative; a frame takes from 0 to a week`},
	{"16\n−1\n", "is not a number"},
	{"Inf\n16\n", `line 1: frame time "Inf" is too long`},
	{"604800000.000001\n", "too long"},
	{"1e999999999999999999999\n", "too long"},
	{"16.7\n1,004\n", `line 2: "1,004" is ambiguous beside "16.7" on line 1`},
	{"17\n17\n1,004\n", "may mark decimals or thousands"},
	{"1,16\n2,17\n3,16\n", "may be two columns"},
	{"index,value\n7,16\n", "may be two columns"},
	{"1,16.5\n2,17.5\n", "not a capture"},
	{"Frame\n1\n2\n3\n", "frame numbers"},
	{"frametime\n", "no frames below the header"},
	{",16\n,17\n", "not a capture"},
	{"0.0167\n0.0166\n", "looks like seconds"},
	{"ms or seconds\n16\n", "two units"},
	{"16\nseconds\n0.5\n", "another unit"},
	{"16\n17 18\n", "one frame time a line"},
}

func TestWhatCannotBeReadIsRefusedWithTheCause(t *testing.T) {
	for _, test := range refusals {
		if c, err := Read(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%.200q\ngot  %v, %v\nwant %s", test.text, c, err, test.cause)
		}
	}
}

// endless repeats its text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestEndlessInputIsRefusedEarly(t *testing.T) {
	for _, test := range []struct{ start, repeated, cause string }{
		{"", "1", "limit of 1 MiB"},
		{"", "a,b,c\n", "not a capture"},
		{"16\n", "words\n", "not a capture"},
		{"frame,real_ms\n", "some,words\n", "not a capture"},
		{`{"traceEvents":[`, `{"ph":"X"},`, "trace"},
		{`{"a":"`, "a", "only JSON that is read"},
	} {
		rest := &endless{text: strings.Repeat(test.repeated, 1000)}
		_, err := Read(io.MultiReader(strings.NewReader(test.start), rest))
		if err == nil || !strings.Contains(err.Error(), test.cause) || rest.read > 3<<20 {
			t.Errorf("%q then %q: got %v after %d bytes", test.start, test.repeated, err, rest.read)
		}
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	full := collector{frames: MaxFrames - 1}
	if last, over := full.add(&Stream{}, ms), full.add(&Stream{}, ms); last != nil || !errors.Is(over, errTooManyFrames) {
		t.Errorf("the last frame gave %v and the next %v", last, over)
	}
	if _, err := read(&meter{source: strings.NewReader("16\n"), done: MaxBytes - 2}); !errors.Is(err, errTooLarge) {
		t.Errorf("a pipe past the limit gave %v", err)
	}
	processes := []byte("ProcessID,MsBetweenPresents\n")
	for id := range maxStreams + 1 {
		processes = fmt.Appendf(processes, "%d,16\n", id)
	}
	if _, err := Read(strings.NewReader(string(processes))); !errors.Is(err, errTooManyStreams) {
		t.Errorf("too many streams gave %v", err)
	}
	if _, err := Read(strings.NewReader(strings.Repeat("604800s\n", 15_251))); err == nil || !strings.Contains(err.Error(), "292 years") {
		t.Errorf("a total that overflows gave %v", err)
	}
}

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	failure := errors.New("disk failure")
	for _, load := range loads {
		text := load.start + strings.Repeat(load.row, 1000)
		if _, err := Read(io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure))); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", load.name, err)
		}
	}
}

func TestErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	bad, huge, absent := filepath.Join(dir, "bad %s.csv"), filepath.Join(dir, "huge.csv"), filepath.Join(dir, "absent.csv")
	if err := errors.Join(os.WriteFile(bad, []byte("16\n-2\n"), 0o600), os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	for path, cause := range map[string]string{
		dir: "this is a directory", bad: `line 2: frame time "-2"`, huge: "the file is over the limit of 1 GiB", absent: "",
	} {
		_, err := ReadFile(path, nil)
		if err == nil || !strings.HasPrefix(err.Error(), path+": "+cause) || errors.Is(err, fs.ErrNotExist) != (path == absent) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
