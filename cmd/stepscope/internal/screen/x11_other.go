//go:build !linux

package screen

import "github.com/veandco/go-sdl2/sdl"

func watchConnection(*sdl.Window) {}
func connectionLost() bool        { return false }
func desktopScale(string) float64 { return 1 }
