package ui

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	_ "github.com/stepscope/stepscope/overlay/internal/shim"
)

// The embedded font covers Latin, Greek and Cyrillic. These fill in other
// scripts where they are installed, and are read only once some text needs them.
var systemFonts = []string{
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
}

// ImGui has one current context, so its fonts are kept as it keeps them.
var fonts struct {
	regular, bold *imgui.Font
	pinned        runtime.Pinner
	extended      bool
}

// LoadFonts adds the fonts to a new ImGui context.
func LoadFonts() {
	fonts.bold = addFont(gobold.TTF)
	fonts.regular = addFont(goregular.TTF) // last, so that system fonts merge into it
	fonts.extended = false
	imgui.CurrentIO().SetFontDefault(fonts.regular)
}

func addFont(ttf []byte) *imgui.Font {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	fonts.pinned.Pin(&ttf[0])
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), fontSize, config, nil)
}

func addSystemFonts() {
	fonts.extended = true
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	config.SetFlags(imgui.FontFlagsNoLoadError)
	for _, path := range systemFonts {
		if _, err := os.Stat(path); err == nil {
			imgui.CurrentIO().Fonts().AddFontFromFileTTFV(path, fontSize, config, nil)
		}
	}
}

// legible spells out what no font can draw as \uXXXX, so that two different
// names never look the same.
func legible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !drawable(r) }) {
		return text
	}
	var spelled strings.Builder
	for _, r := range text {
		if drawable(r) {
			spelled.WriteRune(r)
		} else {
			fmt.Fprintf(&spelled, `\u%04X`, r)
		}
	}
	return spelled.String()
}

func drawable(r rune) bool {
	if r < utf8.RuneSelf || r > 0xffff {
		return r == '\n' || r < utf8.RuneSelf && unicode.IsPrint(r)
	}
	if !fonts.extended && !fonts.regular.IsGlyphInFont(imgui.Wchar(r)) {
		addSystemFonts()
	}
	return fonts.regular.IsGlyphInFont(imgui.Wchar(r))
}
