// Package filedialog asks for a file in the system's own dialog.
package filedialog

// Answer is the file that was chosen. It has no Path if the user cancelled, and
// an Err if the desktop has no dialog.
type Answer struct {
	Path string
	Err  error
}

// Ask returns at once, so that frames go on while the dialog is open. One answer follows.
func Ask(title string) <-chan Answer {
	answer := make(chan Answer, 1)
	go func() {
		path, err := ask(title)
		answer <- Answer{path, err}
	}()
	return answer
}
