package model

import (
	"iter"

	"github.com/stepscope/stepscope/loop/history"
)

// Name is [OfLog] for frames that have not been through a file.
func Name(records iter.Seq[history.Record]) Model { return name(game{}, records) }
