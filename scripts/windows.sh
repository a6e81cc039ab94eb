# shellcheck shell=bash disable=SC2034,SC2154 # it shares variables with the scripts
# Sourced after lib.sh by the scripts that build for Windows.

windows_packages=(clang g++-mingw-w64-x86-64-posix)
mingw=x86_64-w64-mingw32

# for_windows COMMAND... runs a go command that cross-compiles the bindings, against
# the SDL that the ImGui binding ships.
for_windows() {
	local gcc include
	gcc=$(dirname "$("$mingw-g++-posix" -print-libgcc-file-name)")
	# Outside the checkout, because a new path would build the bindings again.
	include=$(go env GOPATH)/stepscope-tools/windows-include
	mkdir -p "$include"
	ln -sfn "$(module_dir github.com/AllenDang/cimgui-go)/thirdparty/SDL/include" "$include/SDL2"

	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC="clang --target=$mingw" CXX="clang++ --target=$mingw" \
		CGO_CPPFLAGS="-I$include" CGO_CFLAGS=-O2 CGO_LDFLAGS="-L$gcc" \
		CGO_CXXFLAGS="-O2 -isystem $gcc/include/c++ -isystem $gcc/include/c++/$mingw" "$@"
}

# icon_resource PNG OBJECT makes an object file that gives a program an icon of 256 by 256 pixels.
icon_resource() {
	local size
	size=$(wc -c <"$1")
	{
		# An icon file may hold a PNG as it is, after a header of 22 bytes.
		printf '\0\0\1\0\1\0\0\0\0\0\1\0\40\0'
		printf '%b' "$(printf '\\x%02x' $((size & 255)) $((size >> 8 & 255)) $((size >> 16)) 0 22 0 0 0)"
		cat "$1"
	} >"$2.ico"
	echo "1 ICON \"$2.ico\"" | "$mingw-windres" --preprocessor=cat --input-format=rc --output-format=coff -o "$2"
}
