package cli

import (
	"io"
	"os"
	"strings"
	"sync"
	"unsafe"

	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// MainWindow is [Main] for a command that opens a window. It is a console program,
// so that a shell waits for its output and its exit code. After a double click it
// closes the console that Windows made for it, and shows an error in a message box.
func MainWindow(root *cobra.Command) {
	if hasTerminal() {
		Main(root)
	}
	_, _, _ = kernel32.NewProc("FreeConsole").Call() // it fails only if there is none
	var messages lastMessages
	root.SetOut(io.Discard)
	root.SetErr(&messages)
	code := runProcess(root)
	if code != 0 {
		_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(messages.String()), windows.StringToUTF16Ptr("Stepscope"), windows.MB_ICONERROR)
	}
	os.Exit(code)
}

// hasTerminal reports whether anything that is printed can outlast the program.
func hasTerminal() bool {
	for _, stream := range []windows.Handle{windows.Stdout, windows.Stderr} {
		if kind, _ := windows.GetFileType(stream); kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
			return true
		}
	}
	var ids [2]uint32
	sharers, _, _ := kernel32.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids)))
	return sharers > 1
}

// lastMessages keeps as much as a message box can show. An attached game prints to it too.
type lastMessages struct {
	mu   sync.Mutex
	text string
}

func (m *lastMessages) Write(p []byte) (int, error) {
	const most = 1000
	m.mu.Lock()
	defer m.mu.Unlock()
	m.text += strings.ReplaceAll(string(p), "\x00", "")
	m.text = m.text[max(len(m.text)-most, 0):]
	return len(p), nil
}

func (m *lastMessages) String() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.text
}
