package capture

import (
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	us = time.Microsecond
	ms = time.Millisecond
)

// sampleFrames are the frames of the default stream of every sample.
var sampleFrames = []time.Duration{16667 * us, 8250 * us, 1004500 * us, 33125 * us}

type sample struct {
	name, format, stream string
	text                 string
}

// tables hold no comma or point but separators and decimal marks, apart from ".exe".
var tables = []sample{
	{"PresentMon 1", formatPresentMon, "game.exe", `Application,ProcessID,SwapChainAddress,Dropped,msBetweenPresents,msUntilDisplayed
dwm.exe,7,0xD,0,5.000,1.5
game.exe,42,0xA,0,16.667,NA
dwm.exe,7,0xD,0,5.000,1.5
dwm.exe,7,0xD,0,5.000,1.5
game.exe,42,0xA,1,8.250,0.0
dwm.exe,7,0xD,0,5.000,1.5
dwm.exe,7,0xD,0,5.000,1.5
game.exe,42,0xA,0,1004.500,2.5
game.exe,42,0xA,0,33.125,2.5
`},
	{"PresentMon 2.0", formatPresentMon, "game.exe", `Application,ProcessID,SwapChainAddress,CPUBusy,CPUWait,GPUBusy
game.exe,42,0xA,16.000000,0.667000,3.5
game.exe,42,0xA,8.250000,0.000000,3.5
game.exe,42,0xA,1000.250000,4.250000,3.5
game.exe,42,0xA,30.100000,3.025000,3.5
`},
	{"PresentMon 2.1", formatPresentMon, "game.exe", `Application,ProcessID,SwapChainAddress,FrameType,FrameTime,CPUBusy,CPUWait,DisplayedTime
game.exe,42,0xA,Application,16.6670,1.0,1.0,16.5
game.exe,42,0xA,Application,8.2500,1.0,1.0,NA
game.exe,42,0xA,Application,1004.5000,1.0,1.0,16.5
game.exe,42,0xA,Application,33.1250,1.0,1.0,16.5
`},
	{"OCAT", formatOCAT, "game.exe", `Application,ProcessID,MsBetweenPresents,MsUntilDisplayed,Motherboard,OS
game.exe,42,16.667,1.5,Some Board,Some OS
game.exe,42,8.250,1.5
game.exe,42,1004.500,1.5
game.exe,42,33.125,1.5
`},
	{"FrameView", formatFrameView, "game.exe", `Application,GPU,CPU,Resolution,ProcessID,SwapChainAddress,MsBetweenPresents,GPU0Clk(MHz)
game.exe,Some GPU,Some CPU,WINDOWED,42,0xA,16.667,1800
game.exe,Some GPU,Some CPU,WINDOWED,42,0xA,8.25,1800
game.exe,Some GPU,Some CPU,WINDOWED,42,0xA,1004.5,1800
game.exe,Some GPU,Some CPU,WINDOWED,42,0xA,33.125,1800
`},
	{"CapFrameX", formatCapFrameX, "game.exe", `//GameName=game.exe
//Comment=a "test
Application,ProcessID,TimeInSeconds,MsBetweenPresents
game.exe,42,0,16.667
game.exe,42,0.008,8.250
game.exe,42,1.012,1004.500
game.exe,42,1.045,33.125
`},
	{"MangoHud", formatMangoHud, "frames", `os,cpu,gpu
Some Linux,Some CPU,Some GPU
fps,frametime,cpu_load,elapsed
59.9988,16.667,35,16667000
121.212,8.25,35,24917000
0.99552,1004.5,35,1029417000
30.1887,33.125,35,1062542000
`},
	{"MangoHud in microseconds", formatMangoHud, "frames", `v1
-----SYSTEM INFO-----
os,cpu,gpu
Some Linux,Some CPU,Some GPU
-----FRAME METRICS-----
fps,frametime,cpu_load,elapsed
59.9988,16667,35,16667000
121.212,8250,35,24917000
0.99552,1004500,35,1029417000
30.1887,33125,35,1062542000
`},
	{"Fraps", formatFraps, "frames", `Frame, Time (ms)
    1,     0.000
    2,    16.667
    3,    24.917
    4,  1029.417
    5,  1062.542
`},
	{"Unreal", formatUnreal, "frames", `EVENTS,GPU/FrameTime,FrameTime,RenderFrameTime
,1.5,16.667,2.5
Loaded a level,1.5,8.25,2.5
,1.5,1004.5,2.5,7
,1.5,33.125,2.5,7
EVENTS,GPU/FrameTime,FrameTime,RenderFrameTime,Late
[HasHeaderRowAtEnd],1,[platform],Windows,[commandline]," -map="Start" -log
`},
	{"Stepscope", formatStepscope, "frames", `frame,real_ms,steps,accumulator_ms,alpha,dropped_ms,backlog
1,16.667,1,0.000334,0.00002,0,0
2,8.25,0,8.250334,0.495,0,0
3,1004.5,8,116.666672,1,762.750334,7
4,33.125,8,16.458344,0.9875,0,0
`},
	{"a game's own table", formatList, "frames", "frame,dt_us\n1,16667\n2,8250\n3,1004500\n4,33125\n"},
	{"list", formatList, "frames", "16.667\n8.25\n1004.5\n33.125\n"},
	{"list with a header", formatList, "frames", "Frame time (s)\n0.016667\n0.00825\n1.0045\n0.033125\n"},
	{"list with units", formatList, "frames", "16.667ms\n8250 µs\n1.0045s\n33125000ns\n"},
}

const capFrameXSample = `{"Runs": [
  {"CaptureData": {"MsBetweenPresents": [5, 6]}, "SensorData": null},
  {"Hash": "a\"]\\", "CaptureData": {
    "TimeInSeconds": [0, 0.1, 0.2, 0.3],
    "MsBetweenPresents": [16.667, 8.25, 1.0045E3, 33.125]},
   "SensorData2": {"x": {"MsBetweenPresents": [9], "On": true}}}],
 "Info": {"GameName": "A Game", "ProcessName": "g\u0061me.exe"}}
`

var samples = append(slices.Clip(tables), sample{"CapFrameX JSON", formatCapFrameXJSON, "game.exe:run2", capFrameXSample})

func mustRead(t *testing.T, text string) *Capture {
	t.Helper()
	c, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v\nin %.400q", err, text)
	}
	return c
}

func defaultStream(t *testing.T, c *Capture) *Stream {
	t.Helper()
	s, err := c.Select("")
	if err != nil {
		t.Fatal(err)
	}
	return s
}
