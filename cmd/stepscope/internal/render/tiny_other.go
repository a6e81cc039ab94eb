//go:build !amd64

package render

import "github.com/stepscope/stepscope/world"

func (*canvas) paintTiny(*world.Discs, *projection, *stamps, *[256]uint64) (painted int) { return 0 }
