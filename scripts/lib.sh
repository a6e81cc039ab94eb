# shellcheck shell=bash disable=SC2034 # the scripts use its variables
# Sourced by every script: goes to the checkout's root and offers the set-up that they share.
# scripts/run also has to work in the bash 3.2 of macOS.

set -euo pipefail
caller_dir=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."

window_packages=(clang g++ pkg-config libsdl2-dev libx11-dev libgl-dev libgl1-mesa-dri)
x_packages=(xvfb xauth xdotool xclip x11-utils x11-xkb-utils dbus-daemon)

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

# silently COMMAND... shows what a command printed only if it fails.
silently() {
	local output
	output=$("$@" 2>&1) || { say "$output"; return 1; }
}

# need PACKAGE... installs those that are missing. The names are Debian's.
need() {
	if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
		say "This is not Debian or Ubuntu. If the next step fails, install your system's equivalents of: $*"
		return
	fi
	local package missing=() as_root=()
	for package; do
		[[ $(dpkg-query -W -f ' ${db:Status-Status}' "$package" 2>/dev/null) == *" installed"* ]] || missing+=("$package")
	done
	((${#missing[@]})) || return 0

	say "Installing missing system packages: ${missing[*]}"
	if ((EUID != 0)); then
		command -v sudo >/dev/null || die "That needs root, and there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}"
		as_root=(sudo)
	fi
	silently "${as_root[@]}" apt-get -qq update || say "Some package lists did not update; trying with what there is."
	silently "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install "${missing[@]}" ||
		die "Could not install: ${missing[*]}"
}

need_on_macos() {
	xcode-select -p >/dev/null 2>&1 || die "The window needs Apple's compiler. Run: xcode-select --install"
	pkg-config --exists sdl2 2>/dev/null || die "The window needs SDL2. With Homebrew, run: brew install pkgconf sdl2"
}

# prepare [PACKAGE...] installs what the window needs and more, and picks the compiler.
# shellcheck disable=SC2120 # the packages are optional
prepare() {
	local get_go
	get_go="Install Go $(sed -n 's/^go //p' go.mod) or later: https://go.dev/dl/"
	command -v go >/dev/null || die "Go is not on the PATH. $get_go"
	if [[ $(uname) == Darwin ]]; then
		need_on_macos
	else
		need ca-certificates "${window_packages[@]}" "$@"
	fi
	go list -m >/dev/null || die "This Go cannot read the module. $get_go"

	# clang builds the bindings five times faster than gcc. Every script must
	# agree on this, because a change of compiler builds them again.
	export CGO_ENABLED=1
	if command -v clang >/dev/null; then
		export CC=clang CXX=clang++
	fi
}

# quietly COMMAND... hides Go's list of downloads, and clang's remarks on the gcc-only warning flags of the ImGui binding.
quietly() {
	{ "$@" 2>&1 >&3 | { grep --line-buffered -v -e '^go: downloading ' -e '-Wunknown-warning-option' -e '^# github.com/AllenDang/' || true; } >&2; } 3>&1
}

# version prints the checkout's tag, or its commit, marked when files have changed since.
version() { { [[ -e .git ]] && git describe --tags --always --dirty 2>/dev/null; } || echo devel; }

# module_dir MODULE prints where its source is, and fetches it if need be.
module_dir() { go mod download "$1" && go list -m -f '{{.Dir}}' "$1"; }

# stamp VERSION prints the linker flag that sets what --version reports.
stamp() { echo "-X $(go list -m)/cmd/internal/cli.release=$1"; }

# build puts both commands into .build. Go's own stamp would fail in a checkout that another user owns.
build() {
	[[ -e .build/stepscope ]] || say "The first build compiles the SDL and ImGui bindings and is slow: about two minutes. Later ones take seconds."
	quietly go build -buildvcs=false -ldflags "$(stamp "$(version)")" -o .build/ ./cmd/stepscope ./cmd/stepsim
}
