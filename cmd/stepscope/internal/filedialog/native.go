//go:build windows || darwin

package filedialog

import (
	"errors"

	"github.com/sqweek/dialog"
)

func ask(title string) (string, error) {
	path, err := dialog.File().Title(title).Load()
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
