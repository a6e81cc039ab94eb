# shellcheck shell=bash disable=SC2154 # it shares variables with scripts/package
# Sourced by scripts/package: gathers licences into the folder $stage.

# licence PATH saves standard input under licenses.
licence() {
	install -D -m 644 /dev/stdin "$stage/licenses/$1"
	[[ -s $stage/licenses/$1 ]] || die "Found no text for licenses/$1."
}

# licences_in DIR NAME saves the licence files at the top of DIR.
licences_in() {
	local files file
	files=$(find "$1/" -maxdepth 1 -type f -regextype posix-extended -iregex '.*/(licen[cs]e|copying|notice|patents)[^/]*')
	[[ -n $files ]] || die "Found no licence for $2 in $1."
	while read -r file; do licence "$2/${file##*/}" <"$file"; done <<<"$files"
}

# mit COPYRIGHT... prints the MIT licence, for work whose own copy the binding leaves out.
mit() {
	printf 'MIT License\n\n'
	printf 'Copyright (c) %s\n' "$@"
	echo
	sed -n '/^Permission is hereby granted/,$p' LICENSE
}

# gather_licences PROGRAM... saves the terms of what is compiled in on every system.
gather_licences() {
	local modules module imgui
	modules=$(go version -m "$@" | awk '$1 == "dep" { print $2 }' | sort -u)
	for module in $modules; do licences_in "$(module_dir "$module")" "$module"; done
	# Go's terms are those of its x/sys, and distributions take them out of GOROOT.
	licences_in "$(module_dir golang.org/x/sys)" go
	licence go-fonts/LICENSE <"$(module_dir golang.org/x/image)/font/gofont/ttfs/README"
	licence github.com/golang/freetype/FTL.TXT <"$(module_dir github.com/golang/freetype)/licenses/ftl.txt"

	imgui=$(module_dir github.com/AllenDang/cimgui-go)/cwrappers/imgui
	licences_in "$imgui" dear-imgui
	mit "2015 Stephan Dilly" | licence cimgui/LICENSE

	# Dear ImGui in turn holds three stb libraries, a GL loader and two fonts.
	sed -n '/^This software is available under 2 licenses/,/^\*\//p' "$imgui/imstb_truetype.h" | sed '$d' | licence stb/LICENSE
	sed -n '/This file was generated with gl3w_gen/,/\*\//p' "$imgui/backends/imgui_impl_opengl3_loader.h" | sed '$d; s/^ \* \?//' | licence gl3w/LICENSE
	mit "2013-2020 The Khronos Group Inc." | licence khronos-headers/LICENSE
	mit "2004, 2005 Tristan Grimmer" | licence proggy-clean/LICENSE
	mit "2026 Disco Hello" "2019, 2023 Tristan Grimmer" | licence proggy-forever/LICENSE

	licence CREDITS <<-'END'
		Portions of this software are copyright (c) 2010 The FreeType Project (www.freetype.org)
		and The Freetype-Go Authors. All rights reserved. They are used under the FreeType License.

		SVGo is by Anthony Starks (https://github.com/ajstarks/svgo). It is used unchanged, under
		the Creative Commons Attribution 4.0 International licence.

		The Liberation fonts are used unchanged, under the SIL Open Font License 1.1.
	END
}

# gather_windows_licences adds SDL and the compiler's runtime, which only there are linked in.
gather_windows_licences() {
	local sdl
	sdl=$(module_dir github.com/AllenDang/cimgui-go)/thirdparty/SDL
	licences_in "$sdl" sdl
	licence sdl/hidapi/LICENSE <"$sdl/src/hidapi/LICENSE-bsd.txt"
	licence sdl/yuv2rgb/LICENSE <"$sdl/src/video/yuv2rgb/LICENSE"
	sed '/\*\//q' "$sdl/src/libm/e_exp.c" | licence sdl/libm/LICENSE

	licence mingw-w64/COPYING </usr/share/doc/mingw-w64-common/copyright
	sed '/^#ifndef/,$d' "/usr/$mingw/include/pthread.h" | licence winpthreads/COPYING
	licence gcc-runtime/COPYING </usr/share/doc/gcc-mingw-w64-base/copyright
	licence gcc-runtime/GPL-3 </usr/share/common-licenses/GPL-3
}
