version: "2"

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, intrange, misspell, nolintlint, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    # The import table of docs/architecture.md.
    depguard:
      rules:
        loop:
          files: ["**/loop/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        under-loop:
          files: ["**/loop/**"]
          list-mode: strict
          allow: [$gostd, github.com/stepscope/stepscope/loop]
        world:
          files: ["**/world/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/loop$
            - github.com/stepscope/stepscope/world
            - golang.org/x/sys/cpu
        overlay:
          files: ["**/overlay/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/AllenDang/cimgui-go/imgui
            - github.com/AllenDang/cimgui-go/impl/opengl3
            - github.com/go-gl/gl/v3.3-core/gl
            - github.com/stepscope/stepscope/loop
            - github.com/stepscope/stepscope/overlay
            - github.com/veandco/go-sdl2/sdl
            - golang.org/x/image/font/gofont
        rig:
          files: ["**/cmd/internal/rig/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/cmd/internal/engine
            - github.com/stepscope/stepscope/loop
            - github.com/stepscope/stepscope/world
        engine:
          files: ["**/cmd/internal/engine/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/loop$
        workload:
          files: ["**/cmd/internal/workload/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/pelletier/go-toml/v2
            - github.com/stepscope/stepscope/cmd/internal/capture
            - github.com/stepscope/stepscope/cmd/internal/phrase
            - github.com/stepscope/stepscope/cmd/internal/rig
            - github.com/stepscope/stepscope/cmd/internal/settings
            - github.com/stepscope/stepscope/cmd/internal/textfile
            - github.com/stepscope/stepscope/loop
        attach:
          files: ["**/cmd/internal/attach/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/cmd/internal/ledger
            - github.com/stepscope/stepscope/cmd/internal/phrase
            - github.com/stepscope/stepscope/cmd/internal/rig
            - github.com/stepscope/stepscope/cmd/internal/settings
            - github.com/stepscope/stepscope/loop
            - golang.org/x/sys/windows
        below-the-sandbox:
          files: ["**/cmd/internal/**", "**/cmd/stepsim/**"]
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/sandbox
              desc: only the window uses the sandbox
        no-plotting:
          files: ["**/cmd/internal/sandbox/**", "**/cmd/stepscope/**"]
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/plot
              desc: the plotting library and its fonts stay out of the window
        headless:
          files: ["**/cmd/internal/**", "**/cmd/stepsim/**"]
          deny:
            - pkg: github.com/stepscope/stepscope/overlay
              desc: stepsim must build without cgo
            - pkg: github.com/AllenDang/cimgui-go
              desc: stepsim must build without cgo
            - pkg: github.com/veandco/go-sdl2
              desc: stepsim must build without cgo
            - pkg: github.com/go-gl/gl
              desc: stepsim must build without cgo
        window:
          files: ["**/cmd/stepscope/**"]
          deny:
            - pkg: github.com/AllenDang/cimgui-go
              desc: only overlay speaks to ImGui

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
