package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	_ "github.com/stepscope/stepscope/overlay/internal/shim"
)

// systemFonts fill in the scripts beyond the embedded font's Latin, Greek and
// Cyrillic, where they are installed. They are read only once some text needs them.
func systemFonts() (folder string, files []string) {
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(os.Getenv("WINDIR"), "Fonts"), []string{"segoeui.ttf", "msyh.ttc", "YuGothR.ttc", "malgun.ttf"}
	case "darwin":
		return "/System/Library/Fonts", []string{"Supplemental/Arial Unicode.ttf"}
	}
	return "/usr/share/fonts", []string{
		"truetype/dejavu/DejaVuSans.ttf", "opentype/noto/NotoSansCJK-Regular.ttc", "truetype/droid/DroidSansFallbackFull.ttf", // Debian
		"dejavu-sans-fonts/DejaVuSans.ttf", "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc", // Fedora
		"TTF/DejaVuSans.ttf", "noto-cjk/NotoSansCJK-Regular.ttc", // Arch
	}
}

// ImGui has one current context, so its fonts are kept as it keeps them.
var fonts struct {
	regular, bold, mono *imgui.Font
	pinned              runtime.Pinner
	extended            bool
}

// LoadFonts adds the fonts to a new ImGui context.
func LoadFonts() {
	fonts.bold, fonts.mono = addFont(gobold.TTF), addFont(gomono.TTF)
	fonts.regular = addFont(goregular.TTF) // last, so that system fonts merge into it
	fonts.extended = false
	imgui.CurrentIO().SetFontDefault(fonts.regular)
}

func addFont(ttf []byte) *imgui.Font {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	fonts.pinned.Pin(&ttf[0])
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), FontSize, config, nil)
}

func addSystemFonts() {
	fonts.extended = true
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	config.SetFlags(imgui.FontFlagsNoLoadError)
	folder, files := systemFonts()
	for _, file := range files {
		path := filepath.Join(folder, file)
		if _, err := os.Stat(path); err == nil {
			imgui.CurrentIO().Fonts().AddFontFromFileTTFV(path, FontSize, config, nil)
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
