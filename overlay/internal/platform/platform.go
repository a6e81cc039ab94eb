// Package platform joins Dear ImGui to SDL's events and to OpenGL.
package platform

import (
	"errors"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/veandco/go-sdl2/sdl"

	_ "github.com/stepscope/stepscope/overlay/internal/shim"
)

// Open creates the ImGui context in the current GL context.
func Open() error {
	imgui.CreateContext()
	imgui.CurrentIO().SetIniFilename("")
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	if !opengl3.InitV("#version 330 core") {
		imgui.DestroyContext()
		return errors.New("ImGui's OpenGL renderer did not start")
	}
	return nil
}

// Close frees what Open made.
func Close() {
	opengl3.Shutdown()
	imgui.DestroyContext()
}

// NewFrame starts a frame in a window whose size is in points.
func NewFrame(size, framebuffer image.Point, elapsed time.Duration) {
	io := imgui.CurrentIO()
	points := imgui.NewVec2(float32(max(size.X, 1)), float32(max(size.Y, 1)))
	io.SetDisplaySize(points)
	io.SetDisplayFramebufferScale(imgui.NewVec2(float32(max(framebuffer.X, 1))/points.X, float32(max(framebuffer.Y, 1))/points.Y))
	// ImGui asserts on a frame of no time, and takes a click across a long one for a hold.
	io.SetDeltaTime(float32(min(max(elapsed, time.Microsecond), 200*time.Millisecond).Seconds()))
	opengl3.NewFrame()
	imgui.NewFrame()
}

// Render draws the frame.
func Render() {
	imgui.Render()
	placeInputMethod()
	opengl3.RenderDrawData(imgui.CurrentDrawData())
}

// A clipboard that fails acts as an empty one: a text field has no way to say more.
type clipboard struct{}

func (clipboard) SetClipboard(text string) { _ = sdl.SetClipboardText(text) }

func (clipboard) GetClipboard() string {
	text, _ := sdl.GetClipboardText()
	return text
}
